//! Locations and bindings as glslang and glslc give them, each shader by itself.
//!
//! Host code that was written against those tools has their numbers in it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use swizzle_glsl::locations::placed;
use swizzle_glsl::{Holds, ImageClass, LayoutKey, Module, Stage, Storage, Type, VariableId};

use super::auto_map::uniform_locations;
use super::{Need, Numbering, Slot, has_placed_members, interface_variables, need_of};
use crate::marks::Reachable;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToolNumbering {
    /// Give a binding to each resource that has none.
    pub maps_bindings: bool,
    /// Give a location to each input, output and OpenGL uniform that has none.
    pub maps_locations: bool,
    /// One for a descriptor set beats one for all, and otherwise the last that applies decides.
    pub shifts: Vec<BindingShift>,
    /// The set of the resources that name none, in one stage or in all. The last decides.
    pub default_sets: Vec<(Option<Stage>, u32)>,
    /// Count the bindings of each kind of resource apart.
    pub binds_kinds_apart: bool,
    /// The first location of OpenGL's uniforms.
    pub first_uniform_location: u32,
    /// The locations of some of those uniforms, by name.
    pub uniform_locations: Vec<(String, u32)>,
}

/// What is added to the bindings that a source writes, and where the others start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BindingShift {
    pub kind: ResourceKind,
    /// `None` for every stage.
    pub stage: Option<Stage>,
    /// `None` for every descriptor set.
    pub set: Option<u32>,
    pub base: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResourceKind {
    /// `sampler`
    Sampler,
    /// `texture2D` and `subpassInput`
    Texture,
    /// `sampler2D`
    CombinedSampler,
    /// `image2D`
    Image,
    UniformBuffer,
    StorageBuffer,
    AccelerationStructure,
}

impl ResourceKind {
    fn of(module: &Module, id: VariableId) -> Option<ResourceKind> {
        Some(match module.types.innermost(module[id].ty) {
            Type::Sampler { .. } => ResourceKind::Sampler,
            Type::Image(image) => match image.class {
                ImageClass::Sampler | ImageClass::Shadow => ResourceKind::CombinedSampler,
                ImageClass::Storage => ResourceKind::Image,
                _ => ResourceKind::Texture,
            },
            Type::AccelerationStructure => ResourceKind::AccelerationStructure,
            Type::Struct(_) if module[id].storage == Storage::Buffer => ResourceKind::StorageBuffer,
            Type::Struct(_) => ResourceKind::UniformBuffer,
            _ => return None,
        })
    }
}

/// The ranges of numbers that are in use.
#[derive(Default)]
struct Taken {
    /// The end of each by its start.
    ranges: BTreeMap<u32, u32>,
}

impl Taken {
    /// Ranges that touch become one, so that a search passes them in one step.
    fn take(&mut self, mut start: u32, count: u32) {
        let mut end = start.saturating_add(count);
        while let Some((&other, &other_end)) = self.ranges.range(..=end).next_back()
            && other_end >= start
        {
            self.ranges.remove(&other);
            (start, end) = (start.min(other), end.max(other_end));
        }
        self.ranges.insert(start, end);
    }

    /// Takes the lowest `count` free numbers in a row from `start` on, and returns the first.
    fn take_from(&mut self, mut start: u32, count: u32) -> u32 {
        while let Some((_, &end)) = self.ranges.range(..start.saturating_add(count)).next_back()
            && end > start
        {
            start = end;
        }
        self.take(start, count);
        start
    }
}

impl ToolNumbering {
    /// The numbers for `module`, to pass to [`write`](crate::write).
    pub fn number(&self, module: &Module) -> Numbering {
        let mut numbering = Numbering { is_of_tool: true, ..Numbering::default() };
        // What says more about its place comes first.
        let mut variables: Vec<_> = interface_variables(module).collect();
        variables.sort_by_key(|&id| {
            let has_set = module[id].qualifiers.layout.has(LayoutKey::Set);
            (self.written_binding(module, id).is_none(), !has_set)
        });
        let with_need = |need| {
            let has_need = |&id: &VariableId| need_of(module, id) == Some(need);
            variables.iter().copied().filter(has_need).collect::<Vec<_>>()
        };
        self.choose_bindings(module, &with_need(Need::Binding), &mut numbering);
        if self.maps_locations {
            choose_varying_locations(module, &with_need(Need::VaryingLocation), &mut numbering);
            if !module.language.target.is_vulkan() {
                self.choose_uniform_locations(module, &variables, &mut numbering);
            }
        }
        numbering
    }

    /// Where bindings are mapped, a buffer that is made of atomic counters does not keep theirs.
    fn written_binding(&self, module: &Module, id: VariableId) -> Option<u32> {
        let is_of_counters = module.types.holds(module[id].ty).contains(Holds::ATOMIC_COUNTER);
        if self.maps_bindings && is_of_counters && module[id].storage == Storage::Buffer {
            return None;
        }
        module[id].qualifiers.layout.get(LayoutKey::Binding)
    }

    fn base(&self, kind: Option<ResourceKind>, stage: Option<Stage>, set: u32) -> u32 {
        let applies = |shift: &&BindingShift| {
            Some(shift.kind) == kind
                && (shift.stage.is_none() || shift.stage == stage)
                && shift.set.is_none_or(|own| own == set)
        };
        self.shifts.iter().filter(applies).max_by_key(|it| it.set.is_some()).map_or(0, |it| it.base)
    }

    fn choose_bindings(&self, module: &Module, resources: &[VariableId], into: &mut Numbering) {
        let stage = module.language.stage;
        let default_set = self.default_sets.iter().rfind(|it| it.0.is_none() || it.0 == stage);
        let code = self.maps_bindings.then(|| Reachable::without_dead_branches(module));
        let mut taken = FxHashMap::<_, Taken>::default();
        for &id in resources {
            let (layout, kind) = (&module[id].qualifiers.layout, ResourceKind::of(module, id));
            let set = layout.get(LayoutKey::Set).or(default_set.map(|it| it.1)).unwrap_or(0);
            // The default set has no say in the bindings.
            let written_set = layout.get(LayoutKey::Set).unwrap_or(0);
            let base = self.base(kind, stage, written_set);
            let taken =
                taken.entry((written_set, kind.filter(|_| self.binds_kinds_apart))).or_default();
            // In OpenGL each element of an array has its own binding.
            let is_vulkan = module.language.target.is_vulkan();
            let count = if is_vulkan { 1 } else { module.types.element_count(module[id].ty) };
            let binding = match (self.written_binding(module, id), &code) {
                (Some(written), _) => {
                    let binding = written.saturating_add(base);
                    if kind.is_some() {
                        taken.take(binding, count);
                    }
                    binding
                }
                (None, Some(code)) if code.object_of_variable(id).is_some() => {
                    taken.take_from(base, count)
                }
                // A resource that the shader does not use takes no number from the others.
                (None, Some(_)) => 0,
                (None, None) => continue,
            };
            into.chosen.insert(id, Slot::Binding { set, binding });
        }
    }

    fn choose_uniform_locations(&self, module: &Module, all: &[VariableId], into: &mut Numbering) {
        let is_uniform = |&id: &VariableId| {
            module[id].storage == Storage::Uniform
                && module.types.block(module[id].ty).is_none()
                && module.types.innermost(module[id].ty) != Type::AtomicCounter
                && !module[id].qualifiers.layout.has(LayoutKey::Location)
        };
        let mut next = self.first_uniform_location;
        for id in all.iter().copied().filter(is_uniform) {
            let name = module.variable_name(id);
            let location = match self.uniform_locations.iter().find(|it| it.0 == name) {
                Some(given) => given.1,
                None => {
                    let count = uniform_locations(&module.types, module[id].ty);
                    let after = next.saturating_add(count);
                    std::mem::replace(&mut next, after)
                }
            };
            if need_of(module, id) == Some(Need::Binding) {
                into.resource_locations.insert(id, location);
            } else {
                into.chosen.insert(id, Slot::Location { location, component: 0 });
            }
        }
    }
}

/// Counts up from 0 as glslang does. That one gives out the written locations again, which makes
/// the module invalid; here they are passed over.
fn choose_varying_locations(module: &Module, varyings: &[VariableId], into: &mut Numbering) {
    let is_written = |&id: &VariableId| {
        module[id].qualifiers.layout.has(LayoutKey::Location) || has_placed_members(module, id)
    };
    for storage in [Storage::Input, Storage::Output] {
        let own = || varyings.iter().copied().filter(|&id| module[id].storage == storage);
        let (mut taken, mut next) = (Taken::default(), 0);
        for part in own().filter(is_written).flat_map(|id| placed(module, id)) {
            taken.take(part.location, module.types.locations(part.ty));
        }
        for id in own().filter(|id| !is_written(id)) {
            let count = module.types.locations(module.varying_type(id));
            let location = taken.take_from(next, count);
            next = location.saturating_add(count);
            into.chosen.insert(id, Slot::Location { location, component: 0 });
        }
    }
}

//! Locations and bindings: those that are written, and with `--auto-map` the lowest free ones.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use spirv::Decoration;
use swizzle_core::Diagnostic;
use swizzle_glsl::{Holds, LayoutKey, Module, Storage, Type, Types, VariableId};

use crate::codes;

/// A range of numbers that variables must not share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Space {
    Locations(Storage),
    /// Of one descriptor set.
    Bindings(u32),
}

pub struct Numbering<'a> {
    module: &'a Module,
    auto_map: bool,
    /// The end of each taken range, by its start.
    taken: FxHashMap<Space, BTreeMap<u32, u32>>,
}

impl<'a> Numbering<'a> {
    pub fn new(module: &'a Module, variables: &[VariableId], auto_map: bool) -> Numbering<'a> {
        let mut numbering = Numbering { module, auto_map, taken: FxHashMap::default() };
        for &id in variables.iter().filter(|_| auto_map) {
            let Some((space, count)) = numbering.need(id) else { continue };
            let placed_members = numbering.placed_members(id);
            for (start, count) in numbering
                .written(id, space)
                .map(|start| (start, count))
                .into_iter()
                .chain(placed_members)
            {
                numbering.take(space, start, count);
            }
        }
        numbering
    }

    /// The space in which the variable needs numbers, and how many.
    fn need(&self, id: VariableId) -> Option<(Space, u32)> {
        let (variable, types) = (&self.module[id], &self.module.types);
        let layout = &variable.qualifiers.layout;
        let is_resource = match types.innermost(variable.ty) {
            Type::Struct(id) => types[id].block.is_some(),
            other => types.holds(other).contains(Holds::OPAQUE),
        };
        match variable.storage {
            Storage::Input | Storage::Output => {
                let per_vertex =
                    types.element(variable.ty).filter(|_| self.module.is_per_vertex(id));
                Some((
                    Space::Locations(variable.storage),
                    types.locations(per_vertex.unwrap_or(variable.ty)),
                ))
            }
            _ if layout.has(LayoutKey::PushConstant) || layout.has(LayoutKey::ShaderRecord) => None,
            Storage::Uniform | Storage::Buffer if is_resource => {
                // In OpenGL each element of an array has its own binding.
                let count = if self.module.language.target.is_vulkan() {
                    1
                } else {
                    types.element_count(variable.ty)
                };
                Some((Space::Bindings(layout.get(LayoutKey::Set).unwrap_or(0)), count))
            }
            Storage::Uniform => {
                Some((Space::Locations(Storage::Uniform), uniform_locations(types, variable.ty)))
            }
            _ => None,
        }
    }

    fn written(&self, id: VariableId, space: Space) -> Option<u32> {
        let key =
            if let Space::Bindings(_) = space { LayoutKey::Binding } else { LayoutKey::Location };
        self.module[id].qualifiers.layout.get(key)
    }

    /// The first location and the count of each member of a block that has its own.
    fn placed_members(&self, id: VariableId) -> impl Iterator<Item = (u32, u32)> + use<'a> {
        let types = &self.module.types;
        let members =
            types.block(self.module[id].ty).into_iter().flat_map(|block| &types[block].members);
        members.filter_map(|member| {
            Some((member.qualifiers.layout.get(LayoutKey::Location)?, types.locations(member.ty)))
        })
    }

    fn take(&mut self, space: Space, start: u32, count: u32) {
        let end = self.taken.entry(space).or_default().entry(start).or_default();
        *end = start.saturating_add(count).max(*end);
    }

    fn take_lowest(&mut self, space: Space, count: u32) -> u32 {
        let taken = self.taken.entry(space).or_default();
        let mut free = 0_u32;
        while let Some(range) =
            taken.first_entry().filter(|range| *range.key() < free.saturating_add(count))
        {
            free = free.max(range.remove());
        }
        // The gaps that were too small are given up, so that numbers follow the order of declaration.
        self.take(space, 0, free.saturating_add(count));
        free
    }

    /// The decorations that say where the variable is.
    pub fn numbers(&mut self, id: VariableId) -> Result<Vec<(Decoration, u32)>, Box<Diagnostic>> {
        let Some((space, count)) =
            self.need(id).filter(|_| self.placed_members(id).next().is_none())
        else {
            return Ok(Vec::new());
        };
        let number = match self.written(id, space) {
            Some(number) => number,
            None if self.auto_map => self.take_lowest(space, count),
            None => return Err(Box::new(self.missing(id, space))),
        };
        Ok(match space {
            Space::Locations(_) => vec![(Decoration::Location, number)],
            Space::Bindings(set) if self.module.language.target.is_vulkan() => {
                vec![(Decoration::DescriptorSet, set), (Decoration::Binding, number)]
            }
            Space::Bindings(_) => {
                let location = self.module[id].qualifiers.layout.get(LayoutKey::Location);
                location
                    .map(|location| (Decoration::Location, location))
                    .into_iter()
                    .chain([(Decoration::Binding, number)])
                    .collect()
            }
        })
    }

    fn missing(&self, id: VariableId, space: Space) -> Diagnostic {
        let (code, key) = match space {
            Space::Locations(_) => (&codes::MISSING_LOCATION, "location"),
            Space::Bindings(_) => (&codes::MISSING_BINDING, "binding"),
        };
        code.at(
            self.module[id].span,
            format!("`{}` has no {key}, and SPIR-V needs one", self.module.variable_name(id)),
        )
        .note(format!("write `layout({key} = N)`, or give `--auto-map`"))
    }
}

/// A uniform takes a location for each element and member, and only one for a matrix.
/// Structs too large to be uniforms are counted as inputs are, which is quicker and never less.
fn uniform_locations(types: &Types, ty: Type) -> u32 {
    types.element_count(ty).saturating_mul(match types.innermost(ty) {
        inner @ Type::Struct(_) if types.locations(inner) > 1 << 16 => types.locations(inner),
        Type::Struct(id) => {
            types[id].members.iter().map(|member| uniform_locations(types, member.ty)).sum()
        }
        _ => 1,
    })
}

//! Choosing locations and bindings, so that the stages of a program agree on them by name.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_glsl::locations::{Placed, placed};
use swizzle_glsl::{LayoutKey, Module, Stage, Storage, Type, Types, VariableId};

use super::{
    Need, Numbering, Slot, has_placed_members, interface_variables, need_of, written_slot,
};

/// A range of numbers that variables of different names must not share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Space {
    /// The inputs of a stage, and the outputs of the stage before it.
    VaryingsInto(Stage),
    /// The inputs or outputs of one module that meet no other stage, such as vertex attributes.
    OpenEnd {
        module: usize,
        storage: Storage,
    },
    UniformLocations,
    Bindings {
        set: u32,
    },
}

/// What other stages know a variable by. Blocks have names of their own for each storage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Name<'m> {
    text: &'m str,
    resource_block: Option<Storage>,
}

/// A variable that needs a number.
struct Claim<'m> {
    module: usize,
    variable: VariableId,
    name: Name<'m>,
    space: Space,
    count: u32,
    written: Written,
}

/// What the source says of where a variable is, or all the sources of where its namesakes are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Written {
    Nothing,
    At(Slot),
    /// Different slots, or a block whose members lie apart: no one number matches it.
    Scattered,
}

/// All the variables of one name in one space.
struct Namesakes {
    count: u32,
    written: Written,
}

/// Chooses the locations and bindings that the shaders of a program leave out. Gives a
/// [`Numbering`] for each of `modules`, in their order, to pass to [`write`](crate::write).
///
/// The modules may come in any order, and several may be of one stage. A varying gets the same
/// location as its namesakes in the neighbouring stage, and a resource or an OpenGL uniform the
/// same numbers as its namesakes in every stage. That is the number which any of them writes, or
/// else the lowest that is free in all, in order of stage and of declaration.
///
/// Where the written numbers leave no such choice, the variable gets none and `write` reports it.
pub fn auto_map(modules: &[&Module]) -> Vec<Numbering> {
    let claims = claims(modules);
    let mut taken = Taken::default();
    let mut groups = FxHashMap::<(Space, Name), Namesakes>::default();
    for claim in &claims {
        let empty = Namesakes { count: 0, written: Written::Nothing };
        groups.entry((claim.space, claim.name)).or_insert(empty).add(claim);
    }
    for claim in &claims {
        taken.take_written(modules[claim.module], claim, groups[&(claim.space, claim.name)].count);
    }
    let mut numberings = vec![Numbering::default(); modules.len()];
    for claim in claims.iter().filter(|claim| claim.written == Written::Nothing) {
        let Some(group) = groups.get_mut(&(claim.space, claim.name)) else { continue };
        if group.written == Written::Nothing {
            group.written = Written::At(taken.take_lowest(claim.space, group.count));
        }
        if let Written::At(slot) = group.written {
            numberings[claim.module].chosen.insert(claim.variable, slot);
        }
    }
    if modules.len() > 1 {
        for (module, numbering) in modules.iter().zip(&mut numberings) {
            withdraw_overlaps(module, numbering);
        }
    }
    numberings
}

/// The claims of all the modules, in an order that does not depend on the modules' own.
fn claims<'m>(modules: &[&'m Module]) -> Vec<Claim<'m>> {
    let stages: FxHashSet<Stage> = modules.iter().filter_map(|it| it.language.stage).collect();
    let mut order: Vec<usize> = (0..modules.len()).collect();
    order.sort_by_cached_key(|&position| {
        let module = modules[position];
        let names: Vec<_> =
            interface_variables(module).map(|id| module.interface_name(id)).collect();
        (module.language.stage, names)
    });
    let mut claims = Vec::new();
    for position in order {
        let module = modules[position];
        claims.extend(
            interface_variables(module).filter_map(|id| claim(module, position, id, &stages)),
        );
    }
    share_sets(modules, &mut claims);
    claims
}

fn claim<'m>(
    module: &'m Module,
    position: usize,
    id: VariableId,
    stages: &FxHashSet<Stage>,
) -> Option<Claim<'m>> {
    let (variable, types, need) = (&module[id], &module.types, need_of(module, id)?);
    let (space, count) = match need {
        Need::VaryingLocation => {
            let consumer = consumer(module.language.stage?, variable.storage, stages);
            let open_end = Space::OpenEnd { module: position, storage: variable.storage };
            (
                consumer.map_or(open_end, Space::VaryingsInto),
                types.locations(module.varying_type(id)),
            )
        }
        Need::UniformLocation => (Space::UniformLocations, uniform_locations(types, variable.ty)),
        Need::Binding => {
            let set = variable.qualifiers.layout.get(LayoutKey::Set).unwrap_or(0);
            // In OpenGL each element of an array has its own binding.
            let is_vulkan = module.language.target.is_vulkan();
            (Space::Bindings { set }, if is_vulkan { 1 } else { types.element_count(variable.ty) })
        }
    };
    let is_resource_block = need == Need::Binding && types.block(variable.ty).is_some();
    let name = Name {
        text: module.interface_name(id),
        resource_block: is_resource_block.then_some(variable.storage),
    };
    let written = if has_placed_members(module, id) {
        written_by_members(module, id)
    } else {
        written_slot(variable, need).map_or(Written::Nothing, Written::At)
    };
    Some(Claim { module: position, variable: id, name, space, count, written })
}

/// The stage that reads the inputs or outputs of `stage`, if they pass between two of `stages`.
fn consumer(stage: Stage, storage: Storage, stages: &FxHashSet<Stage>) -> Option<Stage> {
    let next = |producer: Stage| {
        let later: &[Stage] = match producer {
            Stage::Vertex => {
                &[Stage::TessControl, Stage::TessEvaluation, Stage::Geometry, Stage::Fragment]
            }
            Stage::TessControl => &[Stage::TessEvaluation],
            Stage::TessEvaluation => &[Stage::Geometry, Stage::Fragment],
            Stage::Geometry | Stage::Mesh => &[Stage::Fragment],
            _ => &[],
        };
        later.iter().copied().find(|it| stages.contains(it))
    };
    match storage {
        Storage::Output => next(stage),
        _ => stages.iter().any(|&producer| next(producer) == Some(stage)).then_some(stage),
    }
}

/// Members that follow each other are where one location on their block would put them.
fn written_by_members(module: &Module, id: VariableId) -> Written {
    let members = placed(module, id);
    let end = |member: &Placed| member.location.saturating_add(module.types.locations(member.ty));
    let is_one_run = members.iter().all(|member| member.component == 0)
        && members.array_windows().all(|[first, second]| end(first) == second.location);
    match members.first() {
        Some(first) if is_one_run => {
            Written::At(Slot::Location { location: first.location, component: 0 })
        }
        _ => Written::Scattered,
    }
}

/// Moves a resource that writes neither a set nor a binding to the set of a namesake that writes one.
fn share_sets(modules: &[&Module], claims: &mut [Claim]) {
    let is_unplaced = |claim: &Claim| {
        let layout = &modules[claim.module][claim.variable].qualifiers.layout;
        !layout.has(LayoutKey::Set) && !layout.has(LayoutKey::Binding)
    };
    let mut sets = FxHashMap::default();
    for claim in claims.iter().filter(|claim| !is_unplaced(claim)) {
        sets.entry(claim.name).or_insert(claim.space);
    }
    for claim in claims {
        if matches!(claim.space, Space::Bindings { .. })
            && is_unplaced(claim)
            && let Some(&space) = sets.get(&claim.name)
        {
            claim.space = space;
        }
    }
}

impl Namesakes {
    fn add(&mut self, claim: &Claim) {
        self.count = self.count.max(claim.count);
        self.written = match (self.written, claim.written) {
            (known, Written::Nothing) | (Written::Nothing, known) => known,
            (known, new) if known == new => known,
            _ => Written::Scattered,
        };
    }
}

/// The end of each taken range, by its start.
#[derive(Default)]
struct Taken(FxHashMap<Space, BTreeMap<u32, u32>>);

impl Taken {
    fn take(&mut self, space: Space, start: u32, count: u32) {
        let end = self.0.entry(space).or_default().entry(start).or_default();
        *end = start.saturating_add(count).max(*end);
    }

    /// Takes the numbers that the claim's source writes. Its namesakes need up to `count`.
    fn take_written(&mut self, module: &Module, claim: &Claim, count: u32) {
        let variable = &module[claim.variable];
        let layout = &variable.qualifiers.layout;
        match (claim.space, layout.get(LayoutKey::Location)) {
            // An OpenGL sampler may have a location beside its binding.
            (Space::Bindings { .. }, Some(location)) => {
                let count = uniform_locations(&module.types, variable.ty);
                self.take(Space::UniformLocations, location, count);
            }
            (space, Some(location)) => self.take(space, location, count),
            (_, None) => {}
        }
        if let Written::At(Slot::Binding { binding, .. }) = claim.written {
            self.take(claim.space, binding, count);
        } else if has_placed_members(module, claim.variable) {
            let members =
                module.types.block(variable.ty).into_iter().flat_map(|it| &module[it].members);
            for member in members {
                if let Some(location) = member.qualifiers.layout.get(LayoutKey::Location) {
                    self.take(claim.space, location, module.types.locations(member.ty));
                }
            }
        }
    }

    fn take_lowest(&mut self, space: Space, count: u32) -> Slot {
        let taken = self.0.entry(space).or_default();
        let mut free = 0_u32;
        while let Some(range) =
            taken.first_entry().filter(|range| *range.key() < free.saturating_add(count))
        {
            free = free.max(range.remove());
        }
        // The gaps that were too small are given up, so that numbers follow the order of declaration.
        self.take(space, 0, free.saturating_add(count));
        match space {
            Space::Bindings { set } => Slot::Binding { set, binding: free },
            _ => Slot::Location { location: free, component: 0 },
        }
    }
}

/// A number that is written in another module may be in use in this one, by another name.
/// Such a choice is taken back, so that it is reported.
fn withdraw_overlaps(module: &Module, numbering: &mut Numbering) {
    let mut lanes = FxHashMap::<(Storage, u32), u8>::default();
    let mut resources = FxHashSet::default();
    let (chosen, written): (Vec<_>, Vec<_>) =
        interface_variables(module).partition(|id| numbering.chosen.contains_key(id));
    for id in written.into_iter().chain(chosen) {
        let (variable, Some(need)) = (&module[id], need_of(module, id)) else { continue };
        let slot = numbering.chosen.get(&id).copied().or(written_slot(variable, need));
        let mut overlaps = false;
        if need == Need::VaryingLocation {
            for (location, mask) in
                varying_parts(module, id, slot).iter().flat_map(|it| it.slots(module))
            {
                let used = lanes.entry((variable.storage, location)).or_default();
                overlaps |= *used & mask != 0;
                *used |= mask;
            }
        } else if module.language.target.is_vulkan() || need == Need::UniformLocation {
            // OpenGL counts the bindings of each kind of resource apart, so those may be equal.
            overlaps = !resources.insert(slot);
        }
        if overlaps {
            numbering.chosen.remove(&id);
        }
    }
}

fn varying_parts(module: &Module, id: VariableId, slot: Option<Slot>) -> Vec<Placed<'_>> {
    match slot {
        Some(Slot::Location { location, component }) if !has_placed_members(module, id) => {
            let (ty, variable) = (module.varying_type(id), &module[id]);
            let (qualifiers, span) = (&variable.qualifiers, variable.span);
            vec![Placed { location, component, ty, qualifiers, span }]
        }
        _ => placed(module, id),
    }
}

/// A uniform takes a location for each element and member, and only one for a matrix.
/// Structs too large to be uniforms are counted as inputs are, which is quicker and never less.
pub(super) fn uniform_locations(types: &Types, ty: Type) -> u32 {
    types.element_count(ty).saturating_mul(match types.innermost(ty) {
        inner @ Type::Struct(_) if types.locations(inner) > 1 << 16 => types.locations(inner),
        Type::Struct(id) => {
            types[id].members.iter().map(|member| uniform_locations(types, member.ty)).sum()
        }
        _ => 1,
    })
}

//! The slots that varyings take, and the fewest that they could.

use rustc_hash::FxHashSet;
use serde::Serialize;
use swizzle_core::ScalarKind;
use swizzle_glsl::{
    Flags, LayoutKey, Module, Precision, Stage, Storage, Type, VariableId, locations,
};

/// The varyings on one side of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Slots {
    /// As desktop OpenGL and Vulkan count them.
    pub locations: u32,
    /// By GLSL ES's packing rule, which lets small varyings share a row.
    pub rows: u32,
    /// The locations that would be left if the small varyings were joined.
    pub needed: u32,
}

/// What varyings must have in common to share a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Class {
    pub kind: ScalarKind,
    flags: Flags,
    precision: Option<Precision>,
}

/// The class and the width of a varying that has lanes to spare.
pub(crate) fn small_varying(module: &Module, id: VariableId) -> Option<(Class, u8)> {
    let variable = &module[id];
    let kind = variable.ty.scalar().filter(|kind| kind.bits() == 32)?;
    let has_only_location =
        variable.qualifiers.layout.items().iter().all(|it| it.key == LayoutKey::Location);
    let precision = variable
        .qualifiers
        .precision
        .filter(|_| module.language.is_es() || module.language.target.is_vulkan());
    let class = Class { kind, flags: variable.qualifiers.flags - Flags::SMOOTH, precision };
    variable.ty.width().filter(|&width| width < 4 && has_only_location).map(|width| (class, width))
}

/// Puts `items`, each a class and a width, into the fewest vectors of four lanes.
/// Returns the positions of the items in each, widest first.
pub(crate) fn into_vectors<C: PartialEq + Copy>(items: &[(C, u8)]) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = (0..items.len()).collect();
    order.sort_by_key(|&position| std::cmp::Reverse(items[position].1));
    let mut vectors: Vec<(C, u8, Vec<usize>)> = Vec::new();
    // With widths of 3, 2 and 1, the first vector that has room is always a best choice.
    for position in order {
        let (class, width) = items[position];
        match vectors.iter_mut().find(|(own, used, _)| *own == class && used + width <= 4) {
            Some((_, used, members)) => {
                *used += width;
                members.push(position);
            }
            None => vectors.push((class, width, vec![position])),
        }
    }
    vectors.into_iter().map(|(.., members)| members).collect()
}

/// The rows that the varyings would take if all the small ones were joined.
pub(crate) fn rows_when_joined(module: &Module, storage: Storage) -> u32 {
    let (mut small, mut types) = (Vec::new(), Vec::new());
    for id in module.declared(storage) {
        match small_varying(module, id) {
            Some(item) if small.len() < MOST_VARYINGS => small.push(item),
            _ => types.push(module.varying_type(id)),
        }
    }
    for parts in into_vectors(&small) {
        let width = parts.iter().map(|&part| small[part].1).sum();
        types.push(Type::with_width(small[parts[0]].0.kind, width));
    }
    locations::rows(module, types)
}

impl Slots {
    /// `None` if the stage has no varyings there. Vertex inputs and fragment outputs are not varyings.
    pub fn of(module: &Module, storage: Storage) -> Option<Slots> {
        Slots::of_some(module, storage, |_| true)
    }

    pub(crate) fn of_some(
        module: &Module,
        storage: Storage,
        is_counted: impl Fn(VariableId) -> bool,
    ) -> Option<Slots> {
        if matches!(
            (module.language.stage?, storage),
            (Stage::Vertex, Storage::Input) | (Stage::Fragment, Storage::Output)
        ) {
            return None;
        }
        let varyings = module.declared(storage).filter(|&id| is_counted(id));
        let (mut placed, mut unplaced) = (FxHashSet::default(), 0_u32);
        for id in varyings.clone() {
            match &locations::placed(module, id)[..] {
                [] => {
                    unplaced =
                        unplaced.saturating_add(module.types.locations(module.varying_type(id)))
                }
                parts => placed.extend(
                    parts.iter().flat_map(|part| part.slots(module)).map(|(location, _)| location),
                ),
            }
        }
        let locations = unplaced.saturating_add(placed.len() as u32);
        let small: Vec<_> = varyings
            .clone()
            .filter_map(|id| small_varying(module, id))
            .take(MOST_VARYINGS)
            .collect();
        let saved = (small.len() - into_vectors(&small).len()) as u32;
        let rows = locations::rows(module, varyings.map(|id| module.varying_type(id)));
        (locations > 0).then_some(Slots {
            locations,
            rows,
            needed: locations.saturating_sub(saved),
        })
    }
}

/// Far more than links anywhere; it keeps the search for room short.
const MOST_VARYINGS: usize = 1024;

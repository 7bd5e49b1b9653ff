//! The locations and components that inputs and outputs take.

use rustc_hash::FxHashMap;
use swizzle_core::{Diagnostic, ScalarKind, Span};

use crate::{Flags, LayoutKey, Module, Qualifiers, Storage, Type, VariableId, codes};

/// Far more than any GPU has; it bounds the work on a huge array.
const MOST_LOCATIONS: u32 = 4096;

/// An input or output with an explicit location, or such a member of a block.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'m> {
    pub location: u32,
    pub component: u32,
    pub ty: Type,
    pub qualifiers: &'m Qualifiers,
    pub span: Span,
}

/// The placed parts of `variable`: none, itself, or each member of a block.
pub fn placed(module: &Module, variable: VariableId) -> Vec<Placed<'_>> {
    let (ty, qualifiers) = (module.varying_type(variable), &module[variable].qualifiers);
    let mut next = qualifiers.layout.get(LayoutKey::Location);
    let mut place = |ty, qualifiers: &'_ Qualifiers| {
        let location = qualifiers.layout.get(LayoutKey::Location).or(next)?;
        next = Some(location.saturating_add(module.types.locations(ty)));
        Some((location, qualifiers.layout.get(LayoutKey::Component).unwrap_or(0)))
    };
    let parts = match ty {
        Type::Struct(id) if module[id].block.is_some() => {
            module[id].members.iter().map(|it| (it.ty, &it.qualifiers, it.span)).collect()
        }
        _ => vec![(ty, qualifiers, module[variable].span)],
    };
    parts
        .into_iter()
        .map(|(ty, qualifiers, span)| {
            (module.types.in_one_view(ty, qualifiers.flags), qualifiers, span)
        })
        .filter_map(|(ty, qualifiers, span)| {
            place(ty, qualifiers).map(|(location, component)| Placed {
                location,
                component,
                ty,
                qualifiers,
                span,
            })
        })
        .collect()
}

impl Placed<'_> {
    /// Each location that it takes, with a bit for each component there.
    pub fn slots(&self, module: &Module) -> impl Iterator<Item = (u32, u8)> + use<> {
        let words = match module.types.innermost(self.ty) {
            Type::Scalar(kind) => kind.bytes().div_ceil(4),
            Type::Vector(kind, width) => kind.bytes().div_ceil(4) * u32::from(width),
            _ => 4,
        };
        let (first, mask) = (self.location, ((1_u32 << words) - 1) << self.component.min(3));
        let count = module.types.locations(self.ty).min(MOST_LOCATIONS);
        (0..count).map(move |at| {
            (first.saturating_add(at), (mask >> (4 * (at % words.div_ceil(4))) & 0xf) as u8)
        })
    }

    /// What must be the same in all that shares a location.
    fn class(&self, module: &Module) -> (Option<(bool, u32)>, Flags) {
        let numeric = module
            .types
            .innermost(self.ty)
            .scalar()
            .map(|kind: ScalarKind| (kind.is_float(), kind.bits()));
        (
            numeric,
            self.qualifiers.flags & ((Flags::INTERPOLATION | Flags::AUXILIARY) - Flags::SMOOTH),
        )
    }
}

/// The inputs, or the outputs, that are placed on top of each other.
pub(crate) fn overlaps(module: &Module, storage: Storage) -> Vec<Diagnostic> {
    let mut taken = FxHashMap::<_, Vec<(u8, Placed)>>::default();
    let mut diagnostics = Vec::new();
    for id in module.declared(storage) {
        for part in placed(module, id) {
            let index = part.qualifiers.layout.get(LayoutKey::Index).unwrap_or(0);
            diagnostics.extend(part.slots(module).find_map(|(location, mask)| {
                let others = taken.entry((index, location)).or_default();
                let Some(&(used, other)) = others.iter().find(|(used, other)| {
                    used & mask != 0 || other.class(module) != part.class(module)
                }) else {
                    others.push((mask, part));
                    return None;
                };
                let why = if used & mask != 0 {
                    "is already taken"
                } else {
                    "already holds another base type or interpolation"
                };
                Some(
                    codes::LOCATION_OVERLAP
                        .at(part.span, format!("location {location} {why}"))
                        .label(other.span, "by this"),
                )
            }));
        }
    }
    diagnostics
}

/// The fewest rows of four components that hold varyings of `types`, by GLSL ES's packing rule.
/// It lets small varyings share a row, and keeps an array or a matrix in one run of columns.
pub fn rows(module: &Module, types: impl IntoIterator<Item = Type>) -> u32 {
    let types: Vec<_> = types.into_iter().collect();
    let locations = unpacked_rows(module, &types);
    if locations > MOST_LOCATIONS {
        return locations;
    }
    let boxes = boxes(module, types);
    let least = boxes.iter().map(|(width, height)| width * height).sum::<u32>().div_ceil(4);
    (least..locations).find(|&rows| fits(&boxes, rows)).unwrap_or(locations)
}

/// Whether variables of `types` can be packed into `rows`, by the rule of [`rows`].
pub(crate) fn fit_in_rows(module: &Module, types: Vec<Type>, rows: u32) -> bool {
    let locations = unpacked_rows(module, &types);
    locations <= rows || (locations <= 4 * rows && fits(&boxes(module, types), rows))
}

fn unpacked_rows(module: &Module, types: &[Type]) -> u32 {
    types.iter().fold(0, |sum, &ty| sum.saturating_add(module.types.locations(ty)))
}

/// The width and the height of each variable or member, widest and then tallest first.
fn boxes(module: &Module, mut open: Vec<Type>) -> Vec<(u32, u32)> {
    let mut boxes = Vec::new();
    while let Some(ty) = open.pop() {
        let width = match module.types.innermost(ty) {
            Type::Struct(id) => {
                open.extend(
                    (0..module.types.element_count(ty))
                        .flat_map(|_| module[id].members.iter().map(|it| it.ty)),
                );
                continue;
            }
            Type::Scalar(kind) => kind.bytes().div_ceil(4),
            Type::Vector(kind, width) => (kind.bytes().div_ceil(4) * u32::from(width)).min(4),
            Type::Matrix { columns: 3, rows: 3, scalar: ScalarKind::F32 } => 3,
            _ => 4,
        };
        boxes.push((width, module.types.locations(ty)));
    }
    boxes.sort_unstable_by(|a, b| b.cmp(a));
    boxes
}

/// Whether `boxes`, widest and then tallest first, can be packed into `rows`.
fn fits(boxes: &[(u32, u32)], rows: u32) -> bool {
    // Each column is filled from its ends, so what is free in it is one run.
    let mut free = [rows; 4];
    let under_wide = rows.saturating_sub(boxes.iter().filter(|it| it.0 > 2).map(|it| it.1).sum());
    let mut right_pairs = 0;
    boxes.iter().all(|&(width, height)| {
        let has_room =
            |first: usize| free[first..first + width as usize].iter().all(|&room| room >= height);
        let first = match width {
            1 => (0..4).filter(|&column| has_room(column)).min_by_key(|&column| free[column]),
            2 if !has_room(0) => {
                right_pairs += height;
                (right_pairs <= under_wide).then_some(2)
            }
            _ => has_room(0).then_some(0),
        };
        first
            .inspect(|&first| {
                free[first..first + width as usize].iter_mut().for_each(|room| *room -= height)
            })
            .is_some()
    })
}

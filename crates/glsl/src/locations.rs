//! The locations and components that inputs and outputs take.

use rustc_hash::FxHashMap;
use swizzle_core::{Diagnostic, ScalarKind, Span};

use crate::{Flags, LayoutKey, Module, Qualifiers, Stage, Storage, Type, VariableId, codes};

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

/// The inputs and outputs that are placed on top of each other.
pub(crate) fn overlaps(module: &Module) -> Vec<Diagnostic> {
    let language = &module.language;
    let mut taken = FxHashMap::<_, Vec<(u8, Placed)>>::default();
    let mut diagnostics = Vec::new();
    for id in
        module.globals.iter().map(|it| it.variable).filter(|&it| module[it].storage.is_varying())
    {
        let storage = module[id].storage;
        // OpenGL lets attributes share a location if no run uses both.
        if storage == Storage::Input
            && language.stage == Some(Stage::Vertex)
            && !language.is_es()
            && !language.target.is_vulkan()
        {
            continue;
        }
        for part in placed(module, id) {
            let index = part.qualifiers.layout.get(LayoutKey::Index).unwrap_or(0);
            diagnostics.extend(part.slots(module).find_map(|(location, mask)| {
                let others = taken.entry((storage, index, location)).or_default();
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

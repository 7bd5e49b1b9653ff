//! In GLSL ES, a uniform has one precision in all stages, and so has each of its members.

use rustc_hash::FxHashSet;
use swizzle_core::Span;

use crate::{Module, Precision, Type, Usage, Variable, Version};

/// A part of a uniform that has another precision in each of two stages.
pub(super) struct Difference {
    /// The way to it, such as `.sun.direction`. Empty for the uniform itself.
    pub members: String,
    pub first: Precision,
    pub second: Precision,
    /// Where the first stage declares it.
    pub first_span: Span,
}

/// Compares two declarations of one uniform, which have the same type.
pub(super) fn difference(
    (first, a): (&Module, &Variable),
    (second, b): (&Module, &Variable),
) -> Option<Difference> {
    if !must_agree(second, b.ty, a.usage & b.usage) {
        return None;
    }
    let mut open = vec![(String::new(), a.span, (a.ty, &a.qualifiers), (b.ty, &b.qualifiers))];
    let mut seen = FxHashSet::default();
    while let Some((members, first_span, (a_type, a), (b_type, b))) = open.pop() {
        if let (Some(first), Some(second)) = (a.precision, b.precision)
            && first != second
        {
            return Some(Difference { members, first, second, first_span });
        }
        if let (Type::Struct(a), Type::Struct(b)) =
            (first.types.innermost(a_type), second.types.innermost(b_type))
            && seen.insert((a, b))
        {
            for (a, b) in first[a].members.iter().zip(&second[b].members).rev() {
                let members = format!("{members}.{}", &first[a.name]);
                open.push((members, a.span, (a.ty, &a.qualifiers), (b.ty, &b.qualifiers)));
            }
        }
    }
    None
}

fn must_agree(module: &Module, ty: Type, usage_in_both: Usage) -> bool {
    let language = &module.language;
    if !language.is_es() {
        false
    } else if module.types.block(ty).is_some() {
        // Drivers let the members of a block differ. Browsers don't, even if it is unused.
        language.target.is_webgl()
    } else if language.target.is_webgl() || language.version == Version::ES_100 {
        usage_in_both.contains(Usage::NAMED)
    } else {
        true
    }
}

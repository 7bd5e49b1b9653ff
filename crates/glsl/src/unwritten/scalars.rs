//! Sets of a variable's scalars, and which of them an expression names.

use swizzle_core::LetterSet;

use crate::{ExprId, ExprKind, Module, Type, Types};

/// A bit for each scalar, in the order of elements, members and columns. The last bit stands for
/// all that lie there or further on, so a write to one of those counts for them all.
pub(super) type Scalars = u64;

pub(super) const SHARED_BIT: u32 = Scalars::BITS - 1;

pub(super) fn all(types: &Types, ty: Type) -> Scalars {
    Scalars::MAX.unbounded_shr(Scalars::BITS.saturating_sub(types.components(ty)))
}

/// The scalars of a part, as those of the whole in which it starts at `offset`.
pub(super) fn moved(scalars: Scalars, offset: u32) -> Scalars {
    let wide = u128::from(scalars) << offset.min(SHARED_BIT);
    wide as Scalars | Scalars::from(wide >> SHARED_BIT != 0) << SHARED_BIT
}

/// A variable, or a member, element or swizzle of one.
pub(super) struct Part {
    pub scalars: Scalars,
    /// If not, a run-time index chooses among the scalars.
    pub is_exact: bool,
    pub letters: Option<LetterSet>,
}

impl Part {
    pub fn of(module: &Module, mut expr: ExprId) -> Part {
        let types = &module.types;
        let mut part = Part { scalars: all(types, module[expr].ty), is_exact: true, letters: None };
        while let Some(whole) = module[expr].kind.whole() {
            part.scalars = match (module[expr].kind, module[whole].ty) {
                (ExprKind::Swizzle { selector, .. }, _) => {
                    part.letters = Some(selector.set);
                    let lanes = selector.swizzle.lanes().enumerate();
                    lanes.fold(0, |set, (position, lane)| {
                        set | (part.scalars >> position & 1) << lane
                    })
                }
                (ExprKind::Member { index, .. }, Type::Struct(id)) => {
                    let before = &module[id].members[..index.min(SHARED_BIT) as usize];
                    let sizes = before.iter().map(|it| types.components(it.ty));
                    moved(part.scalars, sizes.fold(0, u32::saturating_add))
                }
                (kind, whole_type) => {
                    if let ExprKind::Index { index, .. } = kind
                        && let Some([index]) = module.value_of(index)
                    {
                        let size = types.components(module[expr].ty);
                        moved(part.scalars, size.saturating_mul(index.to_integer() as u32))
                    } else {
                        part.is_exact = false;
                        all(types, whole_type)
                    }
                }
            };
            expr = whole;
        }
        part
    }
}

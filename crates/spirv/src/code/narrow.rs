//! 8-bit and 16-bit values in a shader that has only the storage extensions.
//!
//! Such a shader runs on devices that can load and store these values and change their width, and
//! nothing else. So whatever else it does with them is done in 32 bits.

use spirv::Op;
use swizzle_core::{Number, ScalarKind, Swizzle};
use swizzle_glsl::{ExprId, Type};

use crate::declare::Form;
use crate::writer::Writer;
use swizzle_ssa::Id;

impl Writer<'_> {
    /// The 32-bit kind in which to work on `ty`, if it is a scalar or a vector that can only be stored.
    #[inline]
    pub fn working_kind(&self, ty: Type) -> Option<ScalarKind> {
        use ScalarKind::*;
        match ty {
            Type::Scalar(kind @ (F16 | I16 | U16 | I8 | U8))
            | Type::Vector(kind @ (F16 | I16 | U16 | I8 | U8), _) => self.widened(kind),
            _ => None,
        }
    }

    #[cold]
    fn widened(&self, kind: ScalarKind) -> Option<ScalarKind> {
        let wide = match kind {
            ScalarKind::F16 => ScalarKind::F32,
            _ if kind.is_signed() => ScalarKind::I32,
            _ => ScalarKind::U32,
        };
        let is_direct = self.module.language.has_arithmetic(kind) || !self.is_writing_code();
        if is_direct { None } else { Some(wide) }
    }

    /// A constant as an operand. A narrow one is a 32-bit constant that is cut down.
    #[inline]
    pub fn operand_constant(&mut self, numbers: &[Number], ty: Type) -> Id {
        let Some(wide) = self.working_kind(ty) else { return self.constant(numbers, ty) };
        let numbers: Vec<_> = numbers.iter().map(|number| number.convert(wide)).collect();
        let constant = self.constant(&numbers, ty.with_scalar(wide));
        self.convert(constant, ty.with_scalar(wide), ty.scalar().unwrap_or(wide))
    }

    /// The `lanes` of a narrow value of type `from`, picked in the kind `wide`.
    #[cold]
    pub fn narrow_shuffle(
        &mut self,
        value: Id,
        from: Type,
        lanes: Swizzle,
        wide: ScalarKind,
    ) -> Id {
        let value = self.convert(value, from, wide);
        let picked = self.shuffle(value, from.with_scalar(wide), lanes);
        self.convert(picked, Type::with_width(wide, lanes.width()), from.scalar().unwrap_or(wide))
    }

    /// A narrow vector of type `ty`, put together in the kind `wide`.
    #[cold]
    pub fn narrow_construct(&mut self, ty: Type, arguments: &[ExprId], wide: ScalarKind) -> Id {
        let value = self.construct(ty.with_scalar(wide), arguments);
        self.convert(value, ty.with_scalar(wide), ty.scalar().unwrap_or(wide))
    }

    /// The kind that a conversion has to pass through, so that each step to or from a narrow
    /// kind changes nothing but the width.
    pub fn stopover(&self, from: ScalarKind, to: ScalarKind) -> Option<ScalarKind> {
        if from.is_float() && to.is_float() {
            return None;
        }
        let working = [from, to].map(|kind| self.working_kind(Type::Scalar(kind)));
        working.into_iter().flatten().find(|&wide| wide != from && wide != to)
    }

    /// A change of width alone, which does not count as computing with `ty`.
    pub fn resize(&mut self, op: Op, value: Id, ty: Type) -> Id {
        if self.body.is_specializing {
            // The storage extensions have no narrow constants.
            self.note_computed(ty);
        }
        let ty = self.stored_type(ty, Form::Plain);
        self.typed_op(op, ty, &[value])
    }
}

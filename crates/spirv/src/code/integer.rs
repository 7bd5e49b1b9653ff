//! The integer functions that take more than one instruction, or choose theirs by their operands.

use spirv::{Capability, GlslStd450Op, Op, PackedVectorFormat};
use swizzle_core::ScalarKind::{self, I32, U32, U64};
use swizzle_glsl::builtins::Lowering;
use swizzle_glsl::{ExprId, Type};

use crate::writer::Writer;
use swizzle_ssa::Id;

/// Whether Vulkan has the function only for 32 bits.
pub fn works_on_bits(lowering: Lowering) -> bool {
    use GlslStd450Op::{FindILsb, FindSMsb, FindUMsb};
    use Op::{BitCount, BitFieldInsert, BitFieldSExtract, BitFieldUExtract, BitReverse};
    matches!(
        lowering,
        Lowering::Ext(FindILsb | FindSMsb | FindUMsb)
            | Lowering::Core(
                BitCount | BitReverse | BitFieldInsert | BitFieldSExtract | BitFieldUExtract
            )
    )
}

impl Writer<'_> {
    pub fn integer_dot(&mut self, arguments: &[ExprId], ty: Type) -> Id {
        let mut operands = self.values(arguments);
        let [x, y] = [0, 1].map(|position| self.module[arguments[position]].ty);
        let signs = [x, y].map(|ty| ty.scalar().is_some_and(ScalarKind::is_signed));
        let ops = match signs {
            [true, true] => [Op::SDot, Op::SDotAccSat],
            [false, false] => [Op::UDot, Op::UDotAccSat],
            _ => [Op::SUDot, Op::SUDotAccSat],
        };
        if signs == [false, true] {
            operands.swap(0, 1);
        }
        match x {
            Type::Scalar(_) => operands.push(PackedVectorFormat::PackedVectorFormat4x8Bit as u32),
            Type::Vector(kind, 4) if kind.bits() == 8 => {
                self.require(Capability::DotProductInput4x8Bit)
            }
            _ => self.require(Capability::DotProductInputAll),
        }
        self.op(ops[arguments.len() - 2], ty, &operands)
    }

    fn on_words(&mut self, lowering: Lowering, ty: Type, operands: &[Id]) -> Id {
        match lowering {
            Lowering::Ext(function) => self.standard_op(function, ty, operands),
            Lowering::Core(op) => self.op(op, ty, operands),
            _ => self.not_supported("this built-in function"),
        }
    }

    /// A function on the bits of 8-bit or 16-bit integers, done in 32 bits.
    pub fn on_narrow_bits(&mut self, lowering: Lowering, arguments: &[ExprId], ty: Type) -> Id {
        let bits = ty.scalar().map_or(32, ScalarKind::bits);
        let keeps_sign = matches!(
            lowering,
            Lowering::Ext(GlslStd450Op::FindSMsb) | Lowering::Core(Op::BitFieldSExtract)
        );
        let wide = ty.with_scalar(if keeps_sign { I32 } else { U32 });
        let mut operands = Vec::new();
        for &argument in arguments {
            let (value, own) = (self.value(argument), self.module[argument].ty);
            let kind = own.scalar().unwrap_or(I32);
            let extended = if keeps_sign { kind } else { kind.unsigned() };
            let value = self.convert(value, own, extended);
            operands.push(self.convert(
                value,
                own.with_scalar(extended),
                wide.scalar().unwrap_or(U32),
            ));
        }
        let mut result = self.on_words(lowering, wide, &operands);
        if lowering == Lowering::Core(Op::BitReverse) {
            let unused = self.filled(wide, 32 - bits as i32);
            result = self.op(Op::ShiftRightLogical, wide, &[result, unused]);
        }
        self.convert(result, wide, ty.scalar().unwrap_or(I32))
    }

    /// `bitCount`, `findLSB` or `findMSB` of 64-bit integers, done on their halves.
    pub fn on_wide_bits(&mut self, lowering: Lowering, argument: ExprId, ty: Type) -> Id {
        let (mut value, own) = (self.value(argument), self.module[argument].ty);
        let (wide, half) = (ty.with_scalar(U64), ty.with_scalar(U32));
        if lowering == Lowering::Ext(GlslStd450Op::FindSMsb) {
            let count = self.filled(own, 63);
            let signs = self.op(Op::ShiftRightArithmetic, own, &[value, count]);
            value = self.op(Op::BitwiseXor, own, &[value, signs]);
        }
        let (value, thirty_two) = (self.convert(value, own, U64), self.filled(half, 32));
        let high = self.op(Op::ShiftRightLogical, wide, &[value, thirty_two]);
        let (on_half, join) = match lowering {
            Lowering::Core(_) => (lowering, None),
            Lowering::Ext(GlslStd450Op::FindILsb) => (lowering, Some(GlslStd450Op::UMin)),
            _ => (Lowering::Ext(GlslStd450Op::FindUMsb), Some(GlslStd450Op::SMax)),
        };
        let [low, high] = [value, high].map(|part| {
            let part = self.convert(part, wide, U32);
            self.on_words(on_half, half, &[part])
        });
        let result = match join {
            None => self.op(Op::IAdd, half, &[low, high]),
            Some(join) => {
                // This adds 32 to a position, and leaves -1 as it is.
                let high = self.op(Op::BitwiseOr, half, &[high, thirty_two]);
                self.standard_op(join, half, &[low, high])
            }
        };
        let signed = self.convert(result, half, I32);
        self.convert(signed, half.with_scalar(I32), ty.scalar().unwrap_or(I32))
    }
}

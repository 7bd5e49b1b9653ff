//! The types that extensions add: compact floats, cooperative matrices, long vectors and tensors.

use spirv::{Capability, FPEncoding, Op};
use swizzle_core::{Number, ScalarKind};
use swizzle_glsl::newer::{capability, float_encoding};
use swizzle_glsl::{Family, Shape, Type, TypeArgument};

use super::Form;
use crate::writer::Writer;
use swizzle_ssa::Id;

impl Writer<'_> {
    pub(super) fn define_compact_float(&mut self, kind: ScalarKind) -> Id {
        let (encoding, capability) = match kind {
            ScalarKind::BF16 => {
                (FPEncoding::BFloat16KHR as u32, Capability::BFloat16TypeKHR as u16)
            }
            ScalarKind::E5M2 => (FPEncoding::Float8E5M2EXT as u32, Capability::Float8EXT as u16),
            ScalarKind::E4M3 => (FPEncoding::Float8E4M3EXT as u32, Capability::Float8EXT as u16),
            ScalarKind::E3M2 => (float_encoding::E3M2, capability::FLOAT6),
            ScalarKind::E2M3 => (float_encoding::E2M3, capability::FLOAT6),
            ScalarKind::E2M1 => (float_encoding::E2M1, capability::FLOAT4),
            ScalarKind::UE8M0 => (float_encoding::UNSIGNED_E8M0, capability::FLOAT8_UNSIGNED_E8M0),
            _ => (float_encoding::MX_INT8, capability::MX_INT8),
        };
        self.require_number(capability.into());
        self.out.unique_type(Op::TypeFloat, &[kind.bits(), encoding])
    }

    /// `kind` is that of the scalars, in a family that has any.
    pub(super) fn define_shape(
        &mut self,
        kind: Option<ScalarKind>,
        shape: &Shape,
        form: Form,
    ) -> Id {
        let (op, capability) = match shape.family {
            Family::CooperativeMatrix => {
                (Op::TypeCooperativeMatrixKHR, Capability::CooperativeMatrixKHR)
            }
            Family::CooperativeMatrixNv => {
                (Op::TypeCooperativeMatrixNV, Capability::CooperativeMatrixNV)
            }
            Family::LongVector => (Op::TypeVectorIdEXT, Capability::LongVectorEXT),
            Family::CooperativeVector => (Op::TypeVectorIdEXT, Capability::CooperativeVectorNV),
            Family::TensorLayout => (Op::TypeTensorLayoutNV, Capability::TensorAddressingNV),
            Family::TensorView => (Op::TypeTensorViewNV, Capability::TensorAddressingNV),
            Family::Tensor(_) => (Op::TypeTensorARM, Capability::TensorsARM),
            Family::Intrinsic(id) => return self.intrinsic_type(id),
        };
        self.require(capability);
        match kind.filter(|_| shape.family.is_matrix()) {
            Some(ScalarKind::BF16) => self.require(Capability::BFloat16CooperativeMatrixKHR),
            Some(ScalarKind::E5M2 | ScalarKind::E4M3) => {
                self.require(Capability::Float8CooperativeMatrixEXT)
            }
            _ => {}
        }
        let mut operands = Vec::from_iter(match shape.family {
            Family::Tensor(element) => Some(self.type_id(element)),
            _ => kind.map(|kind| self.stored_type(Type::Scalar(kind), form)),
        });
        if let (Family::LongVector, [TypeArgument::Fixed(lanes @ 2..)]) =
            (shape.family, &*shape.arguments)
        {
            return self.out.unique_type(Op::TypeVector, &[operands[0], *lanes]);
        }
        for (position, &argument) in shape.arguments.iter().enumerate() {
            operands.push(match argument {
                TypeArgument::Specialized { value, .. } => self.specialized_value(value),
                TypeArgument::Fixed(number)
                    if (shape.family, position) == (Family::TensorView, 1) =>
                {
                    self.number(Number::bool(number != 0))
                }
                TypeArgument::Fixed(number) => self.uint(number),
            });
        }
        self.out.unique_type(op, &operands)
    }
}

//! Cooperative matrices, long and cooperative vectors, and tensors.

use smallvec::SmallVec;
use spirv::{Capability, Decoration, Op, TensorAddressingOperands};
use swizzle_core::ScalarKind;
use swizzle_glsl::builtins::{Overload, Role, Shaped};
use swizzle_glsl::{ExprId, Family, Type, newer};

use super::Place;
use super::memory::Transfer;
use crate::writer::Writer;
use swizzle_ssa::Id;

/// The bytes that a tensor's or a vector's address is a multiple of, by their extensions' rules.
const BLOCK_ALIGNMENT: u16 = 16;
const ARM_LAYOUTS: [u64; 2] = [4202, 4203];

/// The bit of the cooperative matrix operands for the matrix at `position`, if its scalars are signed.
fn signedness(position: u32, ty: Type) -> u32 {
    u32::from(ty.scalar().is_some_and(ScalarKind::is_signed)) << position
}

impl Writer<'_> {
    /// The scalar `value` in every element of `ty`.
    pub fn spread_in_shape(&mut self, value: Id, ty: Type) -> Id {
        let types = &self.module.types;
        match (types.family(ty), types.length(ty)) {
            (Some(family), _) if family.is_matrix() => self.composite(ty, &[value]),
            (Some(Family::LongVector), Some(lanes)) => {
                self.composite(ty, &vec![value; lanes as usize])
            }
            _ => {
                self.require(Capability::ReplicatedCompositesEXT);
                if !self.out.is_constant(value) {
                    return self.op(Op::CompositeConstructReplicateEXT, ty, &[value]);
                }
                let ty = self.type_id(ty);
                self.out.unique_value(Op::ConstantCompositeReplicateEXT, ty, &[value])
            }
        }
    }

    /// A `ty` made element by element of `value`, which has a like shape.
    pub fn convert_shape(&mut self, value: Id, from: Type, ty: Type) -> Id {
        let use_of =
            |ty| self.module.types.shape_of(ty).and_then(|it| it.arguments.get(3).copied());
        if use_of(from) != use_of(ty) {
            match self
                .module
                .language
                .extensions
                .has(swizzle_glsl::Extension::NV_cooperative_matrix2)
            {
                true => self.require(Capability::CooperativeMatrixConversionsNV),
                false => {
                    self.require_number(newer::capability::COOPERATIVE_MATRIX_CONVERSIONS.into())
                }
            }
        }
        let (own, kind) =
            (from.scalar().unwrap_or(ScalarKind::F32), ty.scalar().unwrap_or(ScalarKind::F32));
        if use_of(from) != use_of(ty) && own.unsigned() == kind.unsigned() {
            let moved = self.op(Op::CooperativeMatrixConvertNV, ty.with_scalar(own), &[value]);
            self.convert(moved, ty.with_scalar(own), kind)
        } else if own == kind && self.type_id(from) != self.type_id(ty) {
            self.op(Op::Bitcast, ty, &[value])
        } else {
            self.convert_to(value, from, ty)
        }
    }

    pub fn matrix_length(&mut self, matrix: Type, result: ScalarKind) -> Id {
        let op = match self.module.types.family(matrix) {
            Some(Family::CooperativeMatrixNv) => Op::CooperativeMatrixLengthNV,
            _ => Op::CooperativeMatrixLengthKHR,
        };
        let matrix = self.type_id(matrix);
        let length = self.op(op, Type::UINT, &[matrix]);
        self.convert(length, Type::UINT, result)
    }

    pub fn shaped_call(
        &mut self,
        operation: Shaped,
        overload: &Overload,
        arguments: &[ExprId],
        ty: Type,
    ) -> Id {
        match operation {
            Shaped::Create(op) => self.op(op, ty, &[]),
            Shaped::Change(op) => {
                let values = self.values(arguments);
                self.op(op, ty, &values)
            }
            Shaped::MatrixMulAdd => self.matrix_product(arguments, ty),
            Shaped::TensorRead | Shaped::TensorWrite => self.tensor_access(operation, arguments),
            _ if overload.parameters[0].role == Role::Out => {
                let target = self.place(arguments[0]);
                let value = self.shaped_value(operation, target, overload, arguments);
                self.store(target, value);
                0
            }
            _ => {
                self.shaped_effect(operation, arguments);
                0
            }
        }
    }

    fn constant_bits(&self, argument: Option<&ExprId>) -> u32 {
        argument.and_then(|&it| self.module.value_of(it)).map_or(0, |value| value[0].bits() as u32)
    }

    fn matrix_product(&mut self, arguments: &[ExprId], ty: Type) -> Id {
        let mut operands = self.values(&arguments[..3]);
        if self.module.types.family(ty) == Some(Family::CooperativeMatrixNv) {
            return self.op(Op::CooperativeMatrixMulAddNV, ty, &operands);
        }
        let types = arguments[..3].iter().map(|&it| self.module[it].ty).chain([ty]);
        let flags =
            (0..).zip(types).fold(self.constant_bits(arguments.get(3)), |flags, (position, ty)| {
                flags | signedness(position, ty)
            });
        operands.extend((flags != 0).then_some(flags));
        self.op(Op::CooperativeMatrixMulAddKHR, ty, &operands)
    }

    /// The address of an array, or of the element that `index` picks, and the operands for accessing it.
    fn address(
        &mut self,
        array: ExprId,
        index: Option<ExprId>,
        least_alignment: u16,
        transfer: Transfer,
    ) -> (Id, SmallVec<[u32; 3]>) {
        let mut place = self.place(array);
        if let Some(index) = index {
            let index = self.value(index);
            place = self.element_at_run_time(place, index);
        }
        if place.align != 0 {
            place.align = place.align.max(least_alignment);
        }
        (self.pointer(&mut place), self.all_memory_operands(&place, transfer))
    }

    /// The opcode and operands of `coopMatLoad` or `coopMatStore`. A store's `matrix` is its value.
    fn matrix_transfer(&mut self, arguments: &[ExprId], matrix: Option<Id>) -> (Op, Vec<u32>) {
        let transfer = if matrix.is_some() { Transfer::Write } else { Transfer::Read };
        let (pointer, access) = self.address(arguments[1], Some(arguments[2]), 1, transfer);
        let (stride, layout) = (self.value(arguments[3]), self.value(arguments[4]));
        if self.module.value_of(arguments[4]).is_some_and(|it| ARM_LAYOUTS.contains(&it[0].bits()))
        {
            self.require(Capability::CooperativeMatrixLayoutsARM);
        }
        let (ops, order) = match self.module.types.family(self.module[arguments[0]].ty) {
            Some(Family::CooperativeMatrixNv) => {
                ([Op::CooperativeMatrixLoadNV, Op::CooperativeMatrixStoreNV], [stride, layout])
            }
            _ => ([Op::CooperativeMatrixLoadKHR, Op::CooperativeMatrixStoreKHR], [layout, stride]),
        };
        (
            ops[usize::from(matrix.is_some())],
            [&[pointer], matrix.as_slice(), &order, &access].concat(),
        )
    }

    /// The operands of a load or a store of `matrix` through a tensor layout.
    fn tensor_transfer(
        &mut self,
        arguments: &[ExprId],
        matrix: Id,
        transfer: Transfer,
    ) -> Vec<u32> {
        let (pointer, access) =
            self.address(arguments[1], Some(arguments[2]), BLOCK_ALIGNMENT, transfer);
        let (layout, further) = (self.value(arguments[3]), self.values(&arguments[4..]));
        let mut mask = 0;
        for &argument in &arguments[4..] {
            mask |= if self.module[argument].ty != Type::Function {
                TensorAddressingOperands::TENSOR_VIEW.bits()
            } else if mask & TensorAddressingOperands::DECODE_FUNC.bits() == 0 {
                self.require(Capability::CooperativeMatrixBlockLoadsNV);
                TensorAddressingOperands::DECODE_FUNC.bits()
            } else {
                self.require_number(newer::capability::COOPERATIVE_MATRIX_DECODE_VECTOR.into());
                newer::DECODE_VECTOR_OPERAND
            };
        }
        [&[pointer, matrix, layout], &access[..], &[mask], &further].concat()
    }

    /// What a function stores in its first argument, `target`.
    fn shaped_value(
        &mut self,
        operation: Shaped,
        target: Place,
        overload: &Overload,
        arguments: &[ExprId],
    ) -> Id {
        let ty = target.value_type();
        let (op, operands) = match operation {
            Shaped::MatrixLoad => self.matrix_transfer(arguments, None),
            Shaped::TensorLoad => {
                // The elements outside the view keep their values.
                let old = self.load(target);
                (
                    Op::CooperativeMatrixLoadTensorNV,
                    self.tensor_transfer(arguments, old, Transfer::Read),
                )
            }
            Shaped::Reduce => {
                let (matrix, function) = (self.value(arguments[1]), self.value(arguments[3]));
                (
                    Op::CooperativeMatrixReduceNV,
                    vec![matrix, self.constant_bits(arguments.get(2)), function],
                )
            }
            Shaped::PerElement => {
                (Op::CooperativeMatrixPerElementOpNV, self.values(&arguments[1..]).into_vec())
            }
            Shaped::Transpose => (Op::CooperativeMatrixTransposeNV, vec![self.value(arguments[1])]),
            Shaped::ConvertTransposed | Shaped::SaturatedConvert => {
                let (value, from) = (self.value(arguments[1]), self.module[arguments[1]].ty);
                let converted = self.convert_shape(value, from, ty);
                let decoration = match operation {
                    Shaped::SaturatedConvert => {
                        Decoration::SaturatedToLargestFloat8NormalConversionEXT as u32
                    }
                    _ => newer::decoration::COOPERATIVE_MATRIX_TRANSPOSE,
                };
                if converted != value {
                    self.out.decorate_with(Op::Decorate, converted.into(), decoration, &[]);
                }
                return converted;
            }
            Shaped::VectorProduct(op) => {
                let mut operands = Vec::new();
                for (parameter, &argument) in overload.parameters.iter().zip(arguments).skip(1) {
                    operands.push(match parameter.role {
                        Role::Source => self.address(argument, None, 1, Transfer::Read).0,
                        _ => self.value(argument),
                    });
                }
                let flags = signedness(1, self.module[arguments[1]].ty) | signedness(3, ty);
                operands.extend((flags != 0).then_some(flags));
                (op, operands)
            }
            _ => {
                let (pointer, access) =
                    self.address(arguments[1], None, BLOCK_ALIGNMENT, Transfer::Read);
                (
                    Op::CooperativeVectorLoadNV,
                    [&[pointer, self.value(arguments[2])], &access[..]].concat(),
                )
            }
        };
        self.op(op, ty, &operands)
    }

    /// The functions that write to memory.
    fn shaped_effect(&mut self, operation: Shaped, arguments: &[ExprId]) {
        let value = self.value(arguments[0]);
        let (op, operands) = match operation {
            Shaped::MatrixStore => self.matrix_transfer(arguments, Some(value)),
            Shaped::TensorStore => (
                Op::CooperativeMatrixStoreTensorNV,
                self.tensor_transfer(arguments, value, Transfer::Write),
            ),
            Shaped::AccumulateProduct => {
                let row = self.value(arguments[1]);
                let (pointer, _) = self.address(arguments[2], None, 1, Transfer::Write);
                let [offset, stride, layout, kind] =
                    [3, 4, 5, 6].map(|at| self.value(arguments[at]));
                (
                    Op::CooperativeVectorOuterProductAccumulateNV,
                    vec![pointer, offset, value, row, layout, kind, stride],
                )
            }
            _ => {
                let (pointer, access) =
                    self.address(arguments[1], None, BLOCK_ALIGNMENT, Transfer::Write);
                let operands = [pointer, self.value(arguments[2]), value];
                match operation {
                    Shaped::VectorStore => {
                        (Op::CooperativeVectorStoreNV, [&operands, &access[..]].concat())
                    }
                    _ => (Op::CooperativeVectorReduceSumAccumulateNV, operands.to_vec()),
                }
            }
        };
        self.effect(op, &operands);
    }

    fn tensor_access(&mut self, operation: Shaped, arguments: &[ExprId]) -> Id {
        let mut operands = self.values(&arguments[..2]);
        let data = self.place(arguments[2]);
        if operation == Shaped::TensorWrite {
            operands.push(self.load(data));
        }
        let flags = self.constant_bits(arguments.get(3));
        operands.extend((flags != 0).then_some(flags));
        operands.extend(arguments.get(4).map(|&outside| self.value(outside)));
        if operation == Shaped::TensorWrite {
            self.effect(Op::TensorWriteARM, &operands);
        } else {
            let value = self.op(Op::TensorReadARM, data.value_type(), &operands);
            self.store(data, value);
        }
        0
    }
}

//! Arithmetic, comparisons and conversions, on values that are already computed.

use smallvec::SmallVec;
use spirv::{Decoration, Op};
use swizzle_core::{Arithmetic, Number, ScalarKind};
use swizzle_glsl::{Comparison, StructId, Type, UnaryOp};

use crate::writer::Writer;
use swizzle_ssa::Id;

const ADDRESS: Type = Type::Scalar(ScalarKind::U64);

fn by_kind(kind: ScalarKind, [float, signed, unsigned]: [Op; 3]) -> Op {
    match kind {
        _ if kind.is_float() => float,
        _ if kind.is_signed() => signed,
        _ => unsigned,
    }
}

fn arithmetic_op(op: Arithmetic, kind: ScalarKind) -> Op {
    let choices = match op {
        Arithmetic::Add => [Op::FAdd, Op::IAdd, Op::IAdd],
        Arithmetic::Subtract => [Op::FSub, Op::ISub, Op::ISub],
        Arithmetic::Multiply => [Op::FMul, Op::IMul, Op::IMul],
        Arithmetic::Divide => [Op::FDiv, Op::SDiv, Op::UDiv],
        Arithmetic::Remainder => [Op::FMod, Op::SMod, Op::UMod],
        Arithmetic::ShiftLeft => [Op::ShiftLeftLogical; 3],
        Arithmetic::ShiftRight => {
            [Op::ShiftRightArithmetic, Op::ShiftRightArithmetic, Op::ShiftRightLogical]
        }
        Arithmetic::And => [Op::BitwiseAnd; 3],
        Arithmetic::Or => [Op::BitwiseOr; 3],
        Arithmetic::Xor => [Op::BitwiseXor; 3],
    };
    by_kind(kind, choices)
}

/// The instruction that compares lane by lane.
pub fn comparison_op(comparison: Comparison, kind: ScalarKind) -> Op {
    let choices = match comparison {
        Comparison::Equal if kind == ScalarKind::Bool => [Op::LogicalEqual; 3],
        Comparison::NotEqual if kind == ScalarKind::Bool => [Op::LogicalNotEqual; 3],
        Comparison::Equal => [Op::FOrdEqual, Op::IEqual, Op::IEqual],
        Comparison::NotEqual => [Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual],
        Comparison::Less => [Op::FOrdLessThan, Op::SLessThan, Op::ULessThan],
        Comparison::LessEqual => [Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual],
        Comparison::Greater => [Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan],
        Comparison::GreaterEqual => {
            [Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual]
        }
    };
    by_kind(kind, choices)
}

impl Writer<'_> {
    /// A vector, matrix, array or struct of `parts`, which is a constant if they all are.
    pub fn composite(&mut self, ty: Type, parts: &[Id]) -> Id {
        let ty_id = self.type_id(ty);
        let has_vector_parts =
            matches!(ty, Type::Vector(_, width) if usize::from(width) != parts.len());
        if !has_vector_parts && parts.iter().all(|&part| self.out.is_constant(part)) {
            return self.out.unique_value(Op::ConstantComposite, ty_id, parts);
        }
        self.op(Op::CompositeConstruct, ty, parts)
    }

    /// The scalar `value` in every lane of `ty`.
    pub fn spread(&mut self, value: Id, ty: Type) -> Id {
        match ty {
            Type::Vector(_, width) => self.composite(ty, &[value; 4][..width.into()]),
            Type::Shaped(..) => self.spread_in_shape(value, ty),
            _ => value,
        }
    }

    /// A matrix of type `ty` whose columns `make` gives, from their type and number.
    pub fn by_columns(&mut self, ty: Type, mut make: impl FnMut(&mut Self, Type, u32) -> Id) -> Id {
        let columns: SmallVec<[Id; 4]> = super::part_types(&self.module.types, ty)
            .zip(0..)
            .map(|(column, at)| make(self, column, at))
            .collect();
        self.composite(ty, &columns)
    }

    /// An instruction that must not be fused with another if the expression in hand is `precise`.
    pub fn exact_op(&mut self, op: Op, ty: Type, operands: &[Id]) -> Id {
        let id = self.op(op, ty, operands);
        if self.body.marks.is_precise && ty.scalar().is_some_and(ScalarKind::is_float) {
            self.out.decorate(id, Decoration::NoContraction, &[]);
        }
        id
    }

    pub fn unary(&mut self, op: UnaryOp, ty: Type, operand: Id) -> Id {
        match (op, ty) {
            (UnaryOp::Plus, _) => operand,
            (UnaryOp::Not, _) => self.op(Op::LogicalNot, ty, &[operand]),
            (UnaryOp::Complement, _) => self.op(Op::Not, ty, &[operand]),
            (UnaryOp::Negate, Type::Matrix { .. }) => self.by_columns(ty, |writer, column, at| {
                let part = writer.op(Op::CompositeExtract, column, &[operand, at]);
                writer.exact_op(Op::FNegate, column, &[part])
            }),
            (UnaryOp::Negate, _) if ty.scalar().is_some_and(ScalarKind::is_float) => {
                self.exact_op(Op::FNegate, ty, &[operand])
            }
            (UnaryOp::Negate, _) => self.op(Op::SNegate, ty, &[operand]),
        }
    }

    pub fn arithmetic(
        &mut self,
        op: Arithmetic,
        left: (Id, Type),
        right: (Id, Type),
        ty: Type,
    ) -> Id {
        use Type::{Matrix, Reference, Scalar, Shaped, Vector};
        // The count of a shift need not have the type of the result.
        self.note_computed(right.1);
        let is_product =
            op == Arithmetic::Multiply && ty.scalar().is_some_and(ScalarKind::is_float);
        let (product, operands) = match (left.1, right.1) {
            (Reference(block), _) | (_, Reference(block)) => {
                return self.reference_arithmetic(op, block, [left, right], ty);
            }
            (Shaped(..), Scalar(_))
                if self.module.types.is_cooperative_matrix(ty) && op == Arithmetic::Multiply =>
            {
                (Op::MatrixTimesScalar, [left.0, right.0])
            }
            (Scalar(_), Shaped(..)) if self.module.types.is_cooperative_matrix(ty) => {
                (Op::MatrixTimesScalar, [right.0, left.0])
            }
            (Vector(..) | Shaped(..), Scalar(_)) if is_product => {
                (Op::VectorTimesScalar, [left.0, right.0])
            }
            (Scalar(_), Vector(..) | Shaped(..)) if is_product => {
                (Op::VectorTimesScalar, [right.0, left.0])
            }
            (Matrix { .. }, Scalar(_)) if is_product => (Op::MatrixTimesScalar, [left.0, right.0]),
            (Scalar(_), Matrix { .. }) if is_product => (Op::MatrixTimesScalar, [right.0, left.0]),
            (Matrix { .. }, Vector(..)) => (Op::MatrixTimesVector, [left.0, right.0]),
            (Vector(..), Matrix { .. }) => (Op::VectorTimesMatrix, [left.0, right.0]),
            (Matrix { .. }, Matrix { .. }) if is_product => {
                (Op::MatrixTimesMatrix, [left.0, right.0])
            }
            _ => return self.lane_by_lane(op, [left, right], ty),
        };
        self.exact_op(product, ty, &operands)
    }

    /// A scalar operand stands for every lane.
    pub fn lane_by_lane(&mut self, op: Arithmetic, operands: [(Id, Type); 2], ty: Type) -> Id {
        let (Type::Scalar(kind) | Type::Vector(kind, _) | Type::Shaped(kind, _)) = ty else {
            return self.by_columns(ty, |writer, column, at| {
                let parts = operands.map(|(value, ty)| match ty {
                    Type::Matrix { .. } => {
                        (writer.op(Op::CompositeExtract, column, &[value, at]), column)
                    }
                    _ => (value, ty),
                });
                writer.lane_by_lane(op, parts, column)
            });
        };
        let operands = operands.map(|(value, own)| match own {
            Type::Scalar(own) => self.spread(value, ty.with_scalar(own)),
            _ => value,
        });
        self.exact_op(arithmetic_op(op, kind), ty, &operands)
    }

    /// A reference moves in whole blocks, and two differ by a number of them.
    fn reference_arithmetic(
        &mut self,
        op: Arithmetic,
        block: StructId,
        operands: [(Id, Type); 2],
        ty: Type,
    ) -> Id {
        let stride = self.layouts.reference_stride(block);
        let stride = self.number(Number::from_bits(ScalarKind::U64, stride));
        let bytes = operands.map(|(value, own)| match own {
            Type::Reference(_) => self.op(Op::ConvertPtrToU, ADDRESS, &[value]),
            _ => {
                let count = self.convert(value, own, ScalarKind::U64);
                self.op(Op::IMul, ADDRESS, &[count, stride])
            }
        });
        let result = self.op(arithmetic_op(op, ScalarKind::U64), ADDRESS, &bytes);
        match ty {
            Type::Reference(_) => self.op(Op::ConvertUToPtr, ty, &[result]),
            _ => self.op(Op::SDiv, ty, &[result, stride]),
        }
    }

    pub fn reference_align(&self, block: StructId) -> u32 {
        self.module[block].block.and_then(|block| block.reference_align).unwrap_or(16).max(1)
    }

    /// Compares two whole values of type `ty`, and gives one `bool`.
    pub fn compare(&mut self, comparison: Comparison, ty: Type, left: Id, right: Id) -> Id {
        self.note_computed(ty);
        match ty {
            Type::Scalar(kind) => {
                self.op(comparison_op(comparison, kind), Type::BOOL, &[left, right])
            }
            Type::Vector(kind, _) | Type::Shaped(kind, _) if !self.body.is_specializing => {
                let lanes = self.op(
                    comparison_op(comparison, kind),
                    ty.with_scalar(ScalarKind::Bool),
                    &[left, right],
                );
                self.op(
                    if comparison == Comparison::Equal { Op::All } else { Op::Any },
                    Type::BOOL,
                    &[lanes],
                )
            }
            Type::Reference(_) => {
                let [left, right] =
                    [left, right].map(|pointer| self.op(Op::ConvertPtrToU, ADDRESS, &[pointer]));
                self.compare(comparison, ADDRESS, left, right)
            }
            _ => self.compare_parts(comparison, ty, left, right),
        }
    }

    /// `value`, of type `from`, in the same shape with scalars of another kind.
    pub fn convert(&mut self, value: Id, from: Type, to: ScalarKind) -> Id {
        self.convert_to(value, from, from.with_scalar(to))
    }

    /// The same, where a cooperative matrix may change its use on the way.
    pub fn convert_to(&mut self, value: Id, from: Type, ty: Type) -> Id {
        let Some(to) = ty.scalar().filter(|_| from.scalar() != ty.scalar()) else { return value };
        let kind = match from {
            Type::Scalar(kind) | Type::Vector(kind, _) | Type::Shaped(kind, _) => kind,
            _ => {
                return self.by_columns(ty, |writer, column, at| {
                    let own = column.with_scalar(from.scalar().unwrap_or(to));
                    let part = writer.op(Op::CompositeExtract, own, &[value, at]);
                    writer.convert(part, own, to)
                });
            }
        };
        if let Some(wide) = self.stopover(kind, to).filter(|_| ty.width().is_some()) {
            let value = self.convert(value, from, wide);
            return self.convert(value, from.with_scalar(wide), to);
        }
        let op = match (kind.is_float(), to.is_float()) {
            _ if kind == ScalarKind::Bool => {
                let [one, zero] = [1, 0].map(|number| self.filled(ty, number));
                return self.op(Op::Select, ty, &[value, one, zero]);
            }
            _ if to == ScalarKind::Bool => {
                let zero = self.filled(from, 0);
                return self.op(comparison_op(Comparison::NotEqual, kind), ty, &[value, zero]);
            }
            (false, false) => return self.convert_integer(value, kind, to, ty),
            (true, true) => return self.resize(Op::FConvert, value, ty),
            (true, false) if to.is_signed() => Op::ConvertFToS,
            (true, false) => Op::ConvertFToU,
            (false, true) if kind.is_signed() => Op::ConvertSToF,
            (false, true) => Op::ConvertUToF,
        };
        // Changing the class of a narrow value counts as computing with it.
        self.note_computed(from);
        self.op(op, ty, &[value])
    }

    /// The width changes first, by the old signedness, and then the signedness.
    fn convert_integer(&mut self, mut value: Id, kind: ScalarKind, to: ScalarKind, ty: Type) -> Id {
        let resized = if kind.is_signed() { to.signed() } else { to.unsigned() };
        if resized != kind {
            // Before SPIR-V 1.4 a specialization constant can only be extended by its sign.
            let is_masked = kind.is_unsigned() && self.body.is_specializing && self.version < 4;
            let op = if kind.is_signed() || is_masked { Op::SConvert } else { Op::UConvert };
            let resized_type = ty.with_scalar(resized);
            value = self.resize(op, value, resized_type);
            if is_masked && resized.bits() > kind.bits() {
                let mask = self.number(Number::from_bits(resized, (1 << kind.bits()) - 1));
                let mask = self.spread(mask, resized_type);
                value = self.op(Op::BitwiseAnd, resized_type, &[value, mask]);
            }
        }
        match resized == to {
            true => value,
            // A specialization constant can't be cast, and addition takes either signedness.
            false if self.body.is_specializing => {
                let zero = self.filled(ty, 0);
                self.op(Op::IAdd, ty, &[value, zero])
            }
            false => self.op(Op::Bitcast, ty, &[value]),
        }
    }
}

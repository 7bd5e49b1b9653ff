//! Identities that hold for every value. Floats are never regrouped, and `x + 0.0` and `x * 0.0`
//! stay, since they matter for negative zero, infinity and what is not a number.

use spirv::Op;
use swizzle_core::{Arithmetic, Number};

use super::Simplifier;
use crate::Id;
use crate::module::{Marks, small_literal};
use crate::nature::ignores_sign_of_operands;

impl Simplifier<'_> {
    #[inline]
    pub(super) fn apply_identities(&mut self, id: Id) -> Option<Id> {
        use Op::*;
        let op = self.module[id].op;
        if ignores_sign_of_operands(op) {
            self.see_through_sign_changes(id);
        }
        if matches!(
            op,
            IAdd | IMul
                | FMul
                | BitwiseAnd
                | BitwiseOr
                | BitwiseXor
                | IEqual
                | INotEqual
                | LogicalAnd
                | LogicalOr
        ) {
            self.order_operands(id);
        }
        match (op, self.module.operands(id)) {
            (Select, &[condition, if_true, if_false]) => {
                self.simplify_select(id, condition, if_true, if_false)
            }
            (FMul | FDiv | FSub | VectorTimesScalar, &[left, right]) => {
                self.simplify_float(id, left, right)
            }
            (LogicalAnd | LogicalOr | LogicalEqual | LogicalNotEqual, &[left, right]) => {
                self.simplify_logic(id, left, right)
            }
            (Bitcast, &[operand]) => self.simplify_bitcast(id, operand),
            (FNegate | LogicalNot, &[operand]) => Some(self.operands_of(operand, op)?[0]),
            (IAdd | ISub | IMul | UDiv | SDiv | UMod | SMod, &[left, right]) => {
                self.simplify_integer(id, left, right)
            }
            (BitwiseAnd | BitwiseOr | BitwiseXor, &[left, right]) => {
                self.simplify_integer(id, left, right)
            }
            (ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic, &[left, right]) => {
                self.simplify_integer(id, left, right)
            }
            _ => None,
        }
    }

    /// Equal instructions get equal operands, with any constant last.
    fn order_operands(&mut self, id: Id) {
        let &[left, right] = self.module.operands(id) else { return };
        let key = |operand| (self.module.is_constant(operand), operand);
        if key(left) > key(right) && !self.must_keep_floats(id) {
            self.module.operands_mut(id).swap(0, 1);
        }
    }

    fn must_keep_floats(&self, id: Id) -> bool {
        self.module.facts.keeps_float_operations || self.module.has(id, Marks::PRECISE)
    }

    /// Takes the operands of `id` from before any cast between `int` and `uint`.
    #[inline]
    pub(super) fn see_through_sign_changes(&mut self, id: Id) {
        for position in 0..self.module.operands(id).len() {
            let operand = self.module.operand(id, position);
            if let Some(&[before]) = self.operands_of(operand, Op::Bitcast)
                && self.module.changes_only_sign(operand)
            {
                self.module.operands_mut(id)[position] = before;
            }
        }
    }

    /// `value` has the bits of `id`, and its type but for the sign.
    fn with_bits_of(&mut self, id: Id, value: Id) -> Option<Id> {
        if self.module[id].ty == self.module[value].ty {
            return Some(value);
        }
        self.module.rewrite(id, Op::Bitcast, &[value]);
        None
    }

    fn filled(&mut self, ty: Id, number: Number) -> Option<Id> {
        let shape = self.module.shape(ty)?;
        Some(self.module.constant(ty, &[number.convert(shape.kind); 4][..shape.width]))
    }

    fn simplify_bitcast(&mut self, id: Id, operand: Id) -> Option<Id> {
        let before = self.operands_of(operand, Op::Bitcast)?[0];
        for value in [id, operand, before] {
            self.module.shape_of(value)?;
        }
        self.with_bits_of(id, before)
    }

    fn simplify_integer(&mut self, id: Id, left: Id, right: Id) -> Option<Id> {
        use Op::*;
        let (op, ty) = (self.module[id].op, self.module[id].ty);
        if left == right {
            return match op {
                ISub | BitwiseXor => self.filled(ty, Number::i32(0)),
                BitwiseAnd | BitwiseOr => self.with_bits_of(id, left),
                _ => None,
            };
        }
        let number = self.module.uniform_number(right)?;
        let is_all_ones = number.complement().bits() == 0;
        match (op, number.bits()) {
            (IMul | BitwiseAnd, 0) | (UMod | SMod, 1) => self.filled(ty, Number::i32(0)),
            (IAdd | ISub | BitwiseOr | BitwiseXor, 0) | (IMul | UDiv | SDiv, 1) => {
                self.with_bits_of(id, left)
            }
            (ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic, 0) => {
                self.with_bits_of(id, left)
            }
            (BitwiseAnd, _) if is_all_ones => self.with_bits_of(id, left),
            (IAdd | IMul | BitwiseAnd | BitwiseOr, _) => self.join_constants(id, left, number),
            _ => None,
        }
    }

    /// `(x + 1) + 2` is `x + 3`, since integers wrap.
    fn join_constants(&mut self, id: Id, left: Id, number: Number) -> Option<Id> {
        let op = self.module[id].op;
        let &[inner_left, inner_right] = self.operands_of(left, op)? else { return None };
        let arithmetic = match op {
            Op::IAdd => Arithmetic::Add,
            Op::IMul => Arithmetic::Multiply,
            Op::BitwiseAnd => Arithmetic::And,
            _ => Arithmetic::Or,
        };
        let joined = self.module.uniform_number(inner_right)?.apply(arithmetic, number)?;
        let constant = self.filled(self.module[id].ty, joined)?;
        self.module.rewrite(id, op, &[inner_left, constant]);
        self.simplify_integer(id, inner_left, constant)
    }

    fn simplify_float(&mut self, id: Id, left: Id, right: Id) -> Option<Id> {
        let op = self.module[id].op;
        if let Some(number) = self.module.uniform_number(right)
            && !self.must_keep_floats(id)
            && if op == Op::FSub { number.bits() == 0 } else { number.to_f64() == 1.0 }
        {
            return Some(left);
        }
        if op == Op::FMul && self.module.shape_of(id)?.width > 1 {
            let (vector, scalar) = match self.scalar_in_every_lane(right, id) {
                Some(scalar) => (left, scalar),
                None => (right, self.scalar_in_every_lane(left, id)?),
            };
            self.module.rewrite(id, Op::VectorTimesScalar, &[vector, scalar]);
        }
        None
    }

    fn scalar_in_every_lane(&mut self, vector: Id, model: Id) -> Option<Id> {
        let (op, shape) = (self.module[vector].op, self.module.shape_of(vector)?);
        let is_uniform = |operands: &[u32]| {
            operands.len() == shape.width && operands.iter().all(|&it| it == operands[0])
        };
        match (op, self.operands_of(vector, op)?) {
            (Op::CompositeConstruct | Op::ConstantComposite, parts) if is_uniform(parts) => {
                Some(parts[0])
            }
            (Op::VectorShuffle, [_, _, lanes @ ..]) if is_uniform(lanes) => Some(self.emit(
                Op::CompositeExtract,
                shape.scalar,
                &[vector, small_literal(0)],
                model,
            )),
            _ => None,
        }
    }

    fn simplify_logic(&mut self, id: Id, left: Id, right: Id) -> Option<Id> {
        use Op::*;
        let op = self.module[id].op;
        if left == right && matches!(op, LogicalAnd | LogicalOr) {
            return Some(left);
        }
        match (op, self.module.uniform_number(right)?.to_bool()) {
            (LogicalAnd | LogicalEqual, true) | (LogicalOr | LogicalNotEqual, false) => Some(left),
            (LogicalAnd | LogicalOr, _) => Some(right),
            _ => Some(self.emit(LogicalNot, self.module[id].ty, &[left], id)),
        }
    }

    fn simplify_select(&mut self, id: Id, condition: Id, if_true: Id, if_false: Id) -> Option<Id> {
        let (module, ty) = (&*self.module, self.module[id].ty);
        if let Some(number) = module.uniform_number(condition) {
            return Some(if number.to_bool() { if_true } else { if_false });
        }
        if if_true == if_false || module[if_false].op == Op::Undef {
            return Some(if_true);
        }
        if module[if_true].op == Op::Undef {
            return Some(if_false);
        }
        if let Some(&[opposite]) = self.operands_of(condition, Op::LogicalNot) {
            return Some(self.emit(Op::Select, ty, &[opposite, if_false, if_true], id));
        }
        if module[condition].ty != ty {
            return None;
        }
        let truth = |value| module.uniform_number(value).map(Number::to_bool);
        match (truth(if_true), truth(if_false)) {
            (Some(false), Some(true)) => Some(self.emit(Op::LogicalNot, ty, &[condition], id)),
            (_, Some(false)) => Some(self.emit(Op::LogicalAnd, ty, &[condition, if_true], id)),
            (Some(true), _) => Some(self.emit(Op::LogicalOr, ty, &[condition, if_false], id)),
            _ if if_false == condition => {
                Some(self.emit(Op::LogicalAnd, ty, &[condition, if_true], id))
            }
            _ if if_true == condition => {
                Some(self.emit(Op::LogicalOr, ty, &[condition, if_false], id))
            }
            _ => None,
        }
    }
}

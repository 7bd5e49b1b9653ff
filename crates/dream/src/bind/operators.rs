//! Unary and binary operators.

use smallvec::SmallVec;
use swizzle_core::{Arithmetic, ScalarKind, Span, Swizzle};
use swizzle_graph::{Identity, Op, Vector, Wire};

use super::Binder;
use super::value::{Number, Value};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Scalar, Type};

impl Binder<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: ExprId, span: Span) -> Option<Number> {
        let value = self.value(operand);
        if value.ty() == Type::Substrate {
            return self.refuse(DSH5293.at(span, "a Substrate value has no such operator"));
        }
        let number = self.as_number(value, None, &DSH4226, self.span(operand))?;
        let (scalar, factor) = match op {
            UnaryOp::Plus => return Some(number),
            UnaryOp::Not => {
                let zero = self.constant(Vector::scalar(0.0), Scalar::Float);
                return self.compare([false, true, false], number, zero, span);
            }
            UnaryOp::Minus => (number.scalar.max(Scalar::Int), Arithmetic::Multiply),
            UnaryOp::Complement => (number.scalar, Arithmetic::Xor),
        };
        let minus_one = self.constant(Vector::scalar(-1.0), Scalar::Int);
        Some(Number { scalar, ..self.arithmetic(factor, number, minus_one, span)? })
    }

    /// `a + b + …` leans left, and is walked without recursion however long it is.
    pub(super) fn binary_chain(&mut self, mut id: ExprId) -> Value {
        let mut rest = SmallVec::<[_; 4]>::new();
        while let ExprKind::Binary(op, left, right) = self.expr(id).kind {
            rest.push((op, left, right, self.span(id)));
            id = left;
        }
        let mut value = self.value(id);
        for (op, left, right, span) in rest.into_iter().rev() {
            value = match op {
                BinaryOp::And | BinaryOp::Or => {
                    self.logical(op == BinaryOp::And, (value, self.span(left)), right, span).into()
                }
                _ => {
                    let mut operand = self.value(right);
                    if let Value::Number(divisor) = &mut operand
                        && self.is_legacy()
                        && op == BinaryOp::Arithmetic(Arithmetic::Divide)
                        && !(self.is_constructor(left) && self.is_constructor(right))
                    {
                        // 1.x knows integers only by their constructors, so `7 / 2` is 3.5.
                        divisor.scalar = Scalar::Float;
                    }
                    self.binary(op, (value, self.span(left)), (operand, self.span(right)), span)
                }
            };
        }
        value
    }

    fn is_constructor(&self, expr: ExprId) -> bool {
        let ExprKind::Call(callee, _) = self.expr(expr).kind else { return false };
        matches!(self.expr(callee).kind, ExprKind::Name(name) if Type::named_loosely(self.text(name)).is_some())
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: (Value, Span),
        right: (Value, Span),
        span: Span,
    ) -> Value {
        let types = [left.0.ty(), right.0.ty()];
        if types.contains(&Type::Substrate) {
            return self.substrate_operator(op, types, span);
        }
        let a = self.as_number(left.0, Some(types[1]), &DSH4226, left.1);
        let b = self.as_number(right.0, Some(types[0]), &DSH4226, right.1);
        match (op, a, b) {
            (BinaryOp::Arithmetic(op), Some(a), Some(b)) => self.arithmetic(op, a, b, span).into(),
            (BinaryOp::Compare(holds), Some(a), Some(b)) => self.compare(holds, a, b, span).into(),
            _ => Value::Error,
        }
    }

    #[cold]
    fn substrate_operator(&mut self, op: BinaryOp, types: [Type; 2], span: Span) -> Value {
        let node = match (op, types == [Type::Substrate; 2]) {
            (BinaryOp::Arithmetic(Arithmetic::Add), true) => "Add(a, b)",
            (BinaryOp::Arithmetic(Arithmetic::Multiply), false) => "Weight(a, w)",
            _ => return self.error(DSH5293.at(span, "a Substrate value has no such operator")),
        };
        let error = NOT_SUPPORTED.at(span, "operators on Substrate values are not supported");
        self.error(error.note(format!("write `Substrate.{node}`")))
    }

    /// A node that works lane by lane.
    pub(super) fn lanewise(&mut self, op: Op, operands: &[Number], span: Span) -> Option<Number> {
        let width = self.common_width(operands, span)?;
        let wires: SmallVec<[Wire; 3]> =
            operands.iter().map(|&operand| self.dynamic(operand)).collect();
        Some(Number {
            wire: self.work.graph.math(op, &wires),
            scalar: operands.iter().map(|operand| operand.scalar).max()?.max(Scalar::Int),
            width,
            is_open: width == 1 && operands.iter().any(|operand| operand.is_open),
        })
    }

    fn arithmetic(&mut self, op: Arithmetic, a: Number, b: Number, span: Span) -> Option<Number> {
        let node = match op {
            Arithmetic::Divide if a.scalar.is_integer() && b.scalar.is_integer() => {
                let error = DSH4243.at(span, "a material graph has no integer division");
                return self.refuse(
                    error.note("make one side a float, and `floor` the result if you need to"),
                );
            }
            Arithmetic::Add => Op::Add,
            Arithmetic::Subtract => Op::Subtract,
            Arithmetic::Multiply => Op::Multiply,
            Arithmetic::Divide => Op::Divide,
            Arithmetic::Remainder => Op::Fmod,
            _ => return self.bitwise(op, a, b, span),
        };
        self.lanewise(node, &[a, b], span)
    }

    /// No node works on bits, so these have to fold.
    fn bitwise(&mut self, op: Arithmetic, a: Number, b: Number, span: Span) -> Option<Number> {
        let (width, scalar) = (self.common_width(&[a, b], span)?, a.scalar.max(b.scalar));
        if scalar > Scalar::Uint {
            return self.refuse(DSH4226.at(span, "a bit operation takes integers"));
        }
        let kind = if scalar == Scalar::Uint { ScalarKind::U32 } else { ScalarKind::I32 };
        let constants =
            self.work.graph.as_constant(a.wire).zip(self.work.graph.as_constant(b.wire));
        let folded = constants.and_then(|(a, b)| {
            let integer = |vector: Vector, lane| {
                swizzle_core::Number::from_integer(kind, vector.get(lane) as i128)
            };
            (0..width)
                .map(|lane| Some(integer(a, lane).apply(op, integer(b, lane))?.to_f64() as f32))
                .collect()
        });
        if folded.is_none() {
            let error = DSH4227.at(span, "no material node works on bits");
            self.error_if_run(error.note("do this in a `/// @custom` function"));
        }
        folded.map(|value| self.constant(value, scalar))
    }

    /// 1 in each lane where the comparison holds, else 0. The `If` node takes scalars only.
    fn compare(&mut self, holds: [bool; 3], a: Number, b: Number, span: Span) -> Option<Number> {
        let width = self.common_width(&[a, b], span)?;
        let (left, right, folds) = (self.dynamic(a), self.dynamic(b), !self.is_legacy());
        let graph = &mut self.work.graph;
        let [greater, equal, less] = holds.map(|holds| graph.scalar(f32::from(holds)));
        let lanes = (0..width).map(|lane| {
            let mut pick = |wire, width| match width {
                1 => wire,
                _ => graph.swizzle(wire, Swizzle::lane(lane), Identity::Dropped),
            };
            let (left, right) = (pick(left, a.width), pick(right, b.width));
            match graph.as_constant(left).zip(graph.as_constant(right)).filter(|_| folds) {
                // The node counts what is within its `EqualsThreshold` as equal.
                Some((left, right)) if (left.get(0) - right.get(0)).abs() <= 1e-5 => equal,
                Some((left, right)) if left.get(0) > right.get(0) => greater,
                Some(_) => less,
                None if graph.as_constant(right) == Some(Vector::scalar(0.0))
                    && a.scalar == Scalar::Bool
                    && less == greater =>
                {
                    graph.select(left, greater, equal)
                }
                None => graph.math(Op::If, &[left, right, greater, equal, less]),
            }
        });
        let lanes: SmallVec<[Wire; 4]> = lanes.collect();
        Some(Number::new(graph.append(&lanes), Scalar::Bool, width))
    }

    /// `&&` or `||`. The right side's assignments count only where it is reached.
    fn logical(
        &mut self,
        is_and: bool,
        left: (Value, Span),
        right: ExprId,
        span: Span,
    ) -> Option<Number> {
        let Some(a) = self.as_number(left.0, None, &DSH4226, left.1) else {
            return self.number(right, &DSH4226).and(None);
        };
        let zero = self.constant(Vector::scalar(0.0), Scalar::Float);
        let truth =
            |binder: &mut Self, number| binder.compare([true, false, true], number, zero, span);
        let right_side =
            |binder: &mut Self| binder.number(right, &DSH4226).and_then(|b| truth(binder, b));
        if a.width > 1 {
            let sides = [truth(self, a)?, right_side(self)?];
            let joined = self.lanewise(if is_and { Op::Min } else { Op::Max }, &sides, span)?;
            return Some(Number { scalar: Scalar::Bool, ..joined });
        }
        let settled = Value::from(self.constant(Vector::scalar(f32::from(!is_and)), Scalar::Bool));
        let side = |binder: &mut Self, holds| {
            if holds == is_and { right_side(binder).into() } else { settled.clone() }
        };
        match self.choose(a, side, span) {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }
}

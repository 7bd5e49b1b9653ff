//! Unary, binary and assignment operators.

use swizzle_core::{Arithmetic, ScalarKind, Span};

use super::Checker;
use crate::language::feature;
use crate::{
    BinaryOp, Comparison, ExprId, ExprKind, Extension, Gate, Holds, Step, Type, UnaryOp, ast,
    codes, evaluate,
};

const POINTER_ARITHMETIC: Gate = Gate::with(&[Extension::EXT_buffer_reference2]);

/// How a binary operator applies to two types.
#[derive(Clone, Copy)]
struct Plan {
    /// What both operands are converted to; `None` to leave them.
    common: Option<ScalarKind>,
    result: Type,
}

/// The shape of `left op right`, both of one scalar kind.
#[inline]
fn shape(op: Arithmetic, left: Type, right: Type) -> Option<Type> {
    use Type::{Matrix, Scalar, Vector};
    match (left, right) {
        (_, Scalar(_)) => Some(left),
        (Scalar(_), _) => Some(right),
        (Vector(_, a), Vector(_, b)) => (a == b).then_some(left),
        (Type::Shaped(..), _) | (_, Type::Shaped(..)) => (left == right).then_some(left),
        _ if op != Arithmetic::Multiply => (left == right).then_some(left),
        (Matrix { scalar, columns, rows }, Vector(_, width)) => {
            (columns == width).then_some(Vector(scalar, rows))
        }
        (Vector(_, width), Matrix { scalar, columns, rows }) => {
            (rows == width).then_some(Vector(scalar, columns))
        }
        (Matrix { scalar, columns: inner, rows }, Matrix { columns, rows: height, .. }) => {
            (inner == height).then_some(Matrix { scalar, columns, rows })
        }
        _ => None,
    }
}

fn is_on_integers(op: Arithmetic) -> bool {
    !matches!(
        op,
        Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply | Arithmetic::Divide
    )
}

impl Checker<'_> {
    #[inline]
    fn common_kind(&self, left: Type, right: Type) -> Option<ScalarKind> {
        let (a, b) = (left.scalar()?, right.scalar()?);
        if a == b || self.kind_converts(b, a) {
            Some(a)
        } else {
            self.kind_converts(a, b).then_some(b)
        }
    }

    #[inline]
    fn plan(&self, op: BinaryOp, left: Type, right: Type) -> Option<Plan> {
        let boolean = |common| Some(Plan { common, result: Type::BOOL });
        match op {
            BinaryOp::Arithmetic(op)
                if matches!(left, Type::Reference(_)) || matches!(right, Type::Reference(_)) =>
            {
                self.pointer_plan(op, left, right)
            }
            _ if self.module.types.is_cooperative_matrix(left)
                || self.module.types.is_cooperative_matrix(right) =>
            {
                self.cooperative_plan(op, left, right)
            }
            BinaryOp::Arithmetic(Arithmetic::ShiftLeft | Arithmetic::ShiftRight) => {
                let is_integer = left.scalar()?.is_integer() && right.scalar()?.is_integer();
                (is_integer
                    && (right.width() == Some(1) || right.with_scalar(left.scalar()?) == left))
                    .then_some(Plan { common: None, result: left })
            }
            BinaryOp::Arithmetic(op) => {
                let kind = self.common_kind(left, right).filter(|&kind| {
                    if is_on_integers(op) { kind.is_integer() } else { kind != ScalarKind::Bool }
                })?;
                Some(Plan {
                    common: Some(kind),
                    result: shape(op, left.with_scalar(kind), right.with_scalar(kind))?,
                })
            }
            BinaryOp::Compare(Comparison::Equal | Comparison::NotEqual) => {
                match self.common_kind(left, right) {
                    Some(kind) if left.with_scalar(kind) == right.with_scalar(kind) => {
                        boolean(Some(kind))
                    }
                    None if left == right && matches!(left, Type::Array(_) | Type::Struct(_)) => {
                        boolean(None)
                    }
                    _ => None,
                }
            }
            BinaryOp::Compare(_) => match (left, right, self.common_kind(left, right)?) {
                (Type::Scalar(_), Type::Scalar(_), kind) if kind != ScalarKind::Bool => {
                    boolean(Some(kind))
                }
                _ => None,
            },
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => {
                boolean(None).filter(|_| left == Type::BOOL && right == Type::BOOL)
            }
        }
    }

    /// Cooperative matrices work element by element, and take a scalar only as a factor.
    fn cooperative_plan(&self, op: BinaryOp, left: Type, right: Type) -> Option<Plan> {
        let BinaryOp::Arithmetic(op) = op else { return None };
        let (matrix, other) =
            if matches!(left, Type::Shaped(..)) { (left, right) } else { (right, left) };
        let is_fit = match other {
            Type::Scalar(kind) => {
                op == Arithmetic::Multiply && self.kind_converts(kind, matrix.scalar()?)
            }
            _ => other == matrix && !is_on_integers(op),
        };
        is_fit.then_some(Plan { common: matrix.scalar(), result: matrix })
    }

    fn pointer_plan(&self, op: Arithmetic, left: Type, right: Type) -> Option<Plan> {
        let is_count = |ty| matches!(ty, Type::Scalar(kind) if kind.is_integer());
        let result = match op {
            Arithmetic::Add | Arithmetic::Subtract if is_count(right) => left,
            Arithmetic::Add if is_count(left) => right,
            Arithmetic::Subtract if left == right => Type::Scalar(ScalarKind::I64),
            _ => return None,
        };
        let are_addresses = !self.is_buffer_type(left) && !self.is_buffer_type(right);
        (are_addresses && self.allows(&POINTER_ARITHMETIC)).then_some(Plan { common: None, result })
    }

    /// Plans `left op right`, or reports why it can't be. `suffix` completes the operator's spelling.
    #[inline]
    fn checked_plan(
        &mut self,
        op: BinaryOp,
        suffix: &str,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) -> Option<Plan> {
        let Some(plan) = self.plan(op, self.ty(left), self.ty(right)) else {
            self.wrong_operands(op, suffix, left, right, span);
            return None;
        };
        match (op, plan.common) {
            (_, Some(ScalarKind::F32)) => {}
            (BinaryOp::Compare(_), None) => {
                return self.check_whole_value(left, "a comparison", span).then_some(plan);
            }
            (BinaryOp::Arithmetic(arithmetic), _)
                if is_on_integers(arithmetic) && !self.allows(&feature::V130) =>
            {
                self.require(
                    &feature::V130,
                    span,
                    &format!("the operator `{}{suffix}`", op.text()),
                );
            }
            (_, common) => {
                self.check_arithmetic_exists(common.map_or(self.ty(left), Type::Scalar), span)
            }
        }
        Some(plan)
    }

    /// The storage extensions give 8- and 16-bit types that can only be loaded, stored and converted.
    #[inline]
    fn check_arithmetic_exists(&mut self, ty: Type, span: Span) {
        if let Some(kind) = ty.scalar().filter(|kind| kind.bits() < 32) {
            self.require(
                feature::arithmetic(kind),
                span,
                &format!("arithmetic on `{}`", self.type_name(ty)),
            );
        }
    }

    #[cold]
    fn wrong_operands(
        &mut self,
        op: BinaryOp,
        suffix: &str,
        left: ExprId,
        right: ExprId,
        span: Span,
    ) {
        let (a, b) = (self.ty(left), self.ty(right));
        if a.is_error() || b.is_error() {
            return;
        }
        let (first, second) = (self.type_name(a), self.type_name(b));
        let message = format!("`{}{suffix}` cannot take `{first}` and `{second}`", op.text());
        let diagnostic = codes::OPERAND_TYPES
            .at(span, message)
            .label(self.span(left), format!("`{first}`"))
            .label(self.span(right), format!("`{second}`"));
        let like = |ty: Type, other: Type| other.scalar().map_or(ty, |kind| ty.with_scalar(kind));
        let for_right = self.plan(op, a, like(b, a)).map(|_| (right, like(b, a)));
        let for_left =
            self.plan(op, like(a, b), b).filter(|_| suffix.is_empty()).map(|_| (left, like(a, b)));
        let mut options: Vec<_> = for_right.into_iter().chain(for_left).collect();
        options.sort_by_key(|&(_, to)| !to.scalar().is_some_and(ScalarKind::is_float));
        self.add(match op {
            BinaryOp::Arithmetic(Arithmetic::Remainder)
                if a.scalar().is_some_and(ScalarKind::is_float) =>
            {
                diagnostic.note("for floats, write `mod(x, y)`")
            }
            BinaryOp::Compare(it)
                if matches!(a, Type::Vector(..))
                    && !matches!(it, Comparison::Equal | Comparison::NotEqual) =>
            {
                diagnostic.note("vectors are compared with `lessThan` and its like")
            }
            _ => self.with_conversion_hint(diagnostic, &options),
        });
    }

    /// Whether `operation` may take the struct, array or opaque value `expr` as a whole.
    pub(super) fn check_whole_value(&mut self, expr: ExprId, operation: &str, span: Span) -> bool {
        let ty = self.ty(expr);
        let holds = self.module.types.holds(ty);
        let diagnostic = if holds.contains(Holds::OPAQUE) && !self.module.types.is_intrinsic(ty) {
            codes::OPAQUE_MISUSE.at(
                span,
                format!("{operation} cannot take `{}`, which is opaque", self.type_name(ty)),
            )
        } else if self.module.types.block(ty).is_some() {
            codes::OPERAND_TYPES.at(span, format!("{operation} cannot take a whole block"))
        } else if self.module.types.dimensions(ty).any(|array| array.size.count().is_none()) {
            codes::UNSIZED_ARRAY
                .at(span, format!("{operation} cannot take an array whose size is not known"))
        } else {
            let has_array = if self.language.is_es() {
                holds.contains(Holds::ARRAY)
            } else {
                matches!(ty, Type::Array(_))
            };
            return !has_array
                || self.require(&feature::V120, span, &format!("{operation} with whole arrays"));
        };
        self.add(diagnostic);
        false
    }

    #[inline]
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        mut left: ExprId,
        mut right: ExprId,
        span: Span,
    ) -> ExprId {
        let Some(plan) = self.checked_plan(op, "", left, right, span) else {
            return self.error(span);
        };
        if let Some(kind) = plan.common {
            (left, right) = (
                self.converted(left, Type::Scalar(kind)),
                self.converted(right, Type::Scalar(kind)),
            );
        }
        let expr = self.push(ExprKind::Binary { op, left, right }, plan.result, span);
        if self.known(left).is_some() && self.known(right).is_some() {
            self.fold_binary(expr, op, left, right)
        } else {
            expr
        }
    }

    fn fold_binary(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let types = (self.ty(left), self.ty(right));
        let is_lanewise = matches!(op, BinaryOp::Arithmetic(_)) || types.0.width() == Some(1);
        let is_specializable = is_lanewise && types.0.scalar().is_some_and(|kind| !kind.is_float());
        let mut is_defined = true;
        let folded = self.fold(expr, &[left, right], is_specializable, |values, result| {
            is_defined = evaluate::binary(op, (values[0], types.0), (values[1], types.1), result);
        });
        if !is_defined && self.module.value_of(folded).is_some() {
            let is_division =
                matches!(op, BinaryOp::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder));
            let what =
                if is_division { "divides by zero" } else { "shifts by more than the width" };
            self.add(
                codes::UNDEFINED_RESULT
                    .at(self.span(expr), format!("this {what}, so its value is undefined")),
            );
        }
        folded
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: ast::ExprId, span: Span) -> ExprId {
        let operand = self.value(operand);
        let ty = self.ty(operand);
        let is_number = ty.scalar().is_some_and(|kind| kind != ScalarKind::Bool);
        let (text, wanted, is_fit) = match op {
            UnaryOp::Plus => ("+", "numbers", is_number),
            UnaryOp::Negate => ("-", "numbers", is_number),
            UnaryOp::Not => ("!", "one `bool`", ty == Type::BOOL),
            UnaryOp::Complement => {
                ("~", "integers", ty.scalar().is_some_and(ScalarKind::is_integer))
            }
        };
        if !is_fit {
            return self.wrong_operand(text, wanted, ty, span);
        } else if op == UnaryOp::Complement {
            self.require(&feature::V130, span, "the operator `~`");
        }
        self.check_arithmetic_exists(ty, span);
        let expr = self.push(ExprKind::Unary { op, operand }, ty, span);
        self.fold(
            expr,
            &[operand],
            !ty.scalar().is_some_and(ScalarKind::is_float),
            |values, result| {
                result.extend(values[0].iter().map(|&it| match op {
                    UnaryOp::Plus => it,
                    UnaryOp::Negate => it.negate(),
                    UnaryOp::Not | UnaryOp::Complement => it.complement(),
                }));
            },
        )
    }

    #[cold]
    fn wrong_operand(&mut self, operator: &str, wanted: &str, ty: Type, span: Span) -> ExprId {
        if ty.is_error() {
            return self.error(span);
        }
        self.fail(
            codes::OPERAND_TYPES.at(
                span,
                format!("`{operator}` takes {wanted}, and this is `{}`", self.type_name(ty)),
            ),
        )
    }

    pub(super) fn step(&mut self, step: Step, target: ast::ExprId, span: Span) -> ExprId {
        let target = self.value(target);
        let ty = self.ty(target);
        if ty.scalar().is_none_or(|kind| kind == ScalarKind::Bool) {
            return self.wrong_operand(
                if step.op == Arithmetic::Add { "++" } else { "--" },
                "numbers",
                ty,
                span,
            );
        }
        self.check_arithmetic_exists(ty, span);
        self.check_write(target);
        self.push(ExprKind::Step { step, target }, ty, span)
    }

    pub(super) fn assign(
        &mut self,
        op: Option<Arithmetic>,
        target: ast::ExprId,
        value: ast::ExprId,
        span: Span,
    ) -> ExprId {
        let (target, mut value) = (self.expr(target), self.value(value));
        let ty = self.ty(target);
        if !self.check_write(target) {
            return self.error(span);
        }
        if let Some(op) = op.map(BinaryOp::Arithmetic) {
            self.check_read_in_passing(target);
            let Some(plan) = self.checked_plan(op, "=", target, value, span) else {
                return self.error(span);
            };
            if plan.result != ty {
                let message = format!(
                    "the target is `{}`, and `{}` gives `{}`",
                    self.type_name(ty),
                    op.text(),
                    self.type_name(plan.result)
                );
                return self.fail(codes::ASSIGNMENT_TYPE.at(span, message));
            } else if plan.common.is_some() {
                value = self.converted(value, ty);
            }
        } else if ty.scalar().is_none() && !self.check_whole_value(target, "an assignment", span) {
            return self.error(span);
        } else if self.ty(value) != ty {
            if let Some(diagnostic) = self.lane_count_mismatch(target, value) {
                return self.fail(diagnostic);
            }
            value = self.coerce(value, ty, &codes::ASSIGNMENT_TYPE, |_| "the target".into());
        }
        self.push(ExprKind::Assign { op, target, value }, ty, span)
    }
}

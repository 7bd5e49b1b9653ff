//! Giving constant expressions their values.

use smallvec::SmallVec;
use swizzle_core::{Number, ScalarKind, Span};

use super::Checker;
use crate::evaluate::Values;
use crate::{BinaryOp, ConstantId, Expr, ExprId, ExprKind, Type, UnaryOp, VariableId, ast, codes};

/// The scalars that the constants of one shader may have together.
const MOST_SCALARS: usize = 16_000_000;

/// A longer expression is taken to be like no other.
const MOST_STEPS: usize = 64;

/// One node of a specialized expression, as far as it decides the value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Number(Number),
    Variable(VariableId),
    Binary(BinaryOp),
    Conversion(Type),
    /// Anything else is like only itself.
    Other(ExprId),
}

impl Checker<'_> {
    /// The first specialized expression that was spelled like `expr`.
    pub(super) fn first_alike(&mut self, expr: ExprId) -> ExprId {
        let module = &self.module;
        let step = |part: ExprId| match (module[part].kind, module.value_of(part)) {
            (_, Some(&[number])) => Some(Step::Number(number)),
            (ExprKind::Specialized { .. }, _) => None,
            (ExprKind::Variable(variable), _) => Some(Step::Variable(variable)),
            (ExprKind::Binary { op, .. }, _) => Some(Step::Binary(op)),
            (ExprKind::Convert(_), _) => Some(Step::Conversion(module[part].ty)),
            (ExprKind::Construct(parts), _) if module[parts].len() == 1 => {
                Some(Step::Conversion(module[part].ty))
            }
            _ => Some(Step::Other(part)),
        };
        let steps: Vec<_> = module.parts(expr).filter_map(step).take(MOST_STEPS).collect();
        if steps.len() == MOST_STEPS {
            return expr;
        }
        *self.unit.specialized_sizes.entry(steps).or_insert(expr)
    }

    /// Checks `id`, which has to be a constant that fits a `uint`. `what` names it for the error.
    pub(super) fn unsigned_constant(&mut self, id: ast::ExprId, what: &str) -> Option<u32> {
        let value = self.value(id);
        let number = self.integer(value).and_then(|it| u32::try_from(it).ok());
        if number.is_none() && !self.ty(value).is_error() {
            let message = format!("{what} must be a constant integer that is not negative");
            self.add(codes::CONSTANT_REQUIRED.at(self.span(value), message));
        }
        number
    }

    /// The value of `expr`, and whether that is only the default of a specialized one.
    #[inline]
    pub(super) fn known(&self, expr: ExprId) -> Option<(ConstantId, bool)> {
        match self.module[expr].kind {
            ExprKind::Constant { value, .. } => Some((value, false)),
            ExprKind::Specialized { default, .. } => Some((default, true)),
            _ => None,
        }
    }

    /// The value of a constant integer scalar that no specialization can change.
    pub(super) fn integer(&self, expr: ExprId) -> Option<i128> {
        match (self.module.value_of(expr)?, self.ty(expr)) {
            ([number], Type::Scalar(kind)) if kind.is_integer() => Some(number.to_integer()),
            _ => None,
        }
    }

    pub(super) fn constant(&mut self, numbers: &[Number], ty: Type, span: Span) -> ExprId {
        let value = self.store(numbers);
        self.push(ExprKind::Constant { value, source: None }, ty, span)
    }

    pub(super) fn store(&mut self, numbers: &[Number]) -> ConstantId {
        let first = ConstantId::new(self.module.numbers.len());
        for &number in numbers {
            self.module.numbers.push(number);
        }
        first
    }

    /// Wraps `source` with its value.
    #[inline]
    pub(super) fn folded_to(
        &mut self,
        source: ExprId,
        value: ConstantId,
        is_specialized: bool,
    ) -> ExprId {
        let Expr { ty, span, .. } = self.module[source];
        let kind = if is_specialized {
            ExprKind::Specialized { default: value, source }
        } else {
            ExprKind::Constant { value, source: Some(source) }
        };
        self.push(kind, ty, span)
    }

    /// If all `operands` are constant, wraps `expr` with the value that `evaluate` gives for
    /// theirs. `evaluate` may give nothing. `is_specializable` says whether SPIR-V can carry out
    /// `expr` on specialization constants; if not, it is left for run time.
    #[inline]
    pub(super) fn fold(
        &mut self,
        expr: ExprId,
        operands: &[ExprId],
        is_specializable: bool,
        evaluate: impl FnOnce(&[&[Number]], &mut Values),
    ) -> ExprId {
        if operands.iter().all(|&operand| self.known(operand).is_some()) {
            self.fold_known(expr, operands, is_specializable, evaluate)
        } else {
            expr
        }
    }

    fn fold_known(
        &mut self,
        expr: ExprId,
        operands: &[ExprId],
        is_specializable: bool,
        evaluate: impl FnOnce(&[&[Number]], &mut Values),
    ) -> ExprId {
        let is_specialized = operands.iter().any(|&it| matches!(self.known(it), Some((_, true))));
        let wanted = self.module.types.components(self.ty(expr)) as usize;
        if is_specialized && !is_specializable {
            return expr;
        } else if self.module.numbers.len() + wanted > MOST_SCALARS {
            self.report.stop(
                self.span(expr),
                format!("constants have more than {} million scalars", MOST_SCALARS / 1_000_000),
            );
            return expr;
        }
        let mut result = Values::new();
        let is_wide = self.language.follows_tool && self.ty(expr).scalar() == Some(ScalarKind::F64);
        let exact: SmallVec<[_; 4]> =
            operands.iter().take_while(|_| is_wide).map(|&it| self.exact_literal(it)).collect();
        let values =
            operands.iter().enumerate().filter_map(|(position, &it)| match exact.get(position) {
                Some(Some(number)) => Some(std::slice::from_ref(number)),
                _ => Some(self.module.constant(self.known(it)?.0, self.ty(it))),
            });
        evaluate(&values.collect::<SmallVec<[_; 4]>>(), &mut result);
        if result.len() != wanted {
            return expr;
        }
        let value = self.store(&result);
        self.folded_to(expr, value, is_specialized)
    }

    /// glslang makes a `double` of all the digits of a `float` literal, and shaders rely on that.
    fn exact_literal(&self, expr: ExprId) -> Option<Number> {
        let ExprKind::Constant { value, source } = self.module[expr].kind else { return None };
        match source.map(|it| self.module[it].kind) {
            None => self.unit.exact_literals.get(&value).copied(),
            Some(ExprKind::Unary { op: UnaryOp::Negate, operand }) => {
                let negated = -self.exact_literal(operand)?.to_f64();
                Some(Number::from_bits(ScalarKind::F64, negated.to_bits()))
            }
            Some(_) => None,
        }
    }

    /// If `whole` is constant, wraps `part` with the scalars of `whole` from `offset` on.
    #[inline]
    pub(super) fn fold_part(
        &mut self,
        part: ExprId,
        whole: ExprId,
        offset: impl FnOnce(&Self) -> usize,
    ) -> ExprId {
        match self.known(whole) {
            Some((value, is_specialized)) => {
                self.folded_to(part, ConstantId::new(value.index() + offset(self)), is_specialized)
            }
            None => part,
        }
    }
}

//! Expressions: the walk over them, names, literals, `?:` and the comma.

use smallvec::SmallVec;
use swizzle_core::{Number, ScalarKind, Span, Symbol};

use super::Checker;
use super::scope::Meaning;
use crate::ast::{self, ExprKind as Syntax, Name};
use crate::{
    ExprId, ExprKind, Extension, Flags, Gate, Holds, LayoutKey, Storage, Type, Usage, VariableId,
    codes, literal,
};

const STRINGS: Gate = Gate::with(&[
    Extension::EXT_debug_printf,
    Extension::EXT_spirv_intrinsics,
    Extension::EXT_abort,
]);
const FUNCTION_ARGUMENTS: Gate = Gate::with(&[
    Extension::NV_cooperative_matrix2,
    Extension::EXT_cooperative_matrix_maintenance1,
]);

/// Reads up to `most` further digits of an escape whose value so far is `number`.
fn numbered_character(
    text: &mut std::str::Chars,
    mut number: u32,
    radix: u32,
    most: usize,
) -> char {
    for _ in 0..most {
        let Some(digit) = text.clone().next().and_then(|it| it.to_digit(radix)) else { break };
        number = number.saturating_mul(radix).saturating_add(digit);
        text.next();
    }
    char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Checker<'_> {
    /// Checks an expression whose value is used.
    #[inline]
    pub(super) fn value(&mut self, id: ast::ExprId) -> ExprId {
        let expr = self.expr(id);
        self.check_read(expr);
        expr
    }

    /// Checks an expression that may be a place to write to.
    #[inline]
    pub(super) fn expr(&mut self, id: ast::ExprId) -> ExprId {
        let node = &self.ast.expressions[id];
        match node.kind {
            Syntax::Name(symbol) => self.named(Name { symbol, span: node.span }),
            Syntax::Number(text) => self.number(text, node.span),
            _ => self.chain(id),
        }
    }

    /// Left operands are followed by a loop, since a chain of them may have any length.
    fn chain(&mut self, mut id: ast::ExprId) -> ExprId {
        let outer = self.unit.spine.len();
        while let Syntax::Binary(_, left, _)
        | Syntax::Sequence(left, _)
        | Syntax::Index(left, _)
        | Syntax::Field(left, _) = self.ast.expressions[id].kind
        {
            self.unit.spine.push(id);
            id = left;
        }
        let mut left = self.operand(id);
        while self.unit.spine.len() > outer
            && let Some(id) = self.unit.spine.pop()
        {
            let ast::Expr { kind, span } = self.ast.expressions[id];
            left = match kind {
                Syntax::Binary(op, _, right) => {
                    self.check_read(left);
                    let right = self.value(right);
                    self.binary(op, left, right, span)
                }
                Syntax::Sequence(_, right) => self.sequence(left, right, span),
                Syntax::Index(_, index) => self.index(left, index, span),
                Syntax::Field(_, name) => self.field(left, name, span),
                _ => unreachable!("only these are on the spine"),
            };
            if self.language.has_relaxed_rules {
                left = self.or_opaque_value(left);
            }
        }
        left
    }

    #[inline]
    fn operand(&mut self, id: ast::ExprId) -> ExprId {
        let ast::Expr { kind, span } = self.ast.expressions[id];
        match kind {
            Syntax::Name(symbol) => self.named(Name { symbol, span }),
            Syntax::Number(text) => self.number(text, span),
            Syntax::Call(callee, arguments) => self.call(callee, arguments, span),
            Syntax::Assign(op, target, value) => self.assign(op, target, value, span),
            _ => self.rare_operand(id),
        }
    }

    fn rare_operand(&mut self, id: ast::ExprId) -> ExprId {
        let ast::Expr { kind, span } = self.ast.expressions[id];
        match kind {
            Syntax::Bool(value) => self.constant(&[Number::bool(value)], Type::BOOL, span),
            Syntax::Unary(op, operand) => self.unary(op, operand, span),
            Syntax::Step(step, target) => self.step(step, target, span),
            Syntax::Conditional(..) => self.conditional_chain(id),
            Syntax::String(quoted) => self.string(quoted, span),
            Syntax::NonUniform(operand) => {
                let operand = self.value(operand);
                self.push(ExprKind::NonUniform(operand), self.ty(operand), span)
            }
            Syntax::Type(ty) => self.type_as_value(ty, span),
            Syntax::TypeWithArguments(_) => match self.constructed_type(id) {
                Some(ty) if !ty.is_error() => self.type_as_value(ty, span),
                _ => self.error(span),
            },
            Syntax::Broken(inner) => {
                self.muted_if(true, |this| this.expr(inner));
                self.error(span)
            }
            _ => self.error(span),
        }
    }

    #[cold]
    fn type_as_value(&mut self, ty: Type, span: Span) -> ExprId {
        let name = self.type_name(ty);
        self.fail(
            codes::NOT_A_VALUE
                .at(span, format!("`{name}` is a type, not a value"))
                .note(format!("to make one, write `{name}(…)`")),
        )
    }

    /// Checks an argument of a call, which alone may be the name of a function.
    #[inline]
    pub(super) fn argument(&mut self, id: ast::ExprId) -> ExprId {
        if let ast::Expr { kind: Syntax::Name(symbol), span } = self.ast.expressions[id]
            && let Some(meaning @ Meaning::Function(function)) = self.unit.scopes.lookup(symbol)
            && self.allows(&FUNCTION_ARGUMENTS)
        {
            self.note_meaning(span, meaning);
            self.note_call(function, span);
            return self.push(ExprKind::Function(function), Type::Function, span);
        }
        self.expr(id)
    }

    #[inline]
    fn named(&mut self, name: Name) -> ExprId {
        match self.unit.scopes.lookup(name.symbol) {
            Some(Meaning::Variable(variable)) if !self.options.index => {
                self.variable(variable, name.span)
            }
            meaning => self.rare_named(name, meaning),
        }
    }

    fn rare_named(&mut self, name: Name, mut meaning: Option<Meaning>) -> ExprId {
        if self.has_separate_function_names() && matches!(meaning, Some(Meaning::Function(_))) {
            let mut meanings = self.unit.scopes.bindings_of(name.symbol).map(|it| it.meaning);
            meaning = meanings.find(|it| matches!(it, Meaning::Variable(_))).or(meaning);
        }
        let Some(meaning) = meaning.or_else(|| self.builtin_variable(name)) else {
            self.undeclared(name, "variable");
            return self.error(name.span);
        };
        self.note_meaning(name.span, meaning);
        let what = match meaning {
            Meaning::Variable(variable) => return self.variable(variable, name.span),
            Meaning::Member(block, index) => {
                let base = self.variable(block, name.span);
                return self.member(base, index, name.span);
            }
            Meaning::Type(ty) => return self.type_as_value(ty, name.span),
            Meaning::Function(_) => "a function",
            Meaning::Block(_) => "the name of a block's interface",
        };
        self.fail(
            codes::NOT_A_VALUE
                .at(name.span, format!("`{}` is {what}, not a value", self.name(name.symbol))),
        )
    }

    #[inline]
    pub(super) fn variable(&mut self, id: VariableId, span: Span) -> ExprId {
        let variable = &mut self.module.variables[id];
        variable.usage |= Usage::NAMED;
        let (ty, storage, initializer) = (variable.ty, variable.storage, variable.initializer);
        let is_late =
            storage == Storage::Private && variable.qualifiers.flags.contains(Flags::CONST);
        self.unit.late_constants += usize::from(is_late);
        let expr = self.push(ExprKind::Variable(id), ty, span);
        if storage != Storage::Const {
            return expr;
        }
        let Some((value, is_derived)) = initializer.and_then(|it| self.known(it)) else {
            return self.error(span);
        };
        let is_specialized =
            is_derived || self.module[id].qualifiers.layout.has(LayoutKey::ConstantId);
        self.unit.late_constants += usize::from(is_specialized);
        self.folded_to(expr, value, is_specialized)
    }

    #[inline]
    fn number(&mut self, text: Symbol, span: Span) -> ExprId {
        match self.unit.literals.get(text.index()) {
            Some(&Some((value, ty))) => {
                self.push(ExprKind::Constant { value, source: None }, ty, span)
            }
            _ => self.new_number(text, span),
        }
    }

    fn new_number(&mut self, symbol: Symbol, span: Span) -> ExprId {
        self.check_token_length(symbol, span);
        let text = self.name(symbol);
        let literal = match literal::parse(text) {
            Ok(literal) => literal,
            Err(problem) => {
                return self.fail(
                    codes::BAD_NUMBER.at(span, format!("`{text}` is not a number: {problem}")),
                );
            }
        };
        let ty = Type::Scalar(literal.value.kind());
        let exact = (ty == Type::FLOAT && self.language.follows_tool)
            .then(|| text.trim_end_matches(['f', 'F']).parse::<f64>());
        let value = self.module.numbers.push(literal.value);
        if let Some(Ok(exact)) = exact {
            self.unit
                .exact_literals
                .insert(value, Number::from_bits(ScalarKind::F64, exact.to_bits()));
        }
        if !self.allows(literal.gate) {
            self.add(literal.gate.refuse(
                &self.language,
                span,
                &format!("the suffix in `{}`", self.name(symbol)),
            ));
        } else if literal.overflows {
            // Before 1.30 an integer's range was the driver's business.
            let code = if self.language.at_least(130, 300) {
                &codes::BAD_NUMBER
            } else {
                &codes::UNDEFINED_RESULT
            };
            self.add(code.at(
                span,
                format!("`{}` does not fit in `{}`", self.name(symbol), self.type_name(ty)),
            ));
        } else {
            let literals = &mut self.unit.literals;
            literals.resize(literals.len().max(symbol.index() + 1), None);
            literals[symbol.index()] = Some((value, ty));
        }
        self.push(ExprKind::Constant { value, source: None }, ty, span)
    }

    fn string(&mut self, quoted: Symbol, span: Span) -> ExprId {
        if !self.require(&STRINGS, span, "strings") {
            return self.error(span);
        }
        let quoted = self.name(quoted);
        let mut characters = quoted[1..quoted.len() - 1].chars();
        let unescaped = std::iter::from_fn(|| match characters.next()? {
            '\\' => characters.next().map(|escape| match escape {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'a' => '\x07',
                'b' => '\x08',
                'f' => '\x0c',
                'v' => '\x0b',
                'x' => numbered_character(&mut characters, 0, 16, usize::MAX),
                digit @ '0'..='7' => {
                    numbered_character(&mut characters, digit as u32 - '0' as u32, 8, 2)
                }
                other => other,
            }),
            plain => Some(plain),
        });
        let text = unescaped.collect::<String>();
        let text = self.names.intern(&text);
        self.push(ExprKind::String(text), Type::String, span)
    }

    /// Checks the condition of `construct`, which must be one `bool`.
    pub(super) fn condition(&mut self, id: ast::ExprId, construct: &str) -> ExprId {
        let condition = self.value(id);
        self.expect_bool(condition, construct)
    }

    pub(super) fn expect_bool(&mut self, condition: ExprId, construct: &str) -> ExprId {
        let ty = self.ty(condition);
        if ty == Type::BOOL || ty.is_error() {
            return condition;
        }
        let message = format!(
            "the condition of {construct} must be a `bool`, and this is `{}`",
            self.type_name(ty)
        );
        let diagnostic = codes::CONDITION_TYPE.at(self.span(condition), message);
        self.fail(match ty {
            Type::Vector(ScalarKind::Bool, _) => {
                diagnostic.note("`any(…)` and `all(…)` make one `bool` of a vector")
            }
            Type::Scalar(_) => diagnostic.note("compare it with zero"),
            _ => diagnostic,
        })
    }

    fn conditional_chain(&mut self, mut id: ast::ExprId) -> ExprId {
        let mut arms = SmallVec::<[_; 2]>::new();
        while let ast::Expr { kind: Syntax::Conditional(condition, then, otherwise), span } =
            self.ast.expressions[id]
        {
            arms.push((self.condition(condition, "`?:`"), self.value(then), span));
            id = otherwise;
        }
        let last = self.value(id);
        arms.into_iter().rfold(last, |otherwise, (condition, then, span)| {
            self.conditional(condition, then, otherwise, span)
        })
    }

    fn conditional(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
        span: Span,
    ) -> ExprId {
        if [condition, then, otherwise].iter().any(|&it| self.ty(it).is_error()) {
            return self.error(span);
        }
        let (first, second) = (self.ty(then), self.ty(otherwise));
        let Some(ty) = [first, second]
            .into_iter()
            .find(|&ty| self.converts(first, ty) && self.converts(second, ty))
        else {
            let message = format!(
                "the two results of `?:` differ: `{}` and `{}`",
                self.type_name(first),
                self.type_name(second)
            );
            return self.fail(self.with_conversion_hint(
                codes::OPERAND_TYPES.at(span, message),
                &[(then, second), (otherwise, first)],
            ));
        };
        if ty.scalar().is_none() && !self.check_whole_value(then, "`?:`", span) {
            return self.error(span);
        }
        if self.language.target.is_webgl()
            && matches!(ty, Type::Array(_) | Type::Struct(_) | Type::Void)
        {
            return self.fail(
                codes::WEBGL_RESTRICTION.at(
                    span,
                    format!("WebGL does not allow `?:` to give `{}`", self.type_name(ty)),
                ),
            );
        }
        let arms = [self.converted(then, ty), self.converted(otherwise, ty)];
        let list = self.module.expression_lists.push(&arms);
        let expr = self.push(ExprKind::Conditional { condition, arms: list }, ty, span);
        self.fold(expr, &[condition, arms[0], arms[1]], ty.width().is_some(), |values, result| {
            result.extend_from_slice(if values[0][0].to_bool() { values[1] } else { values[2] });
        })
    }

    fn sequence(&mut self, left: ExprId, right: ast::ExprId, span: Span) -> ExprId {
        let right = self.value(right);
        let is_odd = |ty| ty == Type::Void || self.module.types.holds(ty).contains(Holds::ARRAY);
        if self.language.target.is_webgl()
            && self.language.at_least(0, 300)
            && (is_odd(self.ty(left)) || is_odd(self.ty(right)))
        {
            self.add(
                codes::WEBGL_RESTRICTION
                    .at(span, "WebGL 2 does not allow `,` on `void` or on arrays"),
            );
        }
        let expr = self.push(ExprKind::Sequence { left, right }, self.ty(right), span);
        // Later versions took the comma out of constant expressions.
        if self.language.at_least(120, 300) {
            return expr;
        }
        self.fold(expr, &[left, right], false, |values, result| result.extend_from_slice(values[1]))
    }
}

//! Expressions, by precedence climbing. Chains are read by loops, so they may be of any length.

use smallvec::SmallVec;
use swizzle_core::{Arithmetic, List, Span};

use super::Parser;
use crate::ast::{Expr, ExprId, ExprKind};
use crate::keyword::{Keyword, flag};
use crate::token::{Punct, TokenKind};
use crate::{BinaryOp, Comparison, Flags, IntrinsicKind, Step, UnaryOp};

/// The operator that `token` is, and how tightly it binds.
#[inline]
pub fn binary_operator(token: TokenKind) -> Option<(BinaryOp, u8)> {
    use BinaryOp::{Arithmetic as Math, Compare};
    let TokenKind::Punct(punct) = token else { return None };
    Some(match punct {
        Punct::Or => (BinaryOp::Or, 1),
        Punct::Xor => (BinaryOp::Xor, 2),
        Punct::And => (BinaryOp::And, 3),
        Punct::Bar => (Math(Arithmetic::Or), 4),
        Punct::Caret => (Math(Arithmetic::Xor), 5),
        Punct::Ampersand => (Math(Arithmetic::And), 6),
        Punct::Equal => (Compare(Comparison::Equal), 7),
        Punct::NotEqual => (Compare(Comparison::NotEqual), 7),
        Punct::Less => (Compare(Comparison::Less), 8),
        Punct::LessEqual => (Compare(Comparison::LessEqual), 8),
        Punct::Greater => (Compare(Comparison::Greater), 8),
        Punct::GreaterEqual => (Compare(Comparison::GreaterEqual), 8),
        Punct::ShiftLeft => (Math(Arithmetic::ShiftLeft), 9),
        Punct::ShiftRight => (Math(Arithmetic::ShiftRight), 9),
        Punct::Plus => (Math(Arithmetic::Add), 10),
        Punct::Minus => (Math(Arithmetic::Subtract), 10),
        Punct::Star => (Math(Arithmetic::Multiply), 11),
        Punct::Slash => (Math(Arithmetic::Divide), 11),
        Punct::Percent => (Math(Arithmetic::Remainder), 11),
        _ => return None,
    })
}

#[inline]
fn assignment_operator(token: TokenKind) -> Option<Option<Arithmetic>> {
    let TokenKind::Punct(punct) = token else { return None };
    Some(Some(match punct {
        Punct::Assign => return Some(None),
        Punct::PlusAssign => Arithmetic::Add,
        Punct::MinusAssign => Arithmetic::Subtract,
        Punct::StarAssign => Arithmetic::Multiply,
        Punct::SlashAssign => Arithmetic::Divide,
        Punct::PercentAssign => Arithmetic::Remainder,
        Punct::AmpersandAssign => Arithmetic::And,
        Punct::BarAssign => Arithmetic::Or,
        Punct::CaretAssign => Arithmetic::Xor,
        Punct::ShiftLeftAssign => Arithmetic::ShiftLeft,
        Punct::ShiftRightAssign => Arithmetic::ShiftRight,
        _ => return None,
    }))
}

fn step(punct: Punct, postfix: bool) -> Step {
    Step {
        op: if punct == Punct::Increment { Arithmetic::Add } else { Arithmetic::Subtract },
        postfix,
    }
}

impl Parser<'_> {
    #[inline]
    pub(super) fn node(&mut self, kind: ExprKind, start: Span) -> ExprId {
        let span = self.since(start);
        self.ast.expressions.push(Expr { kind, span })
    }

    /// Wraps `expr` if the parser got lost in it.
    #[inline]
    pub(super) fn broken_if_lost(&mut self, expr: ExprId) -> ExprId {
        if self.is_lost {
            self.node(ExprKind::Broken(expr), self.ast.expressions[expr].span)
        } else {
            expr
        }
    }

    /// Reads with `read` one level deeper.
    #[inline]
    pub(super) fn nested(&mut self, read: impl FnOnce(&mut Self) -> ExprId) -> ExprId {
        self.expression_depth += 1;
        let is_within = self.is_within_nesting(self.expression_depth, "expressions");
        let expr = if is_within { read(self) } else { self.node(ExprKind::Error, self.previous) };
        self.expression_depth -= 1;
        expr
    }

    pub(super) fn expression(&mut self) -> ExprId {
        let start = self.token.span;
        let mut left = self.assignment();
        while self.eat(Punct::Comma) {
            let right = self.assignment();
            left = self.node(ExprKind::Sequence(left, right), start);
        }
        left
    }

    pub(super) fn assignment(&mut self) -> ExprId {
        let start = self.token.span;
        let left = self.binary(0);
        if self.at(Punct::Question) {
            self.conditional(left, start)
        } else {
            self.assignment_to(left, start)
        }
    }

    #[inline]
    fn assignment_to(&mut self, target: ExprId, start: Span) -> ExprId {
        let Some(op) = assignment_operator(self.token.kind).filter(|_| !self.is_lost) else {
            return target;
        };
        self.bump();
        let value = self.nested(Self::assignment);
        self.node(ExprKind::Assign(op, target, value), start)
    }

    /// Reads `? a : b ? c : d` after its first condition.
    fn conditional(&mut self, mut operand: ExprId, mut start: Span) -> ExprId {
        let mut arms = SmallVec::<[_; 2]>::new();
        while self.eat(Punct::Question) {
            arms.push((start, operand, self.nested(Self::expression)));
            self.expect(Punct::Colon);
            start = self.token.span;
            operand = self.binary(0);
        }
        let last = self.assignment_to(operand, start);
        arms.into_iter().rfold(last, |otherwise, (start, condition, then)| {
            self.node(ExprKind::Conditional(condition, then, otherwise), start)
        })
    }

    pub(super) fn binary(&mut self, least_precedence: u8) -> ExprId {
        let start = self.token.span;
        let mut left = self.unary();
        while let Some((op, precedence)) = binary_operator(self.token.kind)
            && precedence > least_precedence
            && !self.is_lost
        {
            self.bump();
            let right = self.binary(precedence);
            left = self.node(ExprKind::Binary(op, left, right), start);
        }
        left
    }

    #[inline]
    pub(super) fn unary(&mut self) -> ExprId {
        let start = self.token.span;
        let kind = match self.token.kind {
            _ if self.is_lost => return self.node(ExprKind::Error, self.previous),
            TokenKind::Word(name) => ExprKind::Name(name),
            TokenKind::Number(text) => ExprKind::Number(text),
            TokenKind::Type(ty) => ExprKind::Type(ty),
            _ => return self.prefixed(),
        };
        self.bump();
        let primary = self.ast.expressions.push(Expr { kind, span: start });
        self.postfix(primary, start)
    }

    /// Reads a unary expression that does not start with a name, a number or a type.
    fn prefixed(&mut self) -> ExprId {
        let start = self.token.span;
        let operand = |this: &mut Self| {
            this.bump();
            this.nested(Self::unary)
        };
        let next = self.token.kind;
        let kind = match next {
            TokenKind::Punct(Punct::LeftParen) if self.at_cast() => {
                let (ty, operand) = self.cast();
                ExprKind::Call(ty, operand)
            }
            TokenKind::Punct(Punct::Plus) => ExprKind::Unary(UnaryOp::Plus, operand(self)),
            TokenKind::Punct(Punct::Minus) => ExprKind::Unary(UnaryOp::Negate, operand(self)),
            TokenKind::Punct(Punct::Bang) => ExprKind::Unary(UnaryOp::Not, operand(self)),
            TokenKind::Punct(Punct::Tilde) => ExprKind::Unary(UnaryOp::Complement, operand(self)),
            TokenKind::Punct(punct @ (Punct::Increment | Punct::Decrement)) => {
                ExprKind::Step(step(punct, false), operand(self))
            }
            _ => {
                let primary = self.rare_primary();
                return self.postfix(primary, start);
            }
        };
        self.node(kind, start)
    }

    fn rare_primary(&mut self) -> ExprId {
        let start = self.token.span;
        let kind = match self.token.kind {
            TokenKind::Punct(Punct::LeftParen) => return self.parenthesized(),
            TokenKind::Keyword(Keyword::Bool(value)) => ExprKind::Bool(value),
            TokenKind::Keyword(Keyword::Template(_) | Keyword::Intrinsic(IntrinsicKind::Type)) => {
                let ty = self.type_spec();
                let ty = self.ast.types.push(ty);
                return self.node(ExprKind::TypeWithArguments(ty), start);
            }
            TokenKind::String(text) => ExprKind::String(text),
            TokenKind::Unknown => {
                self.has_unknown = true;
                ExprKind::Error
            }
            TokenKind::Keyword(keyword) if keyword == flag(Flags::NONUNIFORM) => {
                self.bump();
                let operand = self.parenthesized();
                return self.node(ExprKind::NonUniform(operand), start);
            }
            _ => {
                self.expected("an expression");
                return self.node(ExprKind::Error, self.previous);
            }
        };
        self.bump();
        self.node(kind, start)
    }

    pub(super) fn parenthesized(&mut self) -> ExprId {
        self.expect(Punct::LeftParen);
        let inner = self.nested(Self::expression);
        self.expect(Punct::RightParen);
        inner
    }

    #[inline]
    fn postfix(&mut self, mut base: ExprId, start: Span) -> ExprId {
        use Punct::{Decrement, Dot, Increment, LeftBracket, LeftParen};
        let mut calls_and_steps = 0;
        while let TokenKind::Punct(punct @ (Dot | LeftBracket | LeftParen | Increment | Decrement)) =
            self.token.kind
            && !self.is_lost
        {
            // Only members and indices make a flat chain.
            calls_and_steps += usize::from(!matches!(punct, Dot | LeftBracket));
            if !self.is_within_nesting(self.expression_depth + calls_and_steps / 2, "expressions") {
                break;
            }
            self.bump();
            let kind = self.postfix_operation(punct, base);
            base = self.node(kind, start);
        }
        base
    }

    fn postfix_operation(&mut self, punct: Punct, base: ExprId) -> ExprKind {
        match punct {
            Punct::Dot if self.token.kind == TokenKind::Unknown => {
                self.bump();
                ExprKind::Broken(base)
            }
            Punct::Dot => self
                .name("a member or a swizzle after `.`")
                .map_or(ExprKind::Broken(base), |name| ExprKind::Field(base, name)),
            Punct::LeftBracket => ExprKind::Index(base, self.bracketed(Self::expression)),
            Punct::LeftParen => ExprKind::Call(base, self.arguments()),
            _ => ExprKind::Step(step(punct, true), base),
        }
    }

    /// Reads what follows a `[`.
    pub(super) fn bracketed(&mut self, read: fn(&mut Self) -> ExprId) -> Option<ExprId> {
        let index = (!self.at(Punct::RightBracket)).then(|| self.nested(read));
        self.expect(Punct::RightBracket);
        index
    }

    fn arguments(&mut self) -> List<Expr> {
        if self.token.kind == TokenKind::Type(crate::Type::Void)
            && self.peek(1).is(Punct::RightParen)
        {
            self.bump();
        }
        let first = self.expression_stack.len();
        let mut is_due = !self.at(Punct::RightParen);
        while is_due {
            let argument = self.nested(Self::assignment);
            self.expression_stack.push(argument);
            is_due = self.eat(Punct::Comma);
        }
        if !self.eat(Punct::RightParen) {
            self.expected("`,` or `)`");
        }
        self.finish_list(first)
    }

    fn finish_list(&mut self, first: usize) -> List<Expr> {
        let list = self.ast.expression_lists.push(&self.expression_stack[first..]);
        self.expression_stack.truncate(first);
        list
    }

    pub(super) fn initializer(&mut self) -> ExprId {
        let start = self.token.span;
        if !self.eat(Punct::LeftBrace) {
            return self.assignment();
        }
        let first = self.expression_stack.len();
        let is_null = self.at(Punct::RightBrace)
            && self.preprocessor.language.extensions.has(crate::Extension::EXT_null_initializer);
        let mut is_due = !is_null;
        while is_due {
            let item = self.nested(Self::initializer);
            self.expression_stack.push(item);
            is_due = self.eat(Punct::Comma) && !self.at(Punct::RightBrace);
        }
        if !self.eat(Punct::RightBrace) {
            self.expected("`,` or `}`");
            // Left in place, the `}` would be taken for the end of the function.
            while !matches!(self.token.kind, TokenKind::End | TokenKind::Punct(Punct::Semicolon)) {
                self.skip();
            }
        }
        let list = self.finish_list(first);
        self.node(ExprKind::List(list), start)
    }
}

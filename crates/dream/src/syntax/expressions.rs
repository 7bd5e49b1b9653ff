//! Expressions. Both syntaxes share the grammar; what 1.x lacks is read and then refused.

use swizzle_core::{Arithmetic, Code, Span, limits};

use super::lexer::number;
use super::parser::Parser;
use super::token::{Keyword, Kind, unquote};
use super::tree::*;
use crate::codes::*;
use crate::types::{Scalar, Type};

impl Parser<'_> {
    fn span_of(&self, expr: ExprId) -> Span {
        self.tree.expressions[expr].span
    }

    /// Refuses, in a 1.x source, the syntax at `span`.
    pub fn only_modern(&mut self, code: &'static Code, span: Span, advice: &str) {
        if self.is_legacy() {
            let message = format!("a 1.x `Graph` has no `{}`", self.source(span));
            self.report(code.at(span, message).note(advice));
        }
    }

    pub fn expression(&mut self) -> ExprId {
        self.nested(|parser| {
            let target = parser.conditional();
            if parser.at(b'=') {
                let advice = "an assignment has to be a statement of its own";
                parser.only_modern(&DSH2204, parser.peek().span, advice);
            }
            parser.assignment_to(target)
        })
    }

    /// `target`, or the assignment to it if one follows.
    pub fn assignment_to(&mut self, target: ExprId) -> ExprId {
        let op = match self.peek().kind {
            Kind::Mark(b'=') => None,
            Kind::Compound(op) => {
                self.only_modern(&DSH2205, self.peek().span, "write it out, as in `a = a + b`");
                Some(BinaryOp::Arithmetic(op))
            }
            _ => return target,
        };
        self.advance();
        let value = self.expression();
        self.expr(ExprKind::Assign(op, target, value), self.since(self.span_of(target)))
    }

    pub fn conditional(&mut self) -> ExprId {
        let condition = self.binary(0);
        if !self.at(b'?') {
            return condition;
        }
        let mark = self.advance().span;
        self.only_modern(&DSH2200, mark, "use `if` and `else`");
        let then = self.expression();
        self.expect(b':', &DSH2159);
        let otherwise = self.expression();
        self.expr(
            ExprKind::Conditional(condition, then, otherwise),
            self.since(self.span_of(condition)),
        )
    }

    fn binary(&mut self, weakest: u8) -> ExprId {
        let start = self.peek().span;
        let mut left = self.unary();
        while let Kind::Binary(op) = self.peek().kind
            && op.precedence() > weakest
        {
            let span = self.advance().span;
            if self.is_legacy() {
                self.check_legacy_operator(op, span);
            }
            let right = self.binary(op.precedence());
            left = self.expr(ExprKind::Binary(op, left, right), self.since(start));
        }
        left
    }

    fn check_legacy_operator(&mut self, op: BinaryOp, span: Span) {
        use Arithmetic::{Add, Divide, Multiply, Remainder, Subtract};
        match (op, self.may_compare) {
            (BinaryOp::Arithmetic(Add | Subtract | Multiply | Divide), _) => {}
            (BinaryOp::Arithmetic(Remainder), _) => self.only_modern(&DSH2201, span, "use `fmod`"),
            (BinaryOp::Arithmetic(_), _) => self.only_modern(&DSH2201, span, "use a `Function`"),
            (BinaryOp::Compare(_), Some(true)) => self.may_compare = Some(false),
            (_, None) => {
                self.only_modern(&DSH2200, span, "only the condition of an `if` can compare")
            }
            (_, Some(_)) => {
                let error = DSH2210.at(span, "a 1.x condition is one comparison");
                self.report(error.note("nest one `if` in another"));
                self.may_compare = Some(true);
            }
        }
    }

    fn unary(&mut self) -> ExprId {
        let token = self.peek();
        let op = match token.kind {
            Kind::Binary(BinaryOp::Arithmetic(Arithmetic::Add)) => UnaryOp::Plus,
            Kind::Binary(BinaryOp::Arithmetic(Arithmetic::Subtract)) => UnaryOp::Minus,
            Kind::Mark(b'!') => UnaryOp::Not,
            Kind::Mark(b'~') => UnaryOp::Complement,
            Kind::Step(op) => {
                self.advance();
                let target = self.nested(Self::unary);
                return self.step(target, op, token.span, false);
            }
            Kind::Mark(b'(') if self.at_cast() => return self.cast(),
            _ => return self.postfix(),
        };
        match op {
            UnaryOp::Not => self.only_modern(&DSH2200, token.span, "swap the branches"),
            UnaryOp::Complement => self.only_modern(&DSH2201, token.span, "use a `Function`"),
            _ => {}
        }
        self.advance();
        let operand = self.nested(Self::unary);
        self.expr(ExprKind::Unary(op, operand), self.since(token.span))
    }

    fn step(
        &mut self,
        target: ExprId,
        op: Arithmetic,
        span: Span,
        gives_old_value: bool,
    ) -> ExprId {
        self.only_modern(&DSH2207, span, "write it out, as in `a = a + 1`");
        let kind = ExprKind::Step { target, op: BinaryOp::Arithmetic(op), gives_old_value };
        self.expr(kind, span.to(self.span_of(target)))
    }

    fn at_cast(&self) -> bool {
        let name = self.ahead(1);
        let starts_operand = !matches!(self.ahead(3).kind, Kind::Mark(b';' | b')' | b',' | b'.'));
        name.kind == Kind::Word
            && self.ahead(2).kind == Kind::Mark(b')')
            && starts_operand
            && matches!(
                Type::named_loosely(self.source(name.span)),
                Some(Type::Number(..) | Type::Matrix)
            )
            && self.source(name.span).starts_with(char::is_lowercase)
    }

    fn cast(&mut self) -> ExprId {
        let start = self.advance().span;
        let ty = self.take_name();
        self.advance();
        self.only_modern(&DSH2203, self.since(start), "use a constructor, as in `float3(x)`");
        let operand = self.nested(Self::unary);
        self.expr(ExprKind::Cast(ty, operand), self.since(start))
    }

    pub fn postfix(&mut self) -> ExprId {
        let start = self.peek().span;
        let mut expr = self.primary();
        for _ in 0..=limits::NESTING {
            let kind = match self.peek().kind {
                _ if self.is_lost => return expr,
                Kind::Mark(b'.') => ExprKind::Member(expr, self.member_name()),
                Kind::Mark(b'(') => ExprKind::Call(expr, self.arguments()),
                Kind::Mark(b'[') => {
                    let open = self.advance().span;
                    let index = self.expression();
                    self.expect(b']', &DSH2153);
                    self.only_modern(&DSH2202, self.since(open), "use a swizzle, such as `.x`");
                    ExprKind::Index(expr, index)
                }
                Kind::Step(op) => {
                    let span = self.advance().span;
                    expr = self.step(expr, op, span, true);
                    continue;
                }
                _ => return expr,
            };
            expr = self.expr(kind, self.since(start));
        }
        self.give_up(self.end());
        expr
    }

    pub fn member_name(&mut self) -> Name {
        let dot = self.advance().span;
        // While a line is being typed, the next line's first word is not its member.
        let starts_statement = self.peek().starts_line
            && (self.ahead(1).kind == Kind::Word || self.cursor == Some(dot.end));
        if self.peek().kind == Kind::Word && !starts_statement {
            return self.take_name();
        }
        self.expected(&DSH2161, "a name after `.`");
        self.named("", self.end())
    }

    fn arguments(&mut self) -> Box<[Argument]> {
        self.advance();
        let mut arguments: Vec<Argument> = Vec::new();
        while !self.at(b')') || !arguments.is_empty() {
            let (label, value) = (self.label(), self.expression());
            if label == Label::None
                && arguments.last().is_some_and(|last| last.label != Label::None)
            {
                let message = "an argument without a name can't follow one with a name";
                self.report(DSH2158.at(self.span_of(value), message));
            }
            arguments.push(Argument { label, value });
            if !self.eat(b',') {
                break;
            }
        }
        self.expect(b')', &DSH2152);
        arguments.into()
    }

    fn label(&mut self) -> Label {
        if let Some((index, span)) = self.pin_label() {
            return Label::Pin(index, span);
        }
        if self.ahead(1).kind != Kind::Mark(b'=') || self.word().is_empty() {
            return Label::None;
        }
        let name = self.take_name();
        self.advance();
        Label::Named(name)
    }

    /// Takes `Pin[0] =`, if that is next.
    pub fn pin_label(&mut self) -> Option<(u32, Span)> {
        let shape = [Kind::Mark(b'['), Kind::Number, Kind::Mark(b']'), Kind::Mark(b'=')];
        let fits = (1..).zip(shape).all(|(distance, kind)| self.ahead(distance).kind == kind);
        (fits && self.word().eq_ignore_ascii_case("Pin")).then_some(())?;
        let label = (
            self.source(self.ahead(2).span).parse().ok()?,
            self.peek().span.to(self.ahead(3).span),
        );
        self.position += 5;
        Some(label)
    }

    fn primary(&mut self) -> ExprId {
        let token = self.peek();
        let text = self.source(token.span);
        let kind = match token.kind {
            Kind::Word => return self.name_expression(),
            Kind::Keyword(Keyword::True) => ExprKind::Number(1.0, Scalar::Bool),
            Kind::Keyword(Keyword::False) => ExprKind::Number(0.0, Scalar::Bool),
            Kind::Number => {
                if text.contains(['x', 'X']) {
                    self.only_modern(&DSH2222, token.span, "write the number in decimal");
                }
                number(text).map_or(ExprKind::Error, |(value, kind)| ExprKind::Number(value, kind))
            }
            Kind::Text => ExprKind::Text(self.tree.names.intern(&unquote(text))),
            Kind::Mark(b'(') => {
                self.advance();
                let inner = self.expression();
                self.expect(b')', &DSH2152);
                return inner;
            }
            Kind::Mark(b'{') if !self.is_lost => {
                self.report(
                    DSH2162.at(token.span, "a `{ … }` list can only initialize a declaration"),
                );
                return self.initializer();
            }
            _ => {
                self.expected(&DSH2151, "an expression");
                return self.expr(ExprKind::Error, self.end());
            }
        };
        self.advance();
        self.expr(kind, token.span)
    }

    fn name_expression(&mut self) -> ExprId {
        let start = self.advance().span;
        let mut name = std::borrow::Cow::from(self.source(start));
        if self.eat_kind(Kind::SingleQuoted) {
            let reference = self.since(start);
            let text = self.tree.names.intern(self.source(reference));
            return self.expr(ExprKind::Text(text), reference);
        }
        while self.eat_kind(Kind::Scope) {
            let Some(member) = self.name(&DSH5260, "a name after `::`") else { break };
            name.to_mut().extend(["_", self.source(member.span)]);
        }
        let truth = ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(&name));
        let kind = match truth.filter(|_| self.is_legacy()) {
            Some(truth) => ExprKind::Number(truth as f64, Scalar::Bool),
            None => ExprKind::Name(self.tree.names.intern(&name)),
        };
        self.expr(kind, self.since(start))
    }

    /// An expression, or a list of initializers in braces.
    pub fn initializer(&mut self) -> ExprId {
        let start = self.peek().span;
        if !self.eat(b'{') {
            return self.expression();
        }
        let mut items = Vec::new();
        while !self.at(b'}') && !self.is_lost {
            if self.at(b'{') {
                self.only_modern(
                    &DSH2214,
                    self.peek().span,
                    "use a constructor for the inner list",
                );
            }
            items.push(Argument { label: Label::None, value: self.nested(Self::initializer) });
            if !self.eat(b',') {
                break;
            }
        }
        self.expect(b'}', &DSH2155);
        self.expr(ExprKind::List(items.into()), self.since(start))
    }
}

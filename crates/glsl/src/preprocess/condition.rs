//! Conditionals, and the expressions of `#if` and `#line`.

use swizzle_core::{Arithmetic, Diagnostic, Number, ScalarKind, Span, limits};

use super::Preprocessor;
use crate::parse::binary_operator;
use crate::token::{Punct, Token, TokenKind};
use crate::{BinaryOp, codes, literal};

/// An `#if` whose `#endif` has not come.
pub(super) struct Conditional {
    pub span: Span,
    was_taken: bool,
    had_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Expression,
    Defined(bool),
    Else,
}

impl Preprocessor<'_> {
    pub(super) fn open_conditional(&mut self, span: Span, test: Test) {
        self.file.conditionals.push(Conditional { span, was_taken: false, had_else: false });
        self.next_branch(span, test);
    }

    /// Handles the directive that starts a branch, and passes over branches until one is taken.
    pub(super) fn next_branch(&mut self, mut span: Span, mut test: Test) {
        while !self.takes_branch(span, test) {
            let start = self.file.lexer.offset();
            let (end, next) = self.skip_branch();
            self.record.inactive.push(Span::new(start, end.start));
            match next {
                BranchEnd::Branch(next) => (span, test) = (end, next),
                BranchEnd::Endif => return self.close_conditional(end),
                BranchEnd::File => return,
            }
        }
    }

    fn takes_branch(&mut self, span: Span, test: Test) -> bool {
        let line = self.rest_of_line();
        let Some(conditional) = self.file.conditionals.last_mut() else {
            self.report.add(codes::UNBALANCED_CONDITIONAL.at(span, "this has no `#if` before it"));
            return true;
        };
        if std::mem::replace(&mut conditional.had_else, test == Test::Else) {
            self.report.add(
                codes::UNBALANCED_CONDITIONAL.at(span, "nothing but `#endif` may follow `#else`"),
            );
        }
        let was_taken = conditional.was_taken;
        let verdict = match test {
            Test::Else => {
                self.expect_no_more(&line, "else");
                Some(true)
            }
            _ if was_taken => Some(false),
            Test::Defined(wanted) => self.macro_name(&line, span, "ifdef").map(|(name, span)| {
                self.expect_no_more(&line[1..], "ifdef");
                self.is_defined(name, span) == wanted
            }),
            Test::Expression => self.condition(&line, span),
        };
        if verdict.is_none() {
            // No branch is read, since any of them might be the wrong one.
            self.stand_in_for_unknown_text(span);
        }
        if let Some(conditional) = self.file.conditionals.last_mut() {
            conditional.was_taken |= verdict != Some(false);
        }
        !was_taken && verdict == Some(true)
    }

    pub(super) fn close_conditional(&mut self, span: Span) {
        let rest = self.rest_of_line();
        self.expect_no_more(&rest, "endif");
        match self.file.conditionals.pop() {
            Some(closed) if self.file.conditionals.is_empty() => {
                self.record.conditionals.push(closed.span.to(span))
            }
            Some(_) => {}
            None => self
                .report
                .add(codes::UNBALANCED_CONDITIONAL.at(span, "this `#endif` has no `#if`")),
        }
    }

    /// Passes over a branch, and reads the name of the directive that ends it.
    fn skip_branch(&mut self) -> (Span, BranchEnd) {
        let mut depth = 0_usize;
        loop {
            self.file.lexer.skip_to_directive();
            let hash = self.file.lexer.next(&mut self.names);
            let name = self.file.lexer.next(&mut self.names);
            let span = hash.span.to(name.span);
            match (name.word().map_or("", |word| &self.names[word]), depth) {
                _ if hash.kind == TokenKind::End => return (span, BranchEnd::File),
                _ if name.ends_line() => continue,
                ("elif", 0) => return (span, BranchEnd::Branch(Test::Expression)),
                ("else", 0) => return (span, BranchEnd::Branch(Test::Else)),
                ("endif", 0) => return (span, BranchEnd::Endif),
                ("endif", _) => depth -= 1,
                ("if" | "ifdef" | "ifndef", _) => depth += 1,
                _ => {}
            }
            self.file.lexer.skip_line();
        }
    }

    /// `None` if the condition is wrong or can't be known.
    fn condition(&mut self, line: &[Token], directive: Span) -> Option<bool> {
        let defined = self.names.intern("defined");
        let mut tokens = Vec::with_capacity(line.len());
        self.fenced(line, |this, mut token| {
            if token.word() == Some(defined) {
                this.check_defined_is_written_out(token.span);
                token.kind = this.defined_operator(token.span);
            }
            if !this.expand(&mut token) {
                tokens.push(token);
            }
        });
        let (value, rest) = self.evaluate_prefix(&tokens, directive)?;
        self.expect_no_more(rest, "if");
        Some(value != 0)
    }

    /// C leaves open what a `defined` that comes out of a macro means. Drivers take it; browsers don't.
    fn check_defined_is_written_out(&mut self, span: Span) {
        // One that is passed as an argument keeps its own span, and browsers read it first.
        if self.language.target.is_webgl()
            && self.expansion_depth > 0
            && self.sources.text(span) != "defined"
        {
            self.report.add(
                codes::WEBGL_RESTRICTION
                    .at(span, "WebGL does not allow a macro to expand to `defined`")
                    .note("write `defined` in the condition itself"),
            );
        }
    }

    fn defined_operator(&mut self, span: Span) -> TokenKind {
        let first = self.raw_token();
        let is_enclosed = first.is(Punct::LeftParen);
        let name = if is_enclosed { self.raw_token() } else { first };
        match name.kind {
            TokenKind::Word(word) if !is_enclosed || self.raw_token().is(Punct::RightParen) => {
                let value = if self.is_defined(word, name.span) { "1" } else { "0" };
                return TokenKind::Number(self.names.intern(value));
            }
            TokenKind::Unknown => {}
            _ => self.report.add(
                codes::BAD_CONDITION
                    .at(span, "`defined` takes a macro's name, as in `defined(NAME)`"),
            ),
        }
        TokenKind::Unknown
    }

    /// The value of the expression that `tokens` start with, and the tokens after it.
    pub(super) fn evaluate_prefix<'t>(
        &mut self,
        tokens: &'t [Token],
        directive: Span,
    ) -> Option<(i64, &'t [Token])> {
        if tokens.iter().any(|token| token.kind == TokenKind::Unknown) {
            return None;
        }
        let mut evaluator = Evaluator { preprocessor: self, tokens, last: directive, depth: 0 };
        match evaluator.binary(0, true) {
            Ok(value) => Some((value.bits() as i64, evaluator.tokens)),
            Err(Fault::Wrong(diagnostic)) => {
                self.report.add(*diagnostic);
                None
            }
            Err(Fault::TooDeep(span)) => {
                self.stop(
                    span,
                    format!("this expression nests more than {} deep", limits::NESTING),
                );
                None
            }
            Err(Fault::Unknown) => None,
        }
    }
}

enum BranchEnd {
    Branch(Test),
    Endif,
    File,
}

enum Fault {
    Wrong(Box<Diagnostic>),
    TooDeep(Span),
    /// It names a macro that unknown text may have defined.
    Unknown,
}

struct Evaluator<'p, 't> {
    preprocessor: &'p Preprocessor<'p>,
    tokens: &'t [Token],
    last: Span,
    depth: usize,
}

fn integer(value: impl Into<i128>) -> Number {
    Number::from_integer(ScalarKind::I64, value.into())
}

impl Evaluator<'_, '_> {
    fn wrong<T>(&self, message: impl Into<String>) -> Result<T, Fault> {
        Err(Fault::Wrong(Box::new(codes::BAD_CONDITION.at(self.last, message))))
    }

    fn take(&mut self) -> Option<Token> {
        let token = *self.tokens.split_off_first()?;
        self.last = token.span;
        Some(token)
    }

    /// `is_live` is false in an operand that `&&` or `||` passes over, where nothing is undefined.
    fn binary(&mut self, least_precedence: u8, is_live: bool) -> Result<Number, Fault> {
        let mut left = self.unary(is_live)?;
        while let Some((op, precedence)) =
            self.tokens.first().and_then(|token| binary_operator(token.kind))
            && precedence > least_precedence
        {
            self.take();
            let is_decided = op == if left.to_bool() { BinaryOp::Or } else { BinaryOp::And };
            let right = self.binary(precedence, is_live && !is_decided)?;
            left = match op {
                BinaryOp::Arithmetic(op) => match (left.apply(op, right), op) {
                    (None, Arithmetic::Divide | Arithmetic::Remainder) if is_live => {
                        return self.wrong("division by zero");
                    }
                    (value, _) => value.unwrap_or(integer(0)),
                },
                BinaryOp::Compare(comparison) => integer(comparison.holds(left, right)),
                BinaryOp::And => integer(left.to_bool() && right.to_bool()),
                BinaryOp::Or => integer(left.to_bool() || right.to_bool()),
                BinaryOp::Xor => return self.wrong("the preprocessor does not have `^^`"),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, is_live: bool) -> Result<Number, Fault> {
        if self.depth > limits::NESTING {
            return Err(Fault::TooDeep(self.last));
        }
        let Some(token) = self.take() else {
            return self.wrong("the expression ends where a value should be");
        };
        let Preprocessor { names, language, record, .. } = self.preprocessor;
        self.depth += 1;
        let value = match token.kind {
            TokenKind::Number(text) => match literal::parse(&names[text]) {
                Ok(literal) if literal.value.kind().is_integer() => integer(literal.value.bits()),
                _ => {
                    return self.wrong(format!(
                        "the preprocessor takes only integers, and `{}` is none",
                        &names[text]
                    ));
                }
            },
            TokenKind::Word(_) if is_live && !record.unknown.is_empty() => {
                return Err(Fault::Unknown);
            }
            TokenKind::Word(name) if is_live && language.is_es() => {
                let message = format!(
                    "`{}` is not defined, and GLSL ES does not take that as 0",
                    &names[name]
                );
                return Err(Fault::Wrong(Box::new(codes::UNDEFINED_MACRO.at(token.span, message))));
            }
            TokenKind::Word(_) => integer(0),
            TokenKind::Punct(Punct::Plus) => self.unary(is_live)?,
            TokenKind::Punct(Punct::Minus) => self.unary(is_live)?.negate(),
            TokenKind::Punct(Punct::Tilde) => self.unary(is_live)?.complement(),
            TokenKind::Punct(Punct::Bang) => integer(!self.unary(is_live)?.to_bool()),
            TokenKind::Punct(Punct::LeftParen) => {
                let value = self.binary(0, is_live)?;
                if !self.take().is_some_and(|close| close.is(Punct::RightParen)) {
                    return self.wrong("a `(` in this expression has no `)`");
                }
                value
            }
            _ => return self.wrong(format!("expected a value, found {}", token.describe(names))),
        };
        self.depth -= 1;
        Ok(value)
    }
}

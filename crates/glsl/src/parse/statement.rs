//! Statements.

use swizzle_core::{List, Span};

use super::Parser;
use crate::ast::{Attributes, ExprId, ExprKind, Stmt, StmtId, StmtKind};
use crate::keyword::Keyword;
use crate::token::{Punct, TokenKind};
use crate::{LoopKind, codes};

impl Parser<'_> {
    fn statement_node(&mut self, kind: StmtKind, start: Span) -> StmtId {
        let span = self.since(start);
        self.ast.statements.push(Stmt { kind, span })
    }

    pub(super) fn block(&mut self) -> StmtId {
        let start = self.token.span;
        let statements = self.braced_statements();
        self.statement_node(StmtKind::Block(statements), start)
    }

    fn braced_statements(&mut self) -> List<Stmt> {
        let open = self.token.span;
        let first = self.statement_stack.len();
        self.expect(Punct::LeftBrace);
        self.block_depth += 1;
        while !self.is_lost
            && self.is_within_nesting(self.block_depth - 1, "blocks")
            && !self.eat(Punct::RightBrace)
        {
            if self.token.kind == TokenKind::End || self.at_function_definition() {
                let diagnostic = codes::UNCLOSED_BRACE.at(open, "this `{` has no `}`");
                if !std::mem::replace(&mut self.has_unknown, true) {
                    self.report(diagnostic);
                }
                break;
            }
            let statement = self.statement();
            self.statement_stack.push(statement);
        }
        self.block_depth -= 1;
        let list = self.ast.statement_lists.push(&self.statement_stack[first..]);
        self.statement_stack.truncate(first);
        list
    }

    /// Whether `type name(…) {` comes next, which shows that the function before lacks its `}`.
    #[inline]
    pub(super) fn at_function_definition(&mut self) -> bool {
        if !matches!(self.token.kind, TokenKind::Type(_))
            || !self.peek(2).is(Punct::LeftParen)
            || self.peek(1).word().is_none()
        {
            return false;
        }
        let is_end = |kind| {
            matches!(kind, TokenKind::End | TokenKind::Punct(Punct::RightParen | Punct::Semicolon))
        };
        (3..)
            .find(|&ahead| is_end(self.peek(ahead).kind))
            .is_some_and(|close| self.peek(close + 1).is(Punct::LeftBrace))
    }

    /// The body of an `if` or a loop, which nests even without braces.
    fn body(&mut self) -> StmtId {
        if self.at(Punct::LeftBrace) {
            return self.block();
        }
        self.block_depth += 1;
        let is_within = self.is_within_nesting(self.block_depth - 1, "blocks");
        let body = if is_within {
            self.statement()
        } else {
            self.statement_node(StmtKind::Empty, self.previous)
        };
        self.block_depth -= 1;
        body
    }

    fn statement(&mut self) -> StmtId {
        self.has_unknown = false;
        let start = self.token.span;
        let attributes = self.attributes();
        self.adopt_missing_keyword();
        let next = self.token.kind;
        let kind = match next {
            TokenKind::Punct(Punct::LeftBrace) if !self.is_lost => return self.block(),
            TokenKind::Keyword(Keyword::If) => return self.if_chain(attributes),
            TokenKind::Keyword(Keyword::For) => self.for_loop(attributes),
            TokenKind::Keyword(Keyword::While) => self.while_loop(attributes),
            TokenKind::Keyword(Keyword::Do) => self.do_loop(attributes),
            TokenKind::Keyword(Keyword::Switch) => {
                self.bump();
                StmtKind::Switch {
                    selector: self.header(),
                    body: self.braced_statements(),
                    attributes,
                }
            }
            TokenKind::Keyword(keyword @ (Keyword::Case | Keyword::Default)) => {
                self.bump();
                let value = (keyword == Keyword::Case).then(|| self.expression());
                self.expect(Punct::Colon);
                StmtKind::Label(value.map(|value| self.broken_if_lost(value)))
            }
            TokenKind::Keyword(Keyword::Return) => {
                self.bump();
                let value = (!self.at(Punct::Semicolon)).then(|| self.expression());
                self.end_statement();
                StmtKind::Return(value.map(|value| self.broken_if_lost(value)))
            }
            TokenKind::Keyword(Keyword::Jump(jump)) => {
                self.bump();
                self.end_statement();
                StmtKind::Jump(jump)
            }
            _ if self.skip_unknown_item() => StmtKind::Empty,
            _ => self.simple_statement(),
        };
        self.recover();
        self.statement_node(kind, start)
    }

    /// A declaration, an expression or nothing, with its `;`.
    fn simple_statement(&mut self) -> StmtKind {
        if self.eat(Punct::Semicolon) {
            StmtKind::Empty
        } else if self.at_declaration() {
            let declaration = self.declaration();
            StmtKind::Declaration(self.ast.declarations.push(declaration))
        } else {
            let expr = self.expression();
            self.end_statement();
            StmtKind::Expr(self.broken_if_lost(expr))
        }
    }

    /// The `(expression)` of an `if`, a `switch` or a `do`.
    fn header(&mut self) -> ExprId {
        self.expect(Punct::LeftParen);
        let expr = self.expression();
        self.expect(Punct::RightParen);
        let expr = self.broken_if_lost(expr);
        self.recover_from_parentheses();
        expr
    }

    fn if_chain(&mut self, attributes: Attributes) -> StmtId {
        let mut arms = smallvec::SmallVec::<[_; 2]>::new();
        let mut otherwise = None;
        loop {
            arms.push((self.bump().span, self.header(), self.body()));
            if !self.eat_keyword(Keyword::Else) {
                break;
            }
            if self.token.kind != TokenKind::Keyword(Keyword::If) {
                otherwise = Some(self.body());
                break;
            }
        }
        let mut node = |(start, condition, then), otherwise| {
            self.statement_node(StmtKind::If { condition, then, otherwise, attributes }, start)
        };
        let innermost = node(arms.remove(arms.len() - 1), otherwise);
        arms.into_iter().rfold(innermost, |inner, arm| node(arm, Some(inner)))
    }

    /// A loop's condition, which may declare a variable.
    fn loop_condition(&mut self) -> StmtId {
        let start = self.token.span;
        let kind = if self.at_declaration() {
            let declaration = self.condition_declaration();
            StmtKind::Declaration(self.ast.declarations.push(declaration))
        } else {
            let expr = self.expression();
            StmtKind::Expr(self.broken_if_lost(expr))
        };
        self.statement_node(kind, start)
    }

    fn for_loop(&mut self, attributes: Attributes) -> StmtKind {
        self.bump();
        self.expect(Punct::LeftParen);
        let first = self.token.span;
        let start = self.simple_statement();
        let start = Some(self.statement_node(start, first));
        let condition = (!self.at(Punct::Semicolon)).then(|| self.loop_condition());
        self.expect(Punct::Semicolon);
        let mut step = (!self.at(Punct::RightParen)).then(|| self.expression());
        self.expect(Punct::RightParen);
        if self.recover_from_parentheses() {
            step = Some(self.node(step.map_or(ExprKind::Error, ExprKind::Broken), first));
        }
        StmtKind::Loop {
            kind: LoopKind::For,
            start,
            condition,
            step,
            body: self.body(),
            attributes,
        }
    }

    fn while_loop(&mut self, attributes: Attributes) -> StmtKind {
        self.bump();
        self.expect(Punct::LeftParen);
        let condition = Some(self.loop_condition());
        self.expect(Punct::RightParen);
        self.recover_from_parentheses();
        StmtKind::Loop {
            kind: LoopKind::While,
            start: None,
            condition,
            step: None,
            body: self.body(),
            attributes,
        }
    }

    fn do_loop(&mut self, attributes: Attributes) -> StmtKind {
        self.bump();
        let body = self.body();
        let start = self.token.span;
        let condition = if self.eat_keyword(Keyword::While) {
            let condition = self.header();
            self.end_statement();
            Some(self.statement_node(StmtKind::Expr(condition), start))
        } else {
            self.expected("`while` after the body of `do`");
            None
        };
        StmtKind::Loop {
            kind: LoopKind::DoWhile,
            start: None,
            condition,
            step: None,
            body,
            attributes,
        }
    }
}

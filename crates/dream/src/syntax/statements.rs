//! The statements of a function body or a `Graph` section.

use swizzle_core::Code;

use super::parser::Parser;
use super::preprocess::split_word;
use super::token::{Keyword, Kind};
use super::tree::*;
use crate::codes::*;
use crate::types::Type;

const ONLY_MODERN: &str = "a `.dss` source has it";

impl Parser<'_> {
    /// A whole body, and whether it has errors.
    pub fn body(&mut self, open: &'static Code) -> (Vec<Stmt>, bool) {
        let (errors, outer) = (self.errors, self.region);
        let mut statements = self.block(open);
        if self.region != outer {
            self.close_regions(outer);
            statements.push(Stmt {
                kind: StmtKind::Region(outer),
                span: self.end(),
                is_damaged: false,
            });
        }
        self.contained_errors += self.errors - errors;
        (statements, self.errors > errors)
    }

    fn block(&mut self, open: &'static Code) -> Vec<Stmt> {
        let mut statements = Vec::new();
        self.braced(open, |parser| statements.push(parser.statement()));
        statements
    }

    fn statement(&mut self) -> Stmt {
        let (start, errors) = (self.peek().span, self.errors);
        let kind = self.statement_kind();
        let holds_others = matches!(kind, StmtKind::Block(_));
        Stmt { kind, span: self.since(start), is_damaged: self.errors > errors && !holds_others }
    }

    fn statement_kind(&mut self) -> StmtKind {
        let token = self.peek();
        match token.kind {
            Kind::Directive => self.directive_in_body(),
            Kind::Mark(b';') => {
                self.advance();
                StmtKind::Empty
            }
            Kind::Mark(b'{') => {
                self.only_modern(&DSH2220, token.span, "a block can only follow `if` or `else`");
                StmtKind::Block(self.block(&DSH2165))
            }
            Kind::Keyword(Keyword::If) => self.if_chain(),
            Kind::Keyword(keyword @ (Keyword::For | Keyword::While | Keyword::Do)) => {
                self.only_modern(&DSH2208, token.span, ONLY_MODERN);
                self.advance();
                StmtKind::Loop(Box::new(self.repetition(keyword)))
            }
            Kind::Keyword(
                keyword @ (Keyword::Return | Keyword::Break | Keyword::Continue | Keyword::Discard),
            ) => {
                self.only_modern(&DSH2208, token.span, ONLY_MODERN);
                self.advance();
                let kind = match keyword {
                    Keyword::Return => {
                        StmtKind::Return((!self.at(b';')).then(|| self.expression()))
                    }
                    Keyword::Break => StmtKind::Break,
                    Keyword::Continue => StmtKind::Continue,
                    _ => StmtKind::Discard,
                };
                self.expect_semicolon(&DSH2154);
                kind
            }
            Kind::Keyword(Keyword::Switch) => {
                let code = if self.is_legacy() { &DSH2208 } else { &DSH2160 };
                self.fail(
                    code.at(token.span, "there is no `switch`").note("use `if` and `else if`"),
                );
                StmtKind::Empty
            }
            _ => self.simple_statement(),
        }
    }

    fn directive_in_body(&mut self) -> StmtKind {
        let span = self.advance().span;
        if self.region_directive(span) {
            return StmtKind::Region(self.region);
        }
        let (word, code) = (
            split_word(&self.source(span)[1..]).0,
            if self.is_legacy() { &DSH2219 } else { &DSH2160 },
        );
        let error = code.at(span, format!("this `#{word}` can't stand in a body"));
        self.report(error.note("HLSL's own directives belong in a `/// @custom` function"));
        StmtKind::Empty
    }

    /// A declaration or an expression, with its `;`.
    fn simple_statement(&mut self) -> StmtKind {
        let start = self.peek().span;
        let mut local = LocalKind::Plain;
        while let Kind::Keyword(keyword @ (Keyword::Static | Keyword::Const)) = self.peek().kind {
            let span = self.advance().span;
            self.only_modern(&DSH2212, span, "leave it out");
            local = if keyword == Keyword::Const { LocalKind::Constant } else { local };
        }
        let has_storage = self.peek().span != start;
        let (first, second) = (self.peek(), self.ahead(1));
        // A lone word at the end of a line is more likely unfinished than a type.
        let is_type = !second.starts_line || Type::named_loosely(self.word()).is_some();
        let kind =
            if has_storage || first.kind == Kind::Word && second.kind == Kind::Word && is_type {
                let ty = self.name(&DSH3204, "a type");
                StmtKind::Declare(
                    ty.map(|ty| self.declarators(ty, &DSH2163)).unwrap_or_default(),
                    local,
                )
            } else {
                StmtKind::Expression(self.expression_statement())
            };
        if self.is_lost
            && self.peek().starts_line
            && self.peek().span != start
            && self.ahead(1).kind == Kind::Word
        {
            self.is_lost = false;
        } else if !(self.is_legacy() && self.at(b'}')) {
            self.expect_semicolon(&DSH2154);
        }
        kind
    }

    fn expression_statement(&mut self) -> ExprId {
        let target = self.conditional();
        let statement = self.assignment_to(target);
        if self.is_legacy() && !self.is_lost {
            let expressions = &self.tree.expressions;
            let is_name = |expr: ExprId| matches!(expressions[expr].kind, ExprKind::Name(_));
            let Expr { kind, span } = &expressions[target];
            let error = match *kind {
                ExprKind::Call(..) | ExprKind::Step { .. } if statement == target => None,
                _ if statement == target => Some(DSH2211.at(*span, "nothing uses this value")),
                ExprKind::Name(_) | ExprKind::Index(..) => None,
                ExprKind::Member(base, _) if is_name(base) => None,
                _ => {
                    Some(DSH2206.at(*span, "a 1.x `Graph` assigns only to `name` or `name.member`"))
                }
            };
            error.into_iter().for_each(|error| self.report(error));
        }
        statement
    }

    /// `a = 1, b[2], c`
    pub fn declarators(&mut self, ty: Name, code: &'static Code) -> Vec<Variable> {
        let mut variables = Vec::with_capacity(1);
        while let Some(name) = self.name(code, "a name") {
            variables.push(self.declarator(ty, name));
            if self.is_lost || !self.eat(b',') {
                break;
            }
        }
        variables
    }

    /// What follows a declared name: its lengths and its value.
    pub fn declarator(&mut self, ty: Name, name: Name) -> Variable {
        let mut variable = Variable::new(ty, name);
        while self.at(b'[') && !self.is_lost {
            let open = self.advance().span;
            variable.dimensions.push((!self.at(b']')).then(|| self.expression()));
            self.expect(b']', &DSH3215);
            self.only_modern(&DSH2213, self.since(open), "a `.dss` source has arrays");
        }
        variable.value = self.eat(b'=').then(|| self.initializer());
        variable
    }

    fn condition(&mut self) -> ExprId {
        self.expect(b'(', &DSH2157);
        self.may_compare = Some(true);
        let condition = self.expression();
        self.may_compare = None;
        self.expect(b')', &DSH2152);
        condition
    }

    /// The statement that an `if`, an `else` or a loop governs.
    fn governed(&mut self) -> Stmt {
        let start = self.peek().span;
        if self.at(b'{') {
            return Stmt {
                kind: StmtKind::Block(self.block(&DSH2165)),
                span: self.since(start),
                is_damaged: false,
            };
        }
        if self.is_lost || self.at(b'}') || self.at_end() {
            self.expected(&DSH2151, "a statement");
            return Stmt { kind: StmtKind::Empty, span: start, is_damaged: true };
        }
        if self.is_legacy() {
            self.report(DSH2209.at(start, "a 1.x branch needs braces"));
        }
        self.nested(Self::statement)
    }

    fn if_chain(&mut self) -> StmtKind {
        let mut arms = Vec::new();
        while self.eat_keyword(Keyword::If) {
            arms.push((self.condition(), self.governed()));
            if !self.eat_keyword(Keyword::Else) {
                return StmtKind::If(arms, None);
            }
        }
        StmtKind::If(arms, Some(Box::new(self.governed())))
    }

    fn repetition(&mut self, keyword: Keyword) -> Loop {
        // A 1.x loop has been refused; its parts need no reports of their own.
        let dialect = std::mem::replace(&mut self.dialect, Dialect::Modern);
        let (mut start, mut condition, mut step) = (None, None, None);
        if keyword == Keyword::While {
            condition = Some(self.condition());
        } else if keyword == Keyword::For && self.expect(b'(', &DSH2157) {
            start = (!self.eat(b';')).then(|| {
                let (span, errors) = (self.peek().span, self.errors);
                Stmt {
                    kind: self.simple_statement(),
                    span: self.since(span),
                    is_damaged: self.errors > errors,
                }
            });
            condition = (!self.at(b';')).then(|| self.expression());
            self.expect(b';', &DSH2154);
            step = (!self.at(b')')).then(|| self.expression());
            self.expect(b')', &DSH2152);
        }
        let (body, tests_last) = (self.governed(), keyword == Keyword::Do);
        if tests_last && self.eat_keyword(Keyword::While) {
            condition = Some(self.condition());
            self.expect_semicolon(&DSH2154);
        } else if tests_last {
            self.expected(&DSH2164, "`while`");
        }
        self.dialect = dialect;
        Loop { start, condition, step, body, tests_last }
    }
}

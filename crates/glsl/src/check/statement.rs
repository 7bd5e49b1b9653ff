//! Statements.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use swizzle_core::{List, ScalarKind, Span};

use super::Checker;
use crate::ast::{self, StmtKind as Syntax};
use crate::language::feature;
use crate::{
    ExprId, ExprKind, Hint, Jump, LoopKind, Stmt, StmtId, StmtKind, StmtList, Type, Usage, codes,
};

impl Checker<'_> {
    /// Adds a statement to the list that is being made.
    #[inline]
    pub(super) fn emit(&mut self, kind: StmtKind, span: Span) {
        let statement = self.module.statements.push(Stmt { kind, span });
        self.unit.statements.push(statement);
    }

    /// The statements that `check` emits.
    #[inline]
    fn collected(&mut self, check: impl FnOnce(&mut Self)) -> StmtList {
        let first = self.unit.statements.len();
        check(self);
        let list = self.module.statement_lists.push(&self.unit.statements[first..]);
        self.unit.statements.truncate(first);
        list
    }

    /// Checks `id` as a block, in the scope that is open.
    pub(super) fn body_in_this_scope(&mut self, id: ast::StmtId) -> StmtId {
        let ast = self.ast;
        let ast::Stmt { kind, span } = ast.statements[id];
        let list = self.collected(|this| match kind {
            Syntax::Block(list) => {
                ast.statement_lists[list].iter().for_each(|&it| this.statement(it))
            }
            _ => this.statement(id),
        });
        self.module.statements.push(Stmt { kind: StmtKind::Block(list), span })
    }

    pub(super) fn body(&mut self, id: ast::StmtId) -> StmtId {
        self.scoped(self.ast.statements[id].span, |this| this.body_in_this_scope(id))
    }

    fn statement(&mut self, id: ast::StmtId) {
        let ast = self.ast;
        let ast::Stmt { kind, span } = ast.statements[id];
        match kind {
            Syntax::Empty => {}
            Syntax::Declaration(declaration) => self.declaration(&ast.declarations[declaration]),
            Syntax::Expr(expr) => {
                let expr = self.expr(expr);
                self.emit(StmtKind::Expr(expr), span);
            }
            Syntax::Block(_) => {
                let block = self.body(id);
                self.unit.statements.push(block);
            }
            Syntax::Return(value) => self.return_statement(value, span),
            Syntax::Jump(jump) => self.jump(jump, span),
            Syntax::Label(_) => self.add(
                codes::MISPLACED_STATEMENT
                    .at(span, "a `case` or `default` must stand directly in a `switch`"),
            ),
            _ => self.branching_statement(id),
        }
    }

    fn branching_statement(&mut self, id: ast::StmtId) {
        let ast::Stmt { kind, span } = self.ast.statements[id];
        self.body.branches += 1;
        match kind {
            Syntax::Switch { selector, body, attributes } => {
                self.switch(selector, body, self.hint(attributes), span)
            }
            Syntax::Loop { .. } => {
                let list = self.scoped(span, |this| this.collected(|this| this.loop_statement(id)));
                self.emit(StmtKind::Block(list), span);
            }
            _ => self.if_chain(id),
        }
        self.body.branches -= 1;
    }

    fn if_chain(&mut self, first: ast::StmtId) {
        let (mut arms, mut next) = (SmallVec::<[_; 2]>::new(), Some(first));
        while let Some(ast::Stmt {
            kind: Syntax::If { condition, then, otherwise, attributes },
            span,
        }) = next.map(|id| self.ast.statements[id])
        {
            arms.push((
                self.condition(condition, "`if`"),
                self.body(then),
                self.hint(attributes),
                span,
            ));
            next = otherwise;
        }
        let last = next.map(|id| self.body(id));
        let chain = arms.into_iter().rfold(last, |otherwise, (condition, then, hint, span)| {
            Some(
                self.module
                    .statements
                    .push(Stmt { kind: StmtKind::If { condition, then, otherwise, hint }, span }),
            )
        });
        self.unit.statements.extend(chain);
    }

    fn loop_statement(&mut self, id: ast::StmtId) {
        let ast::Stmt {
            kind: Syntax::Loop { kind, start, condition, step, body, attributes },
            span,
        } = self.ast.statements[id]
        else {
            return;
        };
        let first = self.unit.statements.len();
        if let Some(start) = start {
            self.statement(start);
        }
        let condition = condition.map(|it| self.loop_condition(it));
        let step = step.map(|it| self.expr(it));
        let counters = self.body.counters.len();
        if self.has_webgl1_limits() {
            self.check_webgl_loop(kind, first, condition, step, span);
        }
        self.body.loops += 1;
        // The body of `while` is no scope of its own, nor in later versions is that of `for`.
        let body = if kind == LoopKind::While
            || (kind == LoopKind::For && self.language.at_least(130, 100))
        {
            self.body_in_this_scope(body)
        } else {
            self.body(body)
        };
        self.body.loops -= 1;
        self.body.counters.truncate(counters);
        self.note_loop_controls(attributes, body);
        let hint = self.hint(attributes);
        self.emit(StmtKind::Loop { kind, condition, step, body, hint }, span);
    }

    /// A variable that a condition declares is declared before the loop, and assigned in each test.
    fn loop_condition(&mut self, id: ast::StmtId) -> ExprId {
        let ast::Stmt { kind, span } = self.ast.statements[id];
        if let Syntax::Expr(expr) = kind {
            return self.condition(expr, "a loop");
        }
        let first = self.unit.statements.len();
        self.statement(id);
        let Some(StmtKind::Declare(variable)) =
            self.unit.statements.get(first).map(|&it| self.module[it].kind)
        else {
            return self.error(span);
        };
        let mut condition = self.variable(variable, self.module[variable].span);
        if self.known(condition).is_none()
            && let Some(value) = self.module.variables[variable].initializer.take()
        {
            self.module.variables[variable].usage |= Usage::WRITTEN;
            condition = self.push(
                ExprKind::Assign { op: None, target: condition, value },
                self.ty(condition),
                span,
            );
        }
        self.expect_bool(condition, "a loop")
    }

    fn switch(&mut self, selector: ast::ExprId, body: List<ast::Stmt>, hint: Hint, span: Span) {
        let ast = self.ast;
        let mut selector = self.value(selector);
        if !matches!(self.ty(selector), Type::Error | Type::INT | Type::UINT) {
            selector = match self.ty(selector) {
                Type::Scalar(kind) if kind.is_integer() && kind.bits() < 32 => {
                    self.converted(selector, Type::INT)
                }
                Type::Scalar(kind) if kind.is_integer() && self.language.target.is_vulkan() => {
                    selector
                }
                ty => self.fail(codes::SWITCH_TYPE.at(
                    self.span(selector),
                    format!(
                        "`switch` takes an `int` or a `uint`, and this is `{}`",
                        self.type_name(ty)
                    ),
                )),
            };
        }
        let statements = &ast.statement_lists[body];
        let is_label = |&id: &ast::StmtId| matches!(ast.statements[id].kind, Syntax::Label(_));
        if let Some(&first) = statements.first().filter(|it| !is_label(it)) {
            self.add(codes::MISPLACED_STATEMENT.at(
                ast.statements[first].span,
                "nothing may come before the first `case` of a `switch`",
            ));
        }
        if let Some(&last) = statements.last().filter(|it| is_label(it)) {
            let code = self.language.strict(&codes::MISPLACED_STATEMENT);
            self.add(code.at(
                ast.statements[last].span,
                "the last label of a `switch` needs a statement after it, if only `break;`",
            ));
        }
        let mut seen = FxHashMap::default();
        self.body.switches += 1;
        let body = self.scoped(span, |this| {
            this.collected(|this| {
                for &id in statements {
                    match ast.statements[id] {
                        ast::Stmt { kind: Syntax::Label(value), span } => {
                            this.label(value, this.ty(selector), &mut seen, span)
                        }
                        _ => this.statement(id),
                    }
                }
            })
        });
        self.body.switches -= 1;
        self.emit(StmtKind::Switch { selector, body, hint }, span);
    }

    fn label(
        &mut self,
        value: Option<ast::ExprId>,
        ty: Type,
        seen: &mut FxHashMap<Option<i128>, Span>,
        span: Span,
    ) {
        let value = value.map(|id| self.label_value(id, ty));
        if value.is_some_and(|it| self.ty(it).is_error()) {
            return;
        }
        let key = value.and_then(|it| self.integer(it));
        if let Some(first) = seen.insert(key, span) {
            let what = key.map_or("`default`".into(), |key| format!("`case {key}`"));
            self.add(
                codes::DUPLICATE_CASE
                    .at(span, format!("this `switch` already has a {what}"))
                    .label(first, "the first one"),
            );
        }
        self.emit(StmtKind::Label(value), span);
    }

    fn label_value(&mut self, id: ast::ExprId, ty: Type) -> ExprId {
        let value = self.value(id);
        let (own, span) = (self.ty(value), self.span(value));
        if own.is_error() || ty.is_error() {
            self.error(span)
        } else if self.module.value_of(value).is_none() {
            self.fail(codes::CONSTANT_REQUIRED.at(span, "a `case` label must be a constant"))
        } else if own == Type::UINT && self.kind_converts(ScalarKind::I32, ScalarKind::U32) {
            // Converting the selector instead would compare the same bits.
            self.converted(value, ty)
        } else {
            self.coerce(value, ty, &codes::SWITCH_TYPE, |_| "the value of the `switch`".into())
        }
    }

    fn return_statement(&mut self, value: Option<ast::ExprId>, span: Span) {
        let Some(function) = self.body.function else { return };
        let (wanted, name) = (self.module[function].result, self.module[function].name);
        self.body.has_return = true;
        let value = value.map(|id| self.value(id)).map(|value| match self.ty(value) {
            ty if ty.is_error() || wanted.is_error() => value,
            _ if wanted == Type::Void => self.fail(codes::RETURN_TYPE.at(
                self.span(value),
                format!("`{}` is `void`, and cannot return a value", self.name(name)),
            )),
            ty if ty != wanted
                && self.converts(ty, wanted)
                && !self.allows(&feature::EXPLICIT_TYPES) =>
            {
                self.require(
                    &feature::PACK_420,
                    self.span(value),
                    "implicit conversion of a returned value",
                );
                self.converted(value, wanted)
            }
            _ => self.coerce(value, wanted, &codes::RETURN_TYPE, |this| {
                format!("the result of `{}`", this.name(name))
            }),
        });
        if value.is_none() && !matches!(wanted, Type::Void | Type::Error) {
            self.add(codes::RETURN_TYPE.at(
                span,
                format!("`{}` must return a `{}`", self.name(name), self.type_name(wanted)),
            ));
        }
        self.emit(StmtKind::Return(value), span);
    }

    fn jump(&mut self, jump: Jump, span: Span) {
        match jump {
            Jump::Break if self.body.loops + self.body.switches == 0 => self.add(
                codes::MISPLACED_STATEMENT.at(span, "`break` must be in a loop or a `switch`"),
            ),
            Jump::Continue if self.body.loops == 0 => {
                self.add(codes::MISPLACED_STATEMENT.at(span, "`continue` must be in a loop"))
            }
            _ => self.emit(StmtKind::Jump(jump), span),
        }
    }
}

//! Statements other than `if`.

use std::rc::Rc;

use swizzle_core::Span;

use super::Binder;
use super::calls::Usage;
use super::convert::Site;
use super::scope::{Access, Exit};
use super::value::Value;
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Type;

const MOST_TRIPS: usize = 64;

/// Where control goes after a statement, on every path through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    Break(Span),
    Continue(Span),
    Return,
}

impl<'a> Binder<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt]) -> Flow {
        let mut rest = statements.iter();
        let flow = rest
            .by_ref()
            .map(|statement| self.statement(statement))
            .find(|&flow| flow != Flow::Next);
        if rest.len() > 0 {
            self.dry(|binder| {
                let mark = binder.scopes.open_block();
                rest.for_each(|statement| _ = binder.statement(statement));
                binder.scopes.close_block(mark);
            });
        }
        flow.unwrap_or(Flow::Next)
    }

    /// Runs `part` with a scope of its own that ends with `span`.
    pub(super) fn scoped(&mut self, span: Span, part: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (mark, outer) =
            (self.scopes.open_block(), std::mem::replace(&mut self.frame.block, span));
        let flow = part(self);
        self.scopes.close_block(mark);
        self.frame.block = outer;
        flow
    }

    /// Runs the statement that a branch or a loop governs.
    pub(super) fn governed(&mut self, statement: &'a Stmt) -> Flow {
        self.scoped(statement.span, |binder| binder.statement(statement))
    }

    fn statement(&mut self, statement: &'a Stmt) -> Flow {
        if !self.enter(statement.span) {
            return Flow::Return;
        }
        let was_muted = self.is_muted;
        self.is_muted |= statement.is_damaged;
        let flow = self.run(&statement.kind, statement.span);
        (self.is_muted, self.depth) = (was_muted, self.depth - 1);
        flow
    }

    fn run(&mut self, kind: &'a StmtKind, span: Span) -> Flow {
        match kind {
            StmtKind::Declare(variables, kind) => {
                variables.iter().for_each(|v| self.declaration(v, *kind))
            }
            StmtKind::Expression(expr) => _ = self.evaluate(*expr, Usage::Statement),
            StmtKind::Block(statements) => {
                return self.scoped(span, |binder| binder.statements(statements));
            }
            StmtKind::If(arms, otherwise) => {
                return self.if_chain(arms, otherwise.as_deref(), span);
            }
            StmtKind::Loop(repetition) => {
                return self.scoped(span, |binder| binder.repeat(repetition, span));
            }
            StmtKind::Return(value) => return self.leave(*value, span),
            StmtKind::Break | StmtKind::Continue if self.frame.loops == 0 => {
                self.outside_loop(span)
            }
            StmtKind::Break => return Flow::Break(span),
            StmtKind::Continue => return Flow::Continue(span),
            StmtKind::Discard => self.discard(span),
            // An inlined helper's nodes stay in the caller's region.
            StmtKind::Region(region) if self.running.len() == 1 => self.enter_region(*region),
            StmtKind::Bind(attribute, value) => self.bind_attribute(*attribute, *value),
            StmtKind::Region(_) | StmtKind::Empty => {}
        }
        Flow::Next
    }

    #[cold]
    fn outside_loop(&mut self, span: Span) {
        self.report(DSH4264.at(span, "this is not inside a loop"));
    }

    #[cold]
    fn discard(&mut self, span: Span) {
        let asset = self.running.first().and_then(|id| self.function_types[id.index()].asset);
        self.report(match asset {
            Some(swizzle_graph::AssetKind::Function) => {
                DSH4263.at(span, "a material function has no pixel to discard")
            }
            _ => DSH4362
                .at(span, "a material graph can't `discard`")
                .note("set `OpacityMask` to 0 instead"),
        });
    }

    fn declaration(&mut self, variable: &Variable, kind: LocalKind) {
        let (name, mut ty) = (variable.name, self.variable_type(variable));
        if ty == Type::Matrix {
            let error = DSH4361.at(variable.ty.span, "a material graph has no matrices");
            self.report(error.note("work with them in a `/// @custom` function"));
            ty = Type::Error;
        }
        let is_empty = |value: &ExprId| matches!(&self.expr(*value).kind, ExprKind::List(items) if items.is_empty());
        let initializer = variable.value.filter(|value| !(self.is_legacy() && is_empty(value)));
        let value = match initializer {
            Some(initializer) => self.initial_value(initializer, ty),
            None if self.is_legacy() => self.zero(ty),
            None => self.unset(ty),
        };
        let output = self.local(name.symbol).filter(|&slot| {
            kind == LocalKind::Plain
                && self.scopes.locals[slot].access == Access::Output
                && self.scopes.locals[slot].ty == ty
        });
        if let Some(slot) = output {
            self.index_reference(name.span, self.scopes.locals[slot].name.span);
            return initializer.map_or((), |_| self.scopes.set(slot, value));
        }
        if self.is_legacy() && kind != LocalKind::Output && matches!(value, Value::Unset(..)) {
            self.report(
                DSH2215.at(
                    name.span,
                    format!("a `{}` has no zero; give it a value", self.type_name(ty)),
                ),
            );
        }
        let access = match kind {
            LocalKind::Plain => Access::Writable,
            LocalKind::Constant => Access::Constant,
            LocalKind::Output => Access::Output,
        };
        self.declare(name, ty, value, access);
    }

    /// An initializer, which may be a list, as a `ty`.
    pub(super) fn initial_value(&mut self, initializer: ExprId, ty: Type) -> Value {
        let Expr { kind: ExprKind::List(items), span } = self.expr(initializer) else {
            return self.value_as(initializer, ty, Site::Variable);
        };
        self.construct(ty, items, *span)
    }

    /// A struct or an array from one value for each part.
    pub(super) fn assemble(
        &mut self,
        ty: Type,
        parts: Vec<Type>,
        items: &[Argument],
        span: Span,
    ) -> Value {
        if parts.len() != items.len() {
            let message = format!(
                "a `{}` takes {} values, not {}",
                self.type_name(ty),
                parts.len(),
                items.len()
            );
            return self.error(DSH4222.at(span, message));
        }
        let values =
            items.iter().zip(parts).map(|(item, part)| self.initial_value(item.value, part));
        Value::Parts(ty, Rc::new(values.collect()))
    }

    fn leave(&mut self, value: Option<ExprId>, span: Span) -> Flow {
        let result = match (value, self.frame.result) {
            (Some(value), Some(ty)) => self.value_as(value, ty, Site::Variable),
            (None, None) => Value::Error,
            (None, Some(ty)) => self
                .error(DSH4261.at(span, format!("this has to return a `{}`", self.type_name(ty)))),
            (Some(_), None) => self.error(DSH4262.at(span, "this function returns nothing")),
        };
        self.note_exit(result, span);
        Flow::Return
    }

    pub(super) fn note_exit(&mut self, result: Value, span: Span) {
        let outputs = self.frame.outputs.iter().map(|&slot| self.scopes.locals[slot].value.clone());
        let exit = Exit {
            path: self.frame.path.clone(),
            values: [result].into_iter().chain(outputs).collect(),
            span,
        };
        self.charge(exit.path.len() + exit.values.len());
        self.frame.exits.push(exit);
    }

    /// Unrolls a loop.
    fn repeat(&mut self, repetition: &'a Loop, span: Span) -> Flow {
        repetition.start.iter().for_each(|start| _ = self.statement(start));
        self.frame.loops += 1;
        let mut trips = 0;
        let flow = loop {
            let condition = repetition.condition.filter(|_| trips > 0 || !repetition.tests_last);
            let holds = condition
                .map_or(Some(Some(true)), |test| self.condition(test).map(|c| self.known_truth(c)));
            match holds {
                Some(Some(true)) if trips < MOST_TRIPS && !self.is_dry => trips += 1,
                Some(Some(false)) if trips > 0 => break Flow::Next,
                Some(Some(false)) | None => break self.check_loop(repetition),
                Some(_) => {
                    let why = if trips == MOST_TRIPS {
                        "goes round more than 64 times"
                    } else {
                        "ends at run time"
                    };
                    let head = condition.map_or(span.slice(0, 2), |test| self.span(test));
                    let error =
                        DSH4360.at(head, format!("this loop {why}, so it can't be unrolled"));
                    self.error_if_run(error.note("a `/// @custom` function can hold any loop"));
                    break self.check_loop(repetition);
                }
            }
            match self.governed(&repetition.body) {
                Flow::Return => break Flow::Return,
                Flow::Break(_) => break Flow::Next,
                _ => repetition
                    .step
                    .into_iter()
                    .for_each(|step| _ = self.evaluate(step, Usage::Statement)),
            }
        };
        self.frame.loops -= 1;
        flow
    }

    fn check_loop(&mut self, repetition: &'a Loop) -> Flow {
        self.dry(|binder| {
            binder.governed(&repetition.body);
            repetition
                .step
                .into_iter()
                .for_each(|step| _ = binder.evaluate(step, Usage::Statement));
            repetition.condition.into_iter().for_each(|test| _ = binder.condition(test));
        });
        Flow::Next
    }
}

//! `if` and `?:`. Both arms are built, and a node chooses between the values that they leave.

use std::rc::Rc;

use swizzle_core::Span;
use swizzle_graph::{Expression, Input, Op, Wire};

use super::Binder;
use super::scope::{BranchMark, Changes};
use super::statements::Flow;
use super::value::{Number, Value};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Scalar, Type};

/// An `if` whose first arm has run and whose `else` is running.
struct OpenIf {
    condition: Wire,
    then: (Flow, Changes),
    otherwise: BranchMark,
    span: Span,
}

impl<'a> Binder<'a> {
    /// Whether a condition holds, if that is decided now. 1.x leaves even a constant to a node.
    pub(super) fn known_truth(&self, condition: Number) -> Option<bool> {
        let value = self.work.graph.as_constant(condition.wire).filter(|_| !self.is_legacy())?;
        Some(value.get(0) != 0.0)
    }

    fn arm<T>(
        &mut self,
        condition: Wire,
        holds: bool,
        part: impl FnOnce(&mut Self) -> T,
    ) -> (T, Changes) {
        self.frame.path.push((condition, holds));
        let mark = self.scopes.open_branch();
        let result = part(self);
        self.frame.path.pop();
        (result, self.scopes.close_branch(mark))
    }

    /// Each `else if` opens inside the one before it, without recursion.
    pub(super) fn if_chain(
        &mut self,
        arms: &'a [(ExprId, Stmt)],
        otherwise: Option<&'a Stmt>,
        span: Span,
    ) -> Flow {
        let (mut open, mut decided, path) = (Vec::new(), None, self.frame.path.len());
        for (test, body) in arms {
            if decided.is_some() {
                self.dry(|binder| (binder.condition(*test), binder.governed(body)));
                continue;
            }
            // What follows a condition with an error may or may not run.
            let condition = self
                .condition(*test)
                .unwrap_or_else(|| Number::new(self.unknown(1), Scalar::Bool, 1));
            match self.known_truth(condition) {
                Some(true) => decided = Some(self.governed(body)),
                Some(false) => _ = self.dry(|binder| binder.governed(body)),
                None => {
                    let (condition, span) = (
                        condition.wire,
                        if open.is_empty() { span.slice(0, 2) } else { self.span(*test) },
                    );
                    let then = self.arm(condition, true, |binder| binder.governed(body));
                    // An arm that returns has taken its paths out already.
                    if then.0 != Flow::Return {
                        self.frame.path.push((condition, false));
                    }
                    open.push(OpenIf {
                        condition,
                        then,
                        otherwise: self.scopes.open_branch(),
                        span,
                    });
                }
            }
        }
        let last = match otherwise {
            Some(body) if decided.is_some() => self.dry(|binder| binder.governed(body)),
            Some(body) => self.governed(body),
            None => Flow::Next,
        };
        self.frame.path.truncate(path);
        open.into_iter().rev().fold(decided.unwrap_or(last), |flow, open| self.close_if(open, flow))
    }

    fn close_if(&mut self, open: OpenIf, flow: Flow) -> Flow {
        let otherwise = self.scopes.close_branch(open.otherwise);
        if !self.has_room(open.span) {
            return flow;
        }
        for flow in [open.then.0, flow] {
            if let Flow::Break(span) | Flow::Continue(span) = flow {
                let error = DSH4363.at(span, "a loop that is unrolled can't be left at run time");
                self.error_if_run(error.label(open.span, "this is decided at run time"));
            }
        }
        match (open.then, flow) {
            ((Flow::Return, _), Flow::Return) => return Flow::Return,
            ((Flow::Return, _), _) => {
                otherwise.into_iter().for_each(|(slot, value)| self.scopes.set(slot, value))
            }
            ((_, then), Flow::Return) => {
                then.into_iter().for_each(|(slot, value)| self.scopes.set(slot, value))
            }
            ((_, then), _) => self.merge_changes(open.condition, then, otherwise, open.span),
        }
        Flow::Next
    }

    fn merge_changes(&mut self, condition: Wire, then: Changes, otherwise: Changes, span: Span) {
        let (mut then, mut otherwise) =
            (then.into_iter().peekable(), otherwise.into_iter().peekable());
        while let Some(slot) =
            then.peek().into_iter().chain(otherwise.peek()).map(|change| change.0).min()
        {
            let [a, b] = [&mut then, &mut otherwise].map(|changes| {
                changes
                    .next_if(|change| change.0 == slot)
                    .map_or_else(|| self.scopes.locals[slot].value.clone(), |c| c.1)
            });
            let merged = self.merge(condition, &a, &b, span);
            self.note_placed(self.scopes.locals[slot].name.symbol, &merged);
            self.scopes.set(slot, merged);
        }
    }

    pub(super) fn conditional(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
        span: Span,
    ) -> Value {
        let side = |binder: &mut Self, holds| {
            let expr = if holds { then } else { otherwise };
            let value = binder.value(expr);
            binder.settle(value, None, binder.span(expr))
        };
        match self.condition(condition) {
            Some(condition) => self.choose(condition, side, span),
            None => {
                self.dry(|binder| (side(binder, true), side(binder, false)));
                Value::Error
            }
        }
    }

    /// The value that `side` gives for the truth of `condition`.
    pub(super) fn choose(
        &mut self,
        condition: Number,
        side: impl Fn(&mut Self, bool) -> Value,
        span: Span,
    ) -> Value {
        if let Some(holds) = self.known_truth(condition) {
            return match (side(self, holds), self.dry(|binder| side(binder, !holds))) {
                (Value::Number(live), Value::Number(dead)) => {
                    self.common_width(&[live, dead], span).map_or(Value::Error, |width| {
                        self.convert(
                            live.into(),
                            Type::Number(live.scalar.max(dead.scalar), width),
                            super::convert::Site::Argument,
                            span,
                        )
                    })
                }
                (live, _) => live,
            };
        }
        let (a, then) = self.arm(condition.wire, true, |binder| side(binder, true));
        let (b, otherwise) = self.arm(condition.wire, false, |binder| side(binder, false));
        self.merge_changes(condition.wire, then, otherwise, span);
        self.merge(condition.wire, &a, &b, span)
    }

    /// `a` where the condition holds, else `b`.
    pub(super) fn merge(&mut self, condition: Wire, a: &Value, b: &Value, span: Span) -> Value {
        self.charge(1);
        match (a, b) {
            _ if a == b => a.clone(),
            (Value::Error, _) | (_, Value::Error) => Value::Error,
            (&Value::Unset(ty, branch), _) | (_, &Value::Unset(ty, branch)) => {
                Value::Unset(ty, branch.or(Some(span)))
            }
            (&Value::Number(a), &Value::Number(b)) => {
                self.merge_numbers(condition, a, b, span).into()
            }
            (Value::Material(a), Value::Material(b)) => self.merge_materials(condition, a, b, span),
            (Value::Parts(ty, a), Value::Parts(other, b)) if ty == other => Value::Parts(
                *ty,
                Rc::new(
                    a.iter()
                        .zip(b.iter())
                        .map(|(a, b)| self.merge(condition, a, b, span))
                        .collect(),
                ),
            ),
            (&Value::Object(Type::Substrate, a), &Value::Object(Type::Substrate, b)) => {
                Value::Object(Type::Substrate, self.merge_substrate(condition, a, b, span))
            }
            _ if a.ty() == b.ty() => {
                let error = DSH4379
                    .at(span, format!("no node chooses between two `{}`s", self.type_name(a.ty())));
                self.error_if_run(error.note("sample both, and choose between the samples"))
            }
            _ => {
                let (a, b) = (self.type_name(a.ty()), self.type_name(b.ty()));
                self.error(
                    DSH4378.at(span, format!("one side of this is a `{a}` and the other a `{b}`")),
                )
            }
        }
    }

    fn merge_numbers(
        &mut self,
        condition: Wire,
        a: Number,
        b: Number,
        span: Span,
    ) -> Option<Number> {
        let width = self.common_width(&[a, b], span)?;
        let (then, otherwise) = (self.dynamic(a), self.dynamic(b));
        let mut wire = self.work.graph.select(condition, then, otherwise);
        let graph = self.work.graph.graph();
        // A switch passes one side on as it is, so a scalar on one side has to be spread first.
        let is_switch = graph.nodes[wire.node].kind == swizzle_graph::Kind::Math(Op::StaticSwitch);
        if is_switch && (graph.width(then) == 1) != (graph.width(otherwise) == 1) && width > 1 {
            let [then, otherwise] = [a, b].map(|side| self.exact(Number { width, ..side }));
            wire = self.work.graph.select(condition, then, otherwise);
        }
        Some(Number {
            wire,
            scalar: a.scalar.max(b.scalar),
            width,
            is_open: a.is_open && b.is_open,
        })
    }

    fn merge_substrate(
        &mut self,
        condition: Wire,
        then: Wire,
        otherwise: Wire,
        span: Span,
    ) -> Wire {
        let graph = &mut self.work.graph;
        let chosen = graph.select(condition, then, otherwise);
        if graph.graph().nodes[chosen.node].kind == swizzle_graph::Kind::Math(Op::StaticSwitch) {
            return chosen;
        }
        let (one, zero) = (graph.scalar(1.0), graph.scalar(0.0));
        let inputs = (0..)
            .zip([otherwise, then, graph.select(condition, one, zero)])
            .map(|(pin, wire)| Input { pin, wire });
        let node = graph.expression(Expression::stock("SubstrateSelect"), inputs, 0);
        let [a, b] = [then, otherwise]
            .map(|wire| graph.graph().nodes[wire.node].kind.class_name().to_owned());
        if a != b && a.ends_with("BSDF") && b.ends_with("BSDF") {
            self.report(DSH4380.at(
                span,
                format!("this blends a `{a}` with a `{b}`, which the engine may refuse"),
            ));
        }
        node.into()
    }
}

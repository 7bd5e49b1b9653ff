//! Assignments, to a variable or to a part of one.

use std::rc::Rc;

use smallvec::SmallVec;
use swizzle_core::{Code, Span};
use swizzle_graph::Vector;

use super::Binder;
use super::convert::Site;
use super::members::Step;
use super::scope::{Access, Meaning};
use super::value::{Number, Value};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Scalar, Type};

/// What can be assigned to.
pub struct Target {
    slot: usize,
    steps: SmallVec<[Step; 2]>,
    pub ty: Type,
    span: Span,
}

impl Binder<'_> {
    /// `code` is for an expression that is no variable or part of one.
    pub(super) fn target(&mut self, id: ExprId, code: &'static Code) -> Option<Target> {
        let Expr { kind, span } = self.expr(id);
        let (mut target, step) = match *kind {
            ExprKind::Error => return None,
            ExprKind::Name(symbol) => {
                return self.variable_target(Name { symbol, span: *span }, code);
            }
            ExprKind::Member(base, name) => {
                let target = self.target(base, code)?;
                if target.ty == Type::Substrate {
                    let error = NOT_SUPPORTED
                        .at(*span, "building a Substrate value member by member is not supported");
                    return self.refuse(error.note("pass the pins as arguments of the node"));
                }
                let step = self.member_step(target.ty, name)?;
                if let Step::Lanes(selector) = step
                    && let Some(repeat) = selector.swizzle.first_repeat()
                {
                    let error = DSH4230
                        .at(name.span.slice(repeat.into(), 1), "this lane would be assigned twice");
                    return self
                        .refuse(error.note("a swizzle that is assigned to names each lane once"));
                }
                (target, step)
            }
            ExprKind::Index(base, index) => {
                let target = self.target(base, code)?;
                let step = self.index_step(target.ty, index)?;
                (target, step)
            }
            _ => {
                return self
                    .refuse(code.at(*span, "this is not a variable, so it can't be assigned to"));
            }
        };
        if let (Some(Step::Attribute(_)), Step::Attribute(_)) = (target.steps.last(), step) {
            return self.refuse(DSH4377.at(*span, "a material in an attribute is assigned whole"));
        }
        (target.ty, target.span) = (self.step_type(target.ty, step), *span);
        target.steps.push(step);
        Some(target)
    }

    fn variable_target(&mut self, name: Name, code: &'static Code) -> Option<Target> {
        let text = self.text(name.symbol);
        let (code, what) = match self.meaning(name) {
            Some(Meaning::Local(slot)) => match self.scopes.locals[slot].access {
                Access::Constant => (&DSH4229, "a constant"),
                Access::Pin => (&DSH4236, "an input pin"),
                _ => {
                    return Some(Target {
                        slot,
                        steps: SmallVec::new(),
                        ty: self.scopes.locals[slot].ty,
                        span: name.span,
                    });
                }
            },
            Some(Meaning::Item(Item::Global(_))) => (&DSH4229, "a parameter or a constant"),
            Some(Meaning::Item(_)) => (code, "not a variable"),
            None => {
                self.undeclared(name);
                return None;
            }
        };
        let error = code.at(name.span, format!("`{text}` is {what}, so it can't be assigned to"));
        self.refuse(error.note("copy it into a local variable"))
    }

    /// The target's value, which may be unset.
    pub(super) fn load(&mut self, target: &Target) -> Value {
        let whole = self.scopes.locals[target.slot].value.clone();
        target.steps.iter().fold(whole, |value, &step| self.take(&value, step, target.span))
    }

    /// `value` has the target's type.
    pub(super) fn store(&mut self, target: &Target, value: Value) {
        let local = &self.scopes.locals[target.slot];
        let name = local.name.symbol;
        let whole = self.replaced(local.value.clone(), &target.steps, value, target.span);
        self.note_placed(name, &whole);
        self.scopes.set(target.slot, whole);
    }

    /// `whole` with `new` at the end of `steps`.
    fn replaced(&mut self, whole: Value, steps: &[Step], new: Value, span: Span) -> Value {
        let Some((&step, rest)) = steps.split_first() else { return new };
        // The lanes that nothing has assigned yet are zero.
        let whole = match whole {
            Value::Unset(ty @ Type::Number(..), None) => self.zero(ty),
            unset @ Value::Unset(..) => self.read(unset, span),
            whole => whole,
        };
        let old = if rest.is_empty() { Value::Error } else { self.take(&whole, step, span) };
        match (whole, step, self.replaced(old, rest, new, span)) {
            (Value::Number(base), Step::Lanes(lanes), Value::Number(part)) => {
                let (old, new) = (self.dynamic(base), self.dynamic(part));
                Number { wire: self.work.graph.insert(old, base.width, lanes.swizzle, new), ..base }
                    .into()
            }
            (Value::Material(mut material), Step::Attribute(attribute), part) => {
                Rc::make_mut(&mut material).set(attribute, part);
                Value::Material(material)
            }
            (Value::Parts(ty, mut parts), Step::Part(position), part) if position < parts.len() => {
                self.charge(parts.len() / 16);
                Rc::make_mut(&mut parts)[position] = part;
                Value::Parts(ty, parts)
            }
            _ => Value::Error,
        }
    }

    /// The name, if `expr` is one that a 1.x assignment would declare.
    pub(super) fn implicit_name(&mut self, expr: ExprId) -> Option<Name> {
        let Expr { kind: ExprKind::Name(symbol), span } = *self.expr(expr) else { return None };
        Some(Name { symbol, span }).filter(|&name| self.is_legacy() && self.meaning(name).is_none())
    }

    pub(super) fn declare_implicitly(&mut self, name: Name, value: Value, code: &'static Code) {
        // A damaged declaration may have given it another type.
        let value = if self.is_lost_name(name) { Value::Error } else { value };
        let (text, ty) = (self.text(name.symbol), value.ty());
        if ty != Type::Error {
            self.report(
                code.at(name.span, format!("this declares `{text}` as a `{}`", self.type_name(ty))),
            );
        }
        self.add_local(name, ty, value, Access::Writable);
    }

    pub(super) fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        target: ExprId,
        source: ExprId,
        span: Span,
    ) -> Value {
        let (mut value, source) = (self.value(source), self.span(source));
        if let Some(name) = self.implicit_name(target) {
            let value = self.settle(value, None, source);
            self.declare_implicitly(name, value.clone(), &DSH5292);
            return value;
        }
        let Some(target) = self.target(target, &DSH4229) else { return Value::Error };
        if let Some(op) = op {
            if target.ty == Type::Substrate {
                return self
                    .error(DSH5293.at(span, "a Substrate value has no compound assignment"));
            }
            let old = self.load(&target);
            let old = self.read(old, target.span);
            value = self.binary(op, (old, target.span), (value, source), span);
        }
        let value = self.convert(value, target.ty, Site::Variable, source);
        self.store(&target, value.clone());
        value
    }

    pub(super) fn step(
        &mut self,
        target: ExprId,
        op: BinaryOp,
        gives_old_value: bool,
        span: Span,
    ) -> Value {
        let Some(target) = self.target(target, &DSH4235) else { return Value::Error };
        let old = self.load(&target);
        let (old, one) =
            (self.read(old, target.span), self.constant(Vector::scalar(1.0), Scalar::Int));
        let new = self.binary(op, (old.clone(), target.span), (one.into(), span), span);
        let new = self.convert(new, target.ty, Site::Variable, span);
        self.store(&target, new.clone());
        if gives_old_value { old } else { new }
    }
}

//! The dispatch over expressions, and names.

use swizzle_core::Span;
use swizzle_graph::Vector;
use swizzle_graph::catalog::Namespace;

use super::Binder;
use super::calls::Usage;
use super::scope::Meaning;
use super::value::Value;
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Scalar;

impl Binder<'_> {
    pub(super) fn value(&mut self, id: ExprId) -> Value {
        self.evaluate(id, Usage::Value)
    }

    pub(super) fn evaluate(&mut self, id: ExprId, usage: Usage) -> Value {
        let Expr { kind, span } = self.expr(id);
        if !self.enter(*span) {
            return Value::Error;
        }
        let value = match *kind {
            ExprKind::Error => Value::Error,
            ExprKind::Number(value, scalar) => {
                self.constant(Vector::scalar(value as f32), scalar).into()
            }
            ExprKind::Vector(value) => self.constant(value, Scalar::Float).into(),
            ExprKind::Name(symbol) => self.name(Name { symbol, span: *span }),
            ExprKind::Member(base, name) => self.member(base, name),
            ExprKind::Index(base, index) => self.index(base, index),
            ExprKind::Call(callee, ref arguments) => self.call(callee, arguments, *span, usage),
            ExprKind::OutputNode(ref arguments) => self.output_node(arguments, *span, usage),
            ExprKind::Cast(ty, operand) => self.cast(ty, operand, *span),
            ExprKind::Unary(op, operand) => self.unary(op, operand, *span).into(),
            ExprKind::Binary(..) => self.binary_chain(id),
            ExprKind::Assign(op, target, value) => self.assignment(op, target, value, *span),
            ExprKind::Step { target, op, gives_old_value } => {
                self.step(target, op, gives_old_value, *span)
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.conditional(condition, then, otherwise, *span)
            }
            ExprKind::Text(_) | ExprKind::List(_) => self.misplaced(kind, *span),
        };
        self.depth -= 1;
        value
    }

    #[cold]
    fn misplaced(&mut self, kind: &ExprKind, span: Span) -> Value {
        self.error(match kind {
            ExprKind::Text(_) => {
                DSH4202.at(span, "a string is not a value; it can only set a node's property")
            }
            _ => DSH4237.at(span, "a `{ … }` list needs a declared type"),
        })
    }

    fn name(&mut self, name: Name) -> Value {
        match self.meaning(name) {
            Some(Meaning::Local(slot)) => {
                self.read(self.scopes.locals[slot].value.clone(), name.span)
            }
            Some(Meaning::Item(Item::Global(id))) => match self.tree.globals[id].storage {
                Storage::Node(_) => self.node_property(id, None, name.span),
                _ => self.global(id, name.span),
            },
            Some(Meaning::Item(Item::Function(_))) => self.error(
                DSH4200
                    .at(name.span, format!("`{}` is a function; call it", self.text(name.symbol))),
            ),
            _ => self.undeclared(name),
        }
    }

    /// A variable's or a field's value, which something has to have assigned.
    pub(super) fn read(&mut self, value: Value, span: Span) -> Value {
        let Value::Unset(ty, one_arm) = value else { return value };
        if self.is_dry {
            return self.arbitrary(ty);
        }
        let what = self.sources.text(span);
        self.missing(match one_arm {
            Some(branch) => {
                let error =
                    DSH4372.at(branch, format!("only one arm of this gives `{what}` a value"));
                error.label(span, "it is needed here")
            }
            None => DSH4376.at(span, format!("`{what}` has no value yet")),
        })
    }

    #[cold]
    pub(super) fn undeclared(&mut self, name: Name) -> Value {
        let (text, span) = (self.text(name.symbol), name.span);
        if self.is_lost_name(name) {
            return Value::Error;
        }
        if let Some(function) = self.frame.lifts_for {
            return self.unliftable(function, name);
        }
        let error = match () {
            _ if Namespace::named(text).is_some() => {
                DSH4203.at(span, format!("`{text}` is a namespace; write `{text}.Node(…)`"))
            }
            _ if self.find_type(name).is_some() => {
                DSH4204.at(span, format!("`{text}` is a type, not a value"))
            }
            _ => {
                let known = self.visible_names().chain(["UE", "Substrate"]);
                self.suggesting(DSH4200.at(span, format!("`{text}` is not declared")), text, known)
            }
        };
        self.missing(error)
    }
}

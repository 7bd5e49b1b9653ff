//! Fitting a value to the type of the place where it goes.

use swizzle_core::{Code, Edit, LetterSet, Span, Swizzle};
use swizzle_graph::Vector;

use super::Binder;
use super::value::{Number, Value};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Scalar, Texture, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Variable,
    Argument,
    /// An `out` parameter's value, on its way back to the caller's variable.
    Receiver,
    Condition,
    /// A `Base.` binding, where not even 1.x cuts a vector down.
    Binding,
}

impl Site {
    fn code(self) -> &'static Code {
        match self {
            Site::Variable | Site::Binding => &DSH4228,
            Site::Argument => &DSH4226,
            Site::Receiver => &DSH4218,
            Site::Condition => &DSH4260,
        }
    }
}

impl Binder<'_> {
    pub(super) fn value_as(&mut self, expr: ExprId, ty: Type, site: Site) -> Value {
        let value = self.value(expr);
        self.convert(value, ty, site, self.span(expr))
    }

    pub(super) fn convert(&mut self, value: Value, ty: Type, site: Site, span: Span) -> Value {
        let value = self.settle(value, Some(ty), span);
        let found = value.ty();
        match (&value, ty) {
            (Value::Error, _) | (_, Type::Error) => return Value::Error,
            (&Value::Number(number), Type::Number(scalar, width)) => {
                if let Some(fitted) = self.fit(number, width, site, span) {
                    return Number { scalar, ..fitted }.into();
                }
            }
            (&Value::Object(Type::Texture(kind), wire), Type::Texture(wanted))
                if kind == Texture::Any || wanted == Texture::Any =>
            {
                return Value::Object(if wanted == Texture::Any { found } else { ty }, wire);
            }
            // A pin that the engine leaves open may carry anything.
            (
                &Value::Number(Number { wire, is_open: true, .. }),
                Type::Material | Type::Substrate | Type::Texture(_),
            ) if self.work.graph.graph().width(wire) == 0 => {
                return Value::on(wire, ty);
            }
            _ if found == ty => return value,
            _ => {}
        }
        let message =
            format!("expected `{}`, found `{}`", self.type_name(ty), self.type_name(found));
        let error = site.code().at(span, message);
        self.error(match (found, ty) {
            (Type::Number(_, from), Type::Number(_, to)) if from > to && site != Site::Receiver => {
                let (leading, text) =
                    (Swizzle::identity(to).spelled(LetterSet::Xyzw), self.sources.text(span));
                let is_postfix =
                    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte));
                let new = if is_postfix {
                    format!("{text}.{leading}")
                } else {
                    format!("({text}).{leading}")
                };
                let is_balanced = text.matches('(').count() == text.matches(')').count();
                if is_balanced {
                    error.suggest(format!("take `.{leading}`"), [Edit::new(span, new)])
                } else {
                    error
                }
            }
            (Type::Number(..), Type::Number(..)) => {
                error.note("only a scalar widens; use a constructor")
            }
            _ => error,
        })
    }

    /// The number at another width: a scalar spreads, and 1.x cuts a vector down.
    fn fit(&mut self, number: Number, width: u8, site: Site, span: Span) -> Option<Number> {
        if number.width == width || number.is_open {
            return Some(Number { width, is_open: false, ..number });
        }
        if number.width == 1 {
            return Some(match self.work.graph.as_constant(number.wire) {
                Some(value) => self.constant(Vector::splat(value.get(0), width), number.scalar),
                None => Number { wire: self.dynamic(number), width, ..number },
            });
        }
        if number.width < width
            || !self.is_legacy()
            || matches!(site, Site::Binding | Site::Condition)
        {
            return None;
        }
        let leading = Swizzle::identity(width).spelled(LetterSet::Rgba);
        self.report(
            DSH5289.at(span, format!("only `.{leading}` of this `{}` is used", number.ty().name())),
        );
        if self.work.graph.graph().width(number.wire) == 1 {
            return Some(Number { width, ..number });
        }
        Some(self.swizzle(number, leading, span))
    }

    /// The value of an operand, which has to be a number.
    pub(super) fn number(&mut self, expr: ExprId, code: &'static Code) -> Option<Number> {
        let value = self.value(expr);
        self.as_number(value, None, code, self.span(expr))
    }

    /// `beside` is the type of the other operand, which picks an output of a node.
    pub(super) fn as_number(
        &mut self,
        value: Value,
        beside: Option<Type>,
        code: &'static Code,
        span: Span,
    ) -> Option<Number> {
        let wanted = match value {
            Value::Node(node, _) => beside.filter(|&ty| self.has_value_of(node, ty)),
            _ => None,
        };
        match self.settle(value, wanted, span) {
            Value::Number(number) => Some(number),
            Value::Error => None,
            other => self.refuse(
                code.at(span, format!("expected a number, found `{}`", self.type_name(other.ty()))),
            ),
        }
    }

    /// The width at which operands meet: that of the widest, to which only scalars spread.
    pub(super) fn common_width(&mut self, operands: &[Number], span: Span) -> Option<u8> {
        let width = operands.iter().map(|operand| operand.width).max()?;
        match operands.iter().find(|operand| operand.width != 1 && operand.width != width) {
            Some(narrow) => {
                let message = format!(
                    "a `{}` can't be combined with a `{}`",
                    narrow.ty().name(),
                    Type::float(width).name()
                );
                self.refuse(
                    DSH4226
                        .at(span, message)
                        .note("swizzle one, or widen the other with a constructor"),
                )
            }
            None => Some(width),
        }
    }

    /// The zero that 1.x starts a variable at; unset for a type that has none.
    pub(super) fn zero(&mut self, ty: Type) -> Value {
        match ty {
            Type::Number(scalar, width) => self.constant(Vector::splat(0.0, width), scalar).into(),
            Type::Material => {
                let empty = swizzle_graph::Expression::stock("MakeMaterialAttributes");
                Value::on(self.work.graph.expression(empty, [], 0).into(), ty)
            }
            _ => self.unset(ty),
        }
    }

    pub(super) fn condition(&mut self, expr: ExprId) -> Option<Number> {
        match self.value_as(expr, Type::Number(Scalar::Bool, 1), Site::Condition) {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }
}

//! Constructors and casts.

use smallvec::SmallVec;
use swizzle_core::{LetterSet, Span, Swizzle};
use swizzle_graph::Wire;

use super::Binder;
use super::convert::Site;
use super::value::{Number, Value};
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::{Scalar, Type};

impl Binder<'_> {
    pub(super) fn construct(&mut self, ty: Type, arguments: &[Argument], span: Span) -> Value {
        if let Some(Label::Named(name)) =
            arguments.iter().map(|a| a.label).find(|label| *label != Label::None)
        {
            let is_selector = self.is_legacy()
                && self.text(name.symbol).to_ascii_lowercase().starts_with("output");
            let code = if is_selector { &DSH5253 } else { &DSH4225 };
            return self.error(
                code.at(name.span, "a constructor takes its values in order, without names"),
            );
        }
        match (ty, self.part_types(ty)) {
            (Type::Error, _) => Value::Error,
            (_, Some(parts)) => self.assemble(ty, parts, arguments, span),
            (Type::Number(..), _) if arguments.is_empty() => {
                self.error(DSH4221.at(span, "this constructor needs a value"))
            }
            (Type::Number(scalar, width), _) => self.vector(scalar, width, arguments, span).into(),
            (Type::Matrix, _) => {
                let error = DSH4361.at(span, "a material graph has no matrices");
                self.error(error.note("work with them in a `/// @custom` function"))
            }
            _ => self.error(
                DSH4223.at(span, format!("a `{}` can't be constructed", self.type_name(ty))),
            ),
        }
    }

    fn vector(
        &mut self,
        scalar: Scalar,
        width: u8,
        arguments: &[Argument],
        span: Span,
    ) -> Option<Value> {
        let ty = Type::Number(scalar, width);
        let parts = arguments.iter().map(|argument| {
            let value = self.value(argument.value);
            self.as_number(
                value,
                Some(ty).filter(|_| arguments.len() == 1),
                &DSH4226,
                self.span(argument.value),
            )
        });
        let parts: SmallVec<[Option<Number>; 4]> = parts.collect();
        let mut parts = parts.into_iter().collect::<Option<SmallVec<[Number; 4]>>>()?;
        let total: usize = parts.iter().map(|part| usize::from(part.width)).sum();
        match parts.iter_mut().find(|part| part.is_open) {
            _ if total == 1 => {
                return Some(self.convert(parts[0].into(), ty, Site::Argument, span));
            }
            // What has no known width takes the lanes that are left.
            Some(open) if total < usize::from(width) => open.width += width - total as u8,
            _ if total == usize::from(width) => {}
            _ => {
                return self.refuse(DSH4222.at(
                    span,
                    format!("a `{}` takes {width} lanes, and these are {total}", ty.name()),
                ));
            }
        }
        let wires: SmallVec<[Wire; 4]> = match parts[..] {
            [only] => [only.wire].into_iter().collect(),
            _ => parts.iter().map(|&part| self.exact(part)).collect(),
        };
        Some(Number::new(self.work.graph.append(&wires), scalar, width).into())
    }

    /// As in HLSL, a cast spreads a scalar and cuts a vector down.
    pub(super) fn cast(&mut self, ty: Name, operand: ExprId, span: Span) -> Value {
        let (ty, value) = (self.resolve_type(ty), self.value(operand));
        let Type::Number(_, width) = ty else { return self.construct(ty, &[], span) };
        let Some(mut number) = self.as_number(value, Some(ty), &DSH4223, self.span(operand)) else {
            return Value::Error;
        };
        if number.width > width {
            number = self.swizzle(number, Swizzle::identity(width).spelled(LetterSet::Xyzw), span);
        } else if number.width > 1 && number.width < width {
            return self.error(DSH4223.at(
                span,
                format!("a `{}` can't be cast to a `{}`", number.ty().name(), ty.name()),
            ));
        }
        self.convert(number.into(), ty, Site::Argument, span)
    }
}

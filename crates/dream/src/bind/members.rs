//! `.name` and `[index]`: swizzles, fields, attributes and outputs.

use swizzle_core::{
    Edit, LetterSet, Selector, Span, Swizzle, SwizzleError, SwizzleFault, SwizzleRules,
};
use swizzle_graph::Identity;

use super::Binder;
use super::calls::{Selection, Usage};
use super::value::{Number, Value};
use crate::SwizzleUse;
use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Type;

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Lanes(Selector),
    /// By position in the catalog's table.
    Attribute(usize),
    /// A field or an element.
    Part(usize),
}

impl<'a> Binder<'a> {
    pub(super) fn member(&mut self, base: ExprId, name: Name) -> Value {
        let (text, base_expr) = (self.text(name.symbol), self.expr(base));
        if let Some(namespace) = self.namespace(base) {
            self.index_namespace(namespace, name);
            let root = namespace.name();
            return self.error(
                DSH5211.at(name.span, format!("a node has to be called: `{root}.{text}(…)`")),
            );
        }
        if let ExprKind::Call(..) = base_expr.kind {
            return self.evaluate(base, Usage::Selected(Selection::Member(name)));
        }
        let value = self.value(base);
        self.member_of(value, name, base_expr.span.to(name.span))
    }

    /// `span` is the whole expression's.
    pub(super) fn member_of(&mut self, value: Value, name: Name, span: Span) -> Value {
        if let Value::Node(node, _) = value {
            return self.node_member(node, (self.text(name.symbol), name.span));
        }
        let step = self.member_step(reach(&value), name);
        let part = step.map(|step| self.take(&value, step, name.span));
        self.read(part.into(), span)
    }

    /// The step that `name` takes into a value of `ty`.
    pub(super) fn member_step(&mut self, ty: Type, name: Name) -> Option<Step> {
        let text = self.text(name.symbol);
        self.index_members(ty, name);
        match ty {
            Type::Error => None,
            _ if text.is_empty() => None,
            Type::Number(_, width) => match SwizzleRules::DREAMSHADER.parse(text, width) {
                Ok(selector) => Some(Step::Lanes(selector)),
                Err(error) => self.refuse(bad_swizzle(text, name.span, ty, error)),
            },
            Type::Material => self.attribute(name).map(Step::Attribute),
            Type::Struct(id) => {
                let fields = || self.tree.structs[id].fields.iter().map(|field| field.name);
                let Some((position, field)) =
                    fields().enumerate().find(|(_, field)| field.symbol == name.symbol)
                else {
                    let error = DSH4205
                        .at(name.span, format!("`{}` has no field `{text}`", self.type_name(ty)));
                    return self.refuse(self.suggesting(
                        error,
                        text,
                        fields().map(|field| self.text(field.symbol)),
                    ));
                };
                self.index_reference(name.span, field.span);
                Some(Step::Part(position))
            }
            Type::Texture(_) => self.refuse(
                DSH4206.at(name.span, "a texture has no members; sample it with `.Sample(uv)`"),
            ),
            _ => self.refuse(
                DSH4207.at(name.span, format!("a `{}` has no member `{text}`", self.type_name(ty))),
            ),
        }
    }

    pub(super) fn index(&mut self, base: ExprId, index: ExprId) -> Value {
        let (value, span) = (self.value(base), self.span(base).to(self.span(index)));
        if let Value::Node(node, _) = value {
            let position = self.whole_number(index, &DSH5281);
            return position
                .map(|position| self.node_output_at(node, position, self.span(index)))
                .into();
        }
        let step = self.index_step(reach(&value), index);
        let part = step.map(|step| self.take(&value, step, self.span(index)));
        self.read(part.into(), span)
    }

    /// An index, which has to be known by now. In a dry run 0 stands for any.
    fn whole_number(&mut self, index: ExprId, code: &'static swizzle_core::Code) -> Option<usize> {
        let number = self.number(index, code)?;
        let known = self.work.graph.as_constant(number.wire).filter(|value| value.width() == 1);
        match known.map(|value| value.get(0)) {
            Some(value) if value >= 0.0 && value.fract() == 0.0 => Some(value as usize),
            _ if self.is_dry => Some(0),
            Some(value) => {
                self.refuse(code.at(self.span(index), format!("{value} is not an index")))
            }
            None => self.refuse(code.at(
                self.span(index),
                "an index has to be a constant; a graph can't choose at run time",
            )),
        }
    }

    pub(super) fn index_step(&mut self, ty: Type, index: ExprId) -> Option<Step> {
        let span = self.span(index);
        let (code, length) = match ty {
            Type::Error => return None,
            Type::Number(_, width) => (&DSH4233, usize::from(width)),
            Type::Array(id) => (&DSH4242, self.arrays[id].1),
            Type::Matrix => {
                return self.refuse(DSH4244.at(span, "a material graph has no matrices"));
            }
            _ => {
                return self.refuse(
                    DSH4234.at(span, format!("a `{}` can't be indexed", self.type_name(ty))),
                );
            }
        };
        let position = self.whole_number(index, code)?;
        if position >= length {
            let code = if let Type::Number(..) = ty { &DSH4230 } else { code };
            self.error_if_run(
                code.at(span, format!("a `{}` has no index {position}", self.type_name(ty))),
            );
            return None;
        }
        Some(match ty {
            Type::Number(..) => Step::Lanes(Swizzle::lane(position as u8).spelled(LetterSet::Xyzw)),
            _ => Step::Part(position),
        })
    }

    pub(super) fn step_type(&self, ty: Type, step: Step) -> Type {
        match (step, ty) {
            (Step::Lanes(selector), Type::Number(scalar, _)) => {
                Type::Number(scalar, selector.swizzle.width())
            }
            (Step::Attribute(attribute), _) => self.attribute_type(attribute),
            (Step::Part(position), Type::Struct(id)) => {
                self.field_types[id.index()].get(position).copied().unwrap_or(Type::Error)
            }
            (Step::Part(_), Type::Array(id)) => self.arrays[id].0,
            _ => Type::Error,
        }
    }

    /// The part of `value` that a step leads to. It may be unset.
    pub(super) fn take(&mut self, value: &Value, step: Step, span: Span) -> Value {
        match (value, step) {
            (&Value::Number(number), Step::Lanes(selector)) => {
                self.swizzle(number, selector, span).into()
            }
            (Value::Material(material), Step::Attribute(attribute)) => {
                self.read_attribute(material, attribute, span)
            }
            (Value::Parts(_, parts), Step::Part(position)) => parts.get(position).cloned().into(),
            (&Value::Unset(ty, branch), _) => Value::Unset(self.step_type(ty, step), branch),
            _ => Value::Error,
        }
    }

    pub(super) fn swizzle(&mut self, number: Number, selector: Selector, span: Span) -> Number {
        let swizzle = selector.swizzle;
        let is_identity = swizzle.is_identity(number.width) && !number.is_open;
        let source = self.dynamic(number);
        let wire = match (is_identity, self.is_legacy()) {
            (true, false) => source,
            (true, true) if self.work.graph.graph().width(source) != 1 || number.width == 1 => {
                self.work.graph.swizzle(source, swizzle, Identity::Masked)
            }
            _ => self.work.graph.swizzle(source, swizzle, Identity::Dropped),
        };
        self.note_swizzle(selector, span, source, wire);
        Number::new(wire, number.scalar, swizzle.width())
    }

    pub(super) fn note_swizzle(
        &mut self,
        selector: Selector,
        span: Span,
        source: swizzle_graph::Wire,
        result: swizzle_graph::Wire,
    ) {
        if self.options.measures_swizzles && !self.is_dry {
            self.output.swizzles.push(SwizzleUse {
                span,
                selector,
                cost: self.work.graph.shuffle_cost(source, result),
            });
        }
        self.index_swizzle(selector, span, source, result);
    }
}

/// The type that a member is looked up in. A number of unknown width has all four lanes.
fn reach(value: &Value) -> Type {
    match value {
        Value::Number(number) if number.is_open => Type::Number(number.scalar, 4),
        _ => value.ty(),
    }
}

#[cold]
fn bad_swizzle(text: &str, span: Span, ty: Type, error: SwizzleError) -> swizzle_core::Diagnostic {
    let (Type::Number(_, width), name) = (ty, ty.name()) else {
        unreachable!("only a number has lanes")
    };
    let (letter, mut length) = (&text[error.position..=error.position], 1);
    let (message, note) = match error.fault {
        SwizzleFault::UnknownLetter => {
            (format!("`{letter}` names no lane"), "the letters are `xyzw` or `rgba`".into())
        }
        SwizzleFault::MixedSets { first, found } => (
            format!("`.{text}` mixes `{}` with `{}`", first.letters(), found.letters()),
            "a swizzle takes all its letters from one set".into(),
        ),
        SwizzleFault::OutOfRange { set, .. } if width == 1 => (
            format!("a `{name}` has no `{letter}`"),
            format!("a scalar has only `{0}`; `.{0}{0}` spreads it", set.letter(0)),
        ),
        SwizzleFault::OutOfRange { set, .. } => (
            format!("a `{name}` has no `{letter}`"),
            format!("its lanes are `{}`", &set.letters()[..width.into()]),
        ),
        SwizzleFault::TooLong => {
            length = text.len() - error.position;
            (format!("`.{text}` has {} letters", text.len()), "a swizzle has at most four".into())
        }
    };
    let diagnostic = DSH4230.at(span.slice(error.position, length), message).note(note);
    match SwizzleRules::DREAMSHADER.repair(text, width) {
        Some(meant) => {
            diagnostic.suggest(format!("write `.{meant}`"), [Edit::new(span, meant.to_string())])
        }
        None => diagnostic,
    }
}

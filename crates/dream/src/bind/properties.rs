//! The values of a node's properties, which are fixed when the node is made.

use std::borrow::Cow;

use swizzle_core::{Code, Span};
use swizzle_graph::catalog::{Enumeration, PropertyInfo, PropertyType, same_letters};
use swizzle_graph::{Expression, Property, Vector};

use super::Binder;
use super::value::Value;
use crate::codes::*;
use crate::syntax::signed_number;
use crate::syntax::tree::*;

/// Spaces and offsets by their 1.x names.
const LEGACY_VALUES: [(&str, &str); 9] = [
    ("AbsoluteWorld", "World"),
    ("CameraRelativeWorld", "TranslatedWorld"),
    ("FirstPerson", "FirstPersonTranslatedWorld"),
    ("Particle", "Instance"),
    ("InstanceParticle", "Instance"),
    ("IncludingShaderOffsets", "Default"),
    ("Absolute", "Default"),
    ("NoOffsets", "ExcludeAllShaderOffsets"),
    ("World", "Absolute"),
];

fn choices(enumeration: &Enumeration) -> String {
    let names: Vec<_> = enumeration.names().take(24).collect();
    format!(
        "its values are `{}`{}",
        names.join("`, `"),
        if names.len() < enumeration.values.len() { " and more" } else { "" }
    )
}

/// A property's value from the text of a setting or a directive. An error says what it takes.
pub fn from_text(info: &PropertyInfo, text: &str) -> Result<Property, String> {
    let number = signed_number(text).map(|(value, _)| value);
    match &info.ty {
        PropertyType::Text => Ok(Property::Text(text.into())),
        PropertyType::Asset => {
            crate::asset_path::resolve(text).map(|path| Property::Asset(path.into()))
        }
        PropertyType::Enum(all) => {
            all.loosely(text).map(|v| Property::Enum(v.name.clone())).ok_or_else(|| choices(all))
        }
        PropertyType::Bool => {
            number.map(|value| Property::Bool(value != 0.0)).ok_or("it is `true` or `false`".into())
        }
        PropertyType::Float => {
            number.map(|value| Property::float(value as f32)).ok_or("it is a number".into())
        }
        PropertyType::Int => number
            .filter(|value| value.fract() == 0.0)
            .map(|value| Property::Int(value as i64))
            .ok_or("it is a whole number".into()),
        PropertyType::Color | PropertyType::Struct => {
            let mut outside_strings = text.split('"').step_by(2).flat_map(str::chars);
            let depth = outside_strings.try_fold(0u32, |depth, letter| match letter {
                '(' => Some(depth + 1),
                ')' => depth.checked_sub(1),
                _ => Some(depth),
            });
            let is_whole = depth == Some(0) && text.trim().starts_with('(');
            is_whole
                .then(|| Property::Struct(text.trim().into()))
                .ok_or("it is written as Unreal copies it: `(X=1,Y=2)`".into())
        }
    }
}

/// A property's value from a constant.
pub fn from_constant(info: &PropertyInfo, value: Vector) -> Option<Property> {
    let scalar = value.uniform();
    Some(match info.ty {
        PropertyType::Bool => Property::Bool(scalar? != 0.0),
        PropertyType::Int => Property::Int(scalar.filter(|value| value.fract() == 0.0)? as i64),
        PropertyType::Float => Property::float(scalar?),
        PropertyType::Color if value.width() == 1 => {
            Property::Color(Vector::splat(scalar?, 3).color())
        }
        PropertyType::Color => Property::Color(value.color()),
        PropertyType::Struct if value.width() > 1 => {
            let fields: Vec<_> = "XYZW"
                .chars()
                .zip(value.lanes())
                .map(|(name, lane)| format!("{name}={lane}"))
                .collect();
            Property::Struct(format!("({})", fields.join(",")).into())
        }
        _ => return None,
    })
}

impl<'a> Binder<'a> {
    pub(super) fn set_from_text(
        &mut self,
        node: &mut Expression,
        name: &str,
        entry: &Entry,
        code: &'static Code,
    ) {
        let class = node.class.clone();
        let Some(info) = class.property(name) else { return };
        match from_text(info, &entry.value) {
            Ok(value) => node.set(info.name.clone(), value),
            Err(why) => self.report(
                code.at(entry.span, format!("`{name}` can't be `{}`", entry.value)).note(why),
            ),
        }
    }

    pub(super) fn is_path_call(&self, expr: ExprId) -> bool {
        let ExprKind::Call(callee, _) = self.expr(expr).kind else { return false };
        matches!(self.expr(callee).kind, ExprKind::Name(name) if self.text(name).eq_ignore_ascii_case("Path"))
    }

    /// What a string, a word, a dotted name or a `Path(…)` says.
    pub(super) fn literal_text(&self, expr: ExprId) -> Option<Cow<'a, str>> {
        let Expr { kind, span } = self.expr(expr);
        match *kind {
            ExprKind::Text(symbol) => Some(self.text(symbol).into()),
            // A word of a metadata block has the span of its whole entry.
            ExprKind::Name(symbol) if !self.sources.text(*span).contains("::") => {
                Some(self.text(symbol).into())
            }
            ExprKind::Name(_) => Some(self.sources.text(*span).into()),
            ExprKind::Member(base, name) => {
                Some(format!("{}.{}", self.literal_text(base)?, self.text(name.symbol)).into())
            }
            _ => self.is_path_call(expr).then(|| self.sources.text(*span).into()),
        }
    }

    /// The value that an argument gives a property.
    pub(super) fn property(&mut self, info: &PropertyInfo, expr: ExprId) -> Option<Property> {
        let (span, kind) = (self.span(expr), &self.expr(expr).kind);
        let takes_words =
            matches!(info.ty, PropertyType::Text | PropertyType::Asset | PropertyType::Enum(_));
        let text =
            self.literal_text(expr).filter(|_| takes_words || matches!(kind, ExprKind::Text(_)));
        if let PropertyType::Enum(enumeration) = &info.ty {
            self.index_enumerators(enumeration, span);
            if let Some(text) = &text {
                return self.enumerator(info, enumeration, text, span);
            }
        }
        if let Some(text) = text {
            let code = if takes_words || self.is_legacy() || info.ty == PropertyType::Struct {
                &DSH8213
            } else {
                &DSH5224
            };
            let refuse = |why| {
                self.refuse(code.at(span, format!("`{}` can't be `{text}`", info.name)).note(why))
            };
            return from_text(info, &text).map_or_else(refuse, Some);
        }
        let value = self.value(expr);
        let property = self.constant_of(&value).and_then(|constant| from_constant(info, constant));
        // What a lifted call can't see is no constant either.
        if property.is_none() && (value != Value::Error || self.frame.lifts_for.is_some()) {
            let wanted = match &info.ty {
                PropertyType::Enum(enumeration) => choices(enumeration),
                _ if takes_words => "it takes a string".into(),
                PropertyType::Int => "it takes a constant whole number".into(),
                _ => "it takes a constant".into(),
            };
            self.report(
                DSH5224.at(span, format!("`{}` is a property, not a pin", info.name)).note(wanted),
            );
        }
        property
    }

    fn enumerator(
        &mut self,
        info: &PropertyInfo,
        enumeration: &Enumeration,
        text: &str,
        span: Span,
    ) -> Option<Property> {
        let legacy = LEGACY_VALUES
            .iter()
            .filter(|(old, _)| same_letters(old, text))
            .find_map(|(_, new)| enumeration.loosely(new));
        match enumeration.loosely(text).or(legacy) {
            Some(value) if value.name == text => Some(Property::Enum(value.name.clone())),
            Some(value) if self.is_legacy() => {
                self.tolerate(&DSH5278, span, text, &value.name);
                Some(Property::Enum(value.name.clone()))
            }
            loose => {
                let error = DSH5215
                    .at(span, format!("`{text}` is not a value of `{}`", info.name))
                    .note(choices(enumeration));
                self.refuse(
                    match loose.and_then(|value| self.respelling(span, text, &value.name)) {
                        Some(edit) => error.suggest(format!("write `{}`", edit.text), [edit]),
                        None => self.suggesting(error, text, enumeration.names()),
                    },
                )
            }
        }
    }
}

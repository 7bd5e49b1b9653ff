//! Precision qualifiers and their defaults.

use swizzle_core::{ScalarKind, Span};

use super::Checker;
use super::qualifier::Written;
use crate::keyword::Keyword;
use crate::{ImageClass, ImageShape, ImageType, Precision, Stage, Type, ast, codes};

/// The type whose default precision `ty` takes; `None` if it has no precision.
fn family(ty: Type) -> Option<Type> {
    match (ty.scalar(), ty) {
        (Some(ScalarKind::F32), _) => Some(Type::FLOAT),
        (Some(ScalarKind::I32 | ScalarKind::U32), _) => Some(Type::INT),
        (_, Type::Image(_) | Type::Sampler { .. } | Type::AtomicCounter) => Some(ty),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn default_precision(&mut self, precision: Precision, spec: &'a ast::TypeSpec) {
        let base = self.base_type(spec);
        let ty = self.declared_type(&base, &[]);
        if family(ty) == Some(ty) {
            self.check_counter_precision(ty, precision, spec.span);
            let precisions = &mut self.unit.scopes.precisions;
            // A shader that repeats itself must not make each lookup longer.
            if precisions.iter().rfind(|it| it.0 == ty) != Some(&(ty, precision)) {
                precisions.push((ty, precision));
            }
        } else if !ty.is_error() {
            let message = format!(
                "a default precision is for `float`, `int` or an opaque type, not `{}`",
                self.type_name(ty)
            );
            self.add(codes::BAD_PRECISION.at(spec.span, message));
        }
    }

    fn check_counter_precision(&mut self, ty: Type, precision: Precision, span: Span) {
        if ty == Type::AtomicCounter && precision != Precision::High && self.language.is_es() {
            self.add(codes::BAD_PRECISION.at(span, "an atomic counter is always `highp`"));
        }
    }

    /// The precision of a `ty` that is declared with `written`.
    #[inline]
    pub(super) fn precision_of(
        &mut self,
        written: &Written,
        ty: Type,
        span: Span,
    ) -> Option<Precision> {
        if written.qualifiers.precision.is_some() || self.language.is_es() {
            self.es_precision_of(written, ty, span)
        } else if self.unit.scopes.precisions.is_empty() || !self.language.target.is_vulkan() {
            None
        } else {
            // Vulkan gives desktop GLSL's `precision` statements the meaning that they have in ES.
            self.stated_precision_of(family(self.module.types.innermost(ty))?)
        }
    }

    /// What the last `precision` statement in scope says of `family`.
    fn stated_precision_of(&self, family: Type) -> Option<Precision> {
        self.unit.scopes.precisions.iter().rfind(|it| it.0 == family).map(|it| it.1)
    }

    fn es_precision_of(&mut self, written: &Written, ty: Type, span: Span) -> Option<Precision> {
        let element = self.module.types.innermost(ty);
        match (written.qualifiers.precision, family(element)) {
            (Some(precision), Some(family)) => {
                self.check_counter_precision(family, precision, span);
                Some(precision)
            }
            (Some(precision), None) if !element.is_error() => {
                let message = format!("`{}` has no precision", self.type_name(element));
                self.add(
                    codes::BAD_PRECISION
                        .at(written.span_of(Keyword::Precision(precision)), message),
                );
                None
            }
            (_, family) => self.default_precision_of(family?, span),
        }
    }

    fn default_precision_of(&mut self, family: Type, span: Span) -> Option<Precision> {
        let is_fragment = self.language.stage == Some(Stage::Fragment);
        self.stated_precision_of(family).or_else(|| {
            match family {
                Type::INT if is_fragment => Some(Precision::Medium),
                Type::FLOAT | Type::INT if !is_fragment => Some(Precision::High),
                Type::AtomicCounter | Type::Sampler { .. } => Some(Precision::High),
                Type::Image(ImageType {
                    class: ImageClass::Sampler | ImageClass::Texture,
                    shape: ImageShape::D2 | ImageShape::Cube | ImageShape::External,
                    texel: ScalarKind::F32,
                }) => Some(Precision::Low),
                // A library gets its defaults from the shader that includes it.
                _ if self.language.stage.is_none() || !self.record.unknown.is_empty() => None,
                _ => self.missing_precision(family, span),
            }
        })
    }

    #[cold]
    fn missing_precision(&mut self, family: Type, span: Span) -> Option<Precision> {
        if !self.report.is_silent() && !self.unit.lacking_precision.contains(&family) {
            self.unit.lacking_precision.push(family);
            let name = self.type_name(family);
            let diagnostic = codes::MISSING_PRECISION
                .at(span, format!("`{name}` has no default precision in this shader"));
            self.add(
                diagnostic.note(format!("put `precision highp {name};` before its first use")),
            );
        }
        None
    }
}

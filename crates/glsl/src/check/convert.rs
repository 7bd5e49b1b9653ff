//! Implicit conversions.

use swizzle_core::ScalarKind::{self, *};
use swizzle_core::{Code, Diagnostic, Edit, Span};

use super::Checker;
use crate::language::Extension::EXT_shader_implicit_conversions;
use crate::language::feature;
use crate::{ExprId, ExprKind, Gate, Type};

const IMPLICIT_CONVERSIONS: Gate = Gate::desktop(120).or(&[EXT_shader_implicit_conversions]);
const SIGN_CONVERSIONS: Gate = feature::DESKTOP_GPU_SHADER5.or(&[EXT_shader_implicit_conversions]);

impl Checker<'_> {
    pub(super) fn kind_converts(&self, from: ScalarKind, to: ScalarKind) -> bool {
        let is_explicit = self.allows(&feature::EXPLICIT_TYPES);
        // Any one of the explicit types' extensions also converts the types that are only stored.
        let exists = |kind| kind != Bool && (is_explicit || self.allows(feature::arithmetic(kind)));
        match (from, to) {
            _ if from == to => true,
            (BF16, _) => matches!(to, F32 | F64),
            _ if from.is_compact_float() => {
                matches!(to, BF16 | F32 | F64) || (to == F16 && from != UE8M0)
            }
            _ if to.is_compact_float() => false,
            _ if !(is_explicit || self.allows(&IMPLICIT_CONVERSIONS))
                || !exists(from)
                || !exists(to) =>
            {
                false
            }
            (I32, U32) => is_explicit || self.allows(&SIGN_CONVERSIONS),
            (U32, I64) => is_explicit,
            _ if from.is_float() => to.is_float() && to.bits() > from.bits(),
            _ if to.is_float() || from.is_signed() => to.bits() >= from.bits(),
            _ => to.bits() > from.bits(),
        }
    }

    /// Whether a `from` may stand where a `to` is wanted.
    #[inline]
    pub(super) fn converts(&self, from: Type, to: Type) -> bool {
        from == to
            || match (from.scalar(), to.scalar()) {
                (Some(kind), Some(wanted)) => {
                    from.with_scalar(wanted) == to
                        && self.kind_converts(kind, wanted)
                        && !self.module.types.is_cooperative_matrix(from)
                }
                _ => from.is_error() || to.is_error(),
            }
    }

    /// How far a conversion goes, for choosing between overloads; `None` if there is none.
    pub(super) fn distance(&self, from: Type, to: Type) -> Option<u8> {
        if from == to || !self.converts(from, to) {
            return (from == to).then_some(0);
        }
        // The explicit types bring their own list of promotions, and rank all else alike.
        let is_explicit = self.allows(&feature::EXPLICIT_TYPES);
        Some(match (from.scalar(), to.scalar()) {
            (Some(F32), Some(F64)) | (Some(I8 | I16), Some(I32)) => 1,
            (Some(F16), Some(F64)) | (Some(U8 | U16), Some(I32)) if is_explicit => 1,
            _ if is_explicit => 2,
            (Some(F16), Some(F32)) | (Some(U8 | U16), Some(U32)) => 1,
            (_, Some(F64)) => 3,
            _ => 2,
        })
    }

    /// `expr` with the scalar kind of `to`, which it is known to convert to.
    #[inline]
    pub(super) fn converted(&mut self, expr: ExprId, to: Type) -> ExprId {
        match (self.ty(expr).scalar(), to.scalar()) {
            (Some(from), Some(kind)) if from != kind => self.conversion(expr, from, kind),
            _ => expr,
        }
    }

    fn conversion(&mut self, operand: ExprId, from: ScalarKind, to: ScalarKind) -> ExprId {
        let ty = self.ty(operand).with_scalar(to);
        let expr = self.push(ExprKind::Convert(operand), ty, self.span(operand));
        let is_specializable = from.is_float() == to.is_float() && ty.width().is_some();
        self.fold(expr, &[operand], is_specializable, |values, result| {
            result.extend(values[0].iter().map(|it| it.convert(to)))
        })
    }

    /// `expr` as a `to`. If it does not convert, reports under `code` that `place` wants a `to`.
    #[inline]
    pub(super) fn coerce(
        &mut self,
        expr: ExprId,
        to: Type,
        code: &'static Code,
        place: impl FnOnce(&Self) -> String,
    ) -> ExprId {
        if self.converts(self.ty(expr), to) {
            return self.converted(expr, to);
        }
        let message = format!(
            "{} is `{}`, and this is `{}`",
            place(self),
            self.type_name(to),
            self.type_name(self.ty(expr))
        );
        self.fail(self.with_conversion_hint(code.at(self.span(expr), message), &[(expr, to)]))
    }

    /// Adds the edit that would make one of `options` the type that it is paired with.
    #[cold]
    pub(super) fn with_conversion_hint(
        &self,
        diagnostic: Diagnostic,
        options: &[(ExprId, Type)],
    ) -> Diagnostic {
        let literal = options.iter().find_map(|&(expr, to)| {
            match (self.module[expr].kind, self.ty(expr), to) {
                (
                    ExprKind::Constant { value, source: None },
                    Type::INT,
                    Type::FLOAT | Type::UINT,
                ) => Some((
                    self.span(expr),
                    format!(
                        "{}{}",
                        self.module.numbers[value],
                        if to == Type::FLOAT { ".0" } else { "u" }
                    ),
                )),
                _ => None,
            }
        });
        if let Some((span, text)) = literal {
            return diagnostic.suggest(format!("write `{text}`"), [Edit::new(span, text)]);
        }
        let is_constructible = |&&(expr, to): &&(ExprId, Type)| match (self.ty(expr), to) {
            (Type::Scalar(_), Type::Scalar(_) | Type::Vector(..)) => true,
            (Type::Vector(_, from), Type::Vector(_, to)) => from >= to,
            _ => false,
        };
        let Some(&(expr, to)) = options.iter().find(is_constructible) else { return diagnostic };
        let (span, name) = (self.span(expr), self.type_name(to));
        let edits = [
            Edit::new(Span::at(span.start), format!("{name}(")),
            Edit::new(Span::at(span.end), ")"),
        ];
        diagnostic.suggest(format!("convert it with `{name}(…)`"), edits)
    }
}

//! Subroutines, which OpenGL has and SPIR-V does not.

use swizzle_core::Span;

use super::Checker;
use super::call::Callee;
use super::construct::Arguments;
use super::qualifier::Written;
use super::scope::Meaning;
use crate::ast::{self, Name};
use crate::{ExprId, ExprKind, Function, FunctionId, LayoutKey, SmallId, Type, VariableId, codes};

/// `GL_MAX_SUBROUTINES` has no built-in constant.
const MOST_SUBROUTINES: u32 = 256;

impl Checker<'_> {
    /// `subroutine vec4 Shade(vec3);`
    pub(super) fn subroutine_type(&mut self, function: Function, name: Name, has_body: bool) {
        if self.is_for_spirv() {
            self.add(codes::NOT_IN_SPIRV.at(name.span, "SPIR-V does not have subroutines"));
        } else if has_body {
            self.add(codes::BAD_SUBROUTINE.at(name.span, "a subroutine type has no body; a function of that type is written `subroutine(Type)`"));
        }
        let id = self.add_function(function, None);
        self.declare(name, Meaning::Type(Type::Subroutine(SmallId::new(id.index()))));
    }

    /// `subroutine(Shade) vec4 matte(vec3 n) {…}`
    pub(super) fn check_subroutine_function(
        &mut self,
        id: FunctionId,
        written: &Written,
        has_body: bool,
    ) {
        let span = self.module[id].span;
        if let Some(index) = written.qualifiers.layout.item(LayoutKey::Index) {
            self.check_below(index, 1, MOST_SUBROUTINES);
            if written.subroutine.is_none() {
                self.add(
                    codes::MISPLACED_LAYOUT.at(index.span, "only a subroutine has an `index`"),
                );
            }
        }
        let Some(types) = written.subroutine else { return };
        if !has_body {
            self.add(codes::BAD_SUBROUTINE.at(
                span,
                "`subroutine(…)` belongs on a function's definition, not on its prototype",
            ));
        }
        for &name in types {
            let is_fit = match self.named_type(name) {
                Type::Subroutine(ty) => {
                    let (ty, function) =
                        (&self.module[FunctionId::new(ty.index())], &self.module[id]);
                    ty.result == function.result
                        && self.parameter_types(ty) == self.parameter_types(function)
                        && self.differently_qualified(ty, function).is_none()
                }
                other => other.is_error(),
            };
            if !is_fit {
                self.add(codes::BAD_SUBROUTINE.at(
                    name.span,
                    format!(
                        "`{}` is no subroutine type with this function's signature",
                        self.name(name.symbol)
                    ),
                ));
            }
        }
    }

    pub(super) fn check_subroutine_uniform(&mut self, id: VariableId, written: &Written) {
        let element = self.module.types.innermost(self.module[id].ty);
        if !element.is_error()
            && matches!(element, Type::Subroutine(_))
                != written.subroutine.is_some_and(<[Name]>::is_empty)
        {
            self.add(codes::BAD_SUBROUTINE.at(
                self.module[id].span,
                "a variable of a subroutine type, and no other, is declared `subroutine uniform`",
            ));
        }
    }

    /// A call of something that is no function's name, which only a subroutine uniform can be.
    pub(super) fn call_value(
        &mut self,
        callee: ast::ExprId,
        arguments: Arguments,
        span: Span,
    ) -> ExprId {
        let uniform = self.expr(callee);
        let function = match self.ty(uniform) {
            Type::Subroutine(id) => FunctionId::new(id.index()),
            Type::Error => return self.error(span),
            ty => {
                let diagnostic = codes::NOT_CALLABLE.at(
                    self.span(uniform),
                    format!("this is a `{}`, not a function", self.type_name(ty)),
                );
                let declaration = self
                    .module
                    .root_variable(uniform)
                    .map_or(Span::NONE, |it| self.module[it].span);
                return self.fail(
                    diagnostic
                        .label(declaration, "declared here, which hides any function of that name"),
                );
            }
        };
        if let Err(diagnostic) = self.choose(
            self.name(self.module[function].name),
            &[Callee::User(function)],
            &arguments,
            span,
        ) {
            return match diagnostic {
                Some(diagnostic) => self.fail(*diagnostic),
                None => self.error(span),
            };
        }
        let arguments = self.pass_arguments(function, arguments);
        self.push(
            ExprKind::SubroutineCall { uniform, arguments },
            self.module[function].result,
            span,
        )
    }
}

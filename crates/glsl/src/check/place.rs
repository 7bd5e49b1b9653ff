//! What may be written, and what may be read.

use swizzle_core::{Code, Diagnostic, Span};

use super::Checker;
use crate::{
    ExprId, ExprKind, Flags, Holds, LayoutKey, Stage, Storage, Type, Usage, VariableId, codes,
};

impl Checker<'_> {
    #[inline]
    pub(super) fn check_read(&mut self, expr: ExprId) {
        if self.unit.has_writeonly {
            self.check_not_writeonly(expr, &codes::MEMORY_ACCESS);
        }
    }

    /// For a read by a built-in function or a compound assignment, which glslang lets pass.
    #[inline]
    pub(super) fn check_read_in_passing(&mut self, expr: ExprId) {
        if self.unit.has_writeonly {
            self.check_not_writeonly(expr, self.language.strict(&codes::MEMORY_ACCESS));
        }
    }

    fn check_not_writeonly(&mut self, expr: ExprId, code: &'static Code) {
        // An image's handle may be passed on; the image functions look at its qualifiers.
        if self.flags_along(expr).contains(Flags::WRITEONLY)
            && !self.module.types.holds(self.ty(expr)).contains(Holds::OPAQUE)
        {
            self.add(code.at(self.span(expr), "this memory is `writeonly`, and is read here"));
        }
    }

    /// The flags of a variable and of the members on the way to `expr`.
    pub(super) fn flags_along(&self, mut expr: ExprId) -> Flags {
        let mut flags = Flags::empty();
        loop {
            expr = match self.module[expr].kind {
                ExprKind::Variable(id) => return flags | self.module[id].qualifiers.flags,
                ExprKind::Member { base, index } => {
                    flags |= self.member_of(base, index).qualifiers.flags;
                    base
                }
                ExprKind::Index { base, .. }
                | ExprKind::Swizzle { base, .. }
                | ExprKind::NonUniform(base) => base,
                _ => return flags,
            };
        }
    }

    /// Whether `target` can be written. If not, that has been reported.
    pub(super) fn check_write(&mut self, target: ExprId) -> bool {
        let span = self.span(target);
        let (mut expr, mut last_index) = (target, None);
        let diagnostic = loop {
            match self.module[expr].kind {
                ExprKind::Variable(id) => match self
                    .read_only(id, span)
                    .or_else(|| self.foreign_vertex(id, last_index, span))
                {
                    Some(diagnostic) => break diagnostic,
                    None => {
                        self.module.variables[id].usage |= Usage::WRITTEN;
                        return true;
                    }
                },
                ExprKind::Swizzle { base, selector } if selector.swizzle.is_writable() => {
                    expr = base
                }
                ExprKind::Swizzle { selector, .. } => {
                    break self.repeated_lane(selector, self.span(expr));
                }
                ExprKind::Index { base, index } => (expr, last_index) = (base, Some(index)),
                ExprKind::Member { base, index } => {
                    let member = self.member_of(base, index);
                    if member.qualifiers.flags.contains(Flags::READONLY) {
                        let message = format!(
                            "`{}` is `readonly`, and is written here",
                            self.name(member.name)
                        );
                        let code = match self.module[base].kind {
                            ExprKind::Dereference(_) => {
                                self.language.overlooked(&codes::MEMORY_ACCESS)
                            }
                            _ => &codes::MEMORY_ACCESS,
                        };
                        break code.at(span, message).label(member.span, "declared here");
                    } else if let Type::Struct(id) = self.ty(base) {
                        self.module.types[id].members[index as usize].usage |= Usage::WRITTEN;
                    }
                    expr = base;
                }
                ExprKind::Dereference(_) => return true,
                ExprKind::Error => return false,
                ExprKind::Constant { source: Some(source), .. }
                | ExprKind::Specialized { source, .. } => expr = source,
                _ => break codes::NOT_ASSIGNABLE.at(
                    span,
                    "only a variable or a part of one can be written, and this is a computed value",
                ),
            }
        };
        let is_allowed = !diagnostic.is_error();
        self.add(diagnostic);
        is_allowed
    }

    #[inline]
    fn read_only(&self, id: VariableId, span: Span) -> Option<Diagnostic> {
        let variable = &self.module[id];
        let what = match variable.storage {
            _ if variable.qualifiers.flags.contains(Flags::CONST) => "`const`",
            Storage::Const => "a constant",
            Storage::Input => "an input",
            Storage::Uniform => "a uniform",
            Storage::Buffer if variable.qualifiers.layout.has(LayoutKey::ShaderRecord) => {
                "a shader record"
            }
            Storage::HitAttribute if self.language.stage != Some(Stage::Intersection) => {
                "a hit attribute"
            }
            Storage::TaskPayload if self.language.stage == Some(Stage::Mesh) => {
                "the task's payload"
            }
            _ if self.body.counters.contains(&id) => {
                return Some(codes::WEBGL_RESTRICTION.at(
                    span,
                    "in GLSL ES 1.00, WebGL does not allow a loop's body to change its counter",
                ));
            }
            _ => return None,
        };
        let message = format!("`{}` is {what}, and cannot be written", self.variable_name(id));
        Some(codes::READ_ONLY.at(span, message).label(variable.span, "declared here"))
    }

    /// Each invocation of a tessellation control shader may write only its own vertex.
    #[inline]
    fn foreign_vertex(
        &self,
        id: VariableId,
        index: Option<ExprId>,
        span: Span,
    ) -> Option<Diagnostic> {
        if self.language.stage != Some(Stage::TessControl) || !self.module.is_per_vertex(id) {
            return None;
        }
        let is_own = index.is_some_and(|index| match self.module[index].kind {
            ExprKind::Variable(it) => self.module[it]
                .builtin
                .is_some_and(|it| it.spirv == Some(spirv::BuiltIn::InvocationId)),
            kind => kind == ExprKind::Error,
        });
        (!is_own).then(|| {
            codes::INDEX_RESTRICTED
                .at(span, "a per-vertex output can only be written at the index `gl_InvocationID`")
        })
    }
}

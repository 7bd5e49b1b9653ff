//! Members, indices and `.length()`.

use swizzle_core::{Arithmetic, Edit, Number, ScalarKind, Span, nearest_name};

use super::Checker;
use crate::ast::{self, Name};
use crate::builtins;
use crate::language::Extension::*;
use crate::language::feature;
use crate::{
    ArrayId, ArraySize, BinaryOp, ExprId, ExprKind, Gate, Holds, Member, Stage, Stages, Storage,
    StructId, Type, TypeArgument, Usage, codes,
};

const GEOMETRY_POINT_SIZE: Gate =
    feature::DESKTOP.or(&[OES_geometry_point_size, EXT_geometry_point_size]);
const TESSELLATION_POINT_SIZE: Gate =
    feature::DESKTOP.or(&[OES_tessellation_point_size, EXT_tessellation_point_size]);

impl Checker<'_> {
    #[inline]
    pub(super) fn field(&mut self, base: ExprId, name: Name, span: Span) -> ExprId {
        match self.ty(base) {
            Type::Vector(kind, width) => self.swizzle(base, kind, width, name, span),
            Type::Scalar(kind) => self.swizzle(base, kind, 1, name, span),
            Type::Struct(id) => self.named_member(base, id, name, span),
            Type::Reference(id) => {
                self.check_read(base);
                let block =
                    self.push(ExprKind::Dereference(base), Type::Struct(id), self.span(base));
                self.named_member(block, id, name, span)
            }
            Type::Error => self.error(span),
            ty => {
                let text = self.name(name.symbol);
                let diagnostic = codes::NO_SUCH_MEMBER.at(
                    name.span,
                    format!("`{}` has no members, and no `.{text}`", self.type_name(ty)),
                );
                self.fail(match ty {
                    _ if text == "length" => {
                        diagnostic.suggest("call it", [Edit::new(Span::at(name.span.end), "()")])
                    }
                    Type::Matrix { .. } => diagnostic.note("pick a column first, as in `m[3].xyz`"),
                    Type::Array(_) => diagnostic.note("pick an element first"),
                    _ => diagnostic,
                })
            }
        }
    }

    fn named_member(&mut self, base: ExprId, id: StructId, name: Name, span: Span) -> ExprId {
        if let Some(&index) = self.unit.member_positions.get(&(id, name.symbol)) {
            self.note_use(name.span, self.member_definition(id, index));
            return self.member(base, index, span);
        } else if self.unit.partial_structs.contains(&id) {
            return self.error(span);
        }
        let text = self.name(name.symbol);
        let message = format!("`{}` has no member `{text}`", self.type_name(Type::Struct(id)));
        let diagnostic = codes::NO_SUCH_MEMBER
            .at(name.span, message)
            .label(self.module[id].span, "declared here");
        self.fail(
            match nearest_name(
                text,
                self.module[id].members.iter().take(200).map(|it| self.name(it.name)),
            ) {
                Some(near) => diagnostic
                    .suggest(format!("did you mean `{near}`?"), [Edit::new(name.span, near)]),
                None => diagnostic,
            },
        )
    }

    /// Member `index` of `base`, which is a struct or a block.
    pub(super) fn member_of(&self, base: ExprId, index: u32) -> &Member {
        match self.ty(base) {
            Type::Struct(id) => &self.module[id].members[index as usize],
            _ => unreachable!("only structs and blocks have members"),
        }
    }

    pub(super) fn member(&mut self, base: ExprId, index: u32, span: Span) -> ExprId {
        let Type::Struct(id) = self.ty(base) else { return self.error(span) };
        let member = &mut self.module.types[id].members[index as usize];
        member.usage |= Usage::NAMED;
        let ty = member.ty;
        if member.builtin.is_some_and(|it| it.spirv == Some(spirv::BuiltIn::PointSize))
            && self.language.is_stage(Stages::PRIMITIVE)
        {
            let gate = if self.language.is_stage(Stages::GEOMETRY) {
                &GEOMETRY_POINT_SIZE
            } else {
                &TESSELLATION_POINT_SIZE
            };
            self.require(gate, span, "`gl_PointSize` in this stage");
        }
        let expr = self.push(ExprKind::Member { base, index }, ty, span);
        self.fold_part(expr, base, |this| {
            this.module[id].members[..index as usize]
                .iter()
                .map(|it| this.module.types.components(it.ty) as usize)
                .sum()
        })
    }

    pub(super) fn index(&mut self, base: ExprId, index: Option<ast::ExprId>, span: Span) -> ExprId {
        let Some(index) = index else {
            return self
                .fail(codes::INDEX_TYPE.at(span, "an index is missing between `[` and `]`"));
        };
        let (ty, index) = (self.ty(base), self.value(index));
        let is_integer = matches!(self.ty(index), Type::Scalar(kind) if kind.is_integer());
        if !is_integer && !self.ty(index).is_error() {
            let message = format!(
                "an index must be an integer, and this is `{}`",
                self.type_name(self.ty(index))
            );
            self.add(self.with_conversion_hint(
                codes::INDEX_TYPE.at(self.span(index), message),
                &[(index, Type::INT)],
            ));
        }
        let Some(element) = self.module.types.element(ty) else {
            return match ty {
                Type::Error => self.error(span),
                Type::Reference(_) => {
                    self.binary(BinaryOp::Arithmetic(Arithmetic::Add), base, index, span)
                }
                _ => self.fail(codes::NOT_INDEXABLE.at(
                    span,
                    format!(
                        "`{}` is no array, vector or matrix, and cannot be indexed",
                        self.type_name(ty)
                    ),
                )),
            };
        };
        let expr = self.push(ExprKind::Index { base, index }, element, span);
        match self.integer(index) {
            Some(position) if self.check_in_range(base, position, self.span(index)) => self
                .fold_part(expr, base, |this| {
                    position as usize * this.module.types.components(element) as usize
                }),
            None if is_integer => {
                self.check_varying_index(base, index);
                expr
            }
            // It was to be a constant, and has no value.
            _ if self.known(base).is_some() => self.error(span),
            _ => expr,
        }
    }

    fn check_in_range(&mut self, base: ExprId, position: i128, span: Span) -> bool {
        let ty = self.ty(base);
        let length = match self.module.types.as_array(ty).map(|array| array.size) {
            Some(ArraySize::Implicit { .. }) => {
                self.builtin_of(base).and_then(|it| it.size_limit()).map(|name| self.limit(name))
            }
            Some(ArraySize::Specialized { .. }) if self.known(base).is_none() => None,
            _ => self.module.types.length(ty),
        };
        let is_open =
            matches!(self.module.types.as_array(ty), Some(it) if it.size == ArraySize::Runtime);
        let end = match length {
            None if is_open && self.allows(&feature::WIDE_INDICES) => i64::MAX,
            _ => length.unwrap_or(i32::MAX as u32).into(),
        };
        if !(0..end.into()).contains(&position) {
            let bound = length.map_or("indices start at 0".into(), |length| {
                format!("its indices are 0 to {}", length.saturating_sub(1))
            });
            self.add(
                codes::INDEX_OUT_OF_RANGE
                    .at(span, format!("`{}` has no index {position}: {bound}", self.type_name(ty))),
            );
            return false;
        }
        if let Type::Array(id) = ty
            && let ArraySize::Implicit { used } = &mut self.module.types[id].size
        {
            *used = (*used).max(position as u32 + 1);
        }
        true
    }

    pub(super) fn builtin_of(&self, expr: ExprId) -> Option<&'static builtins::BuiltinVariable> {
        match self.module[expr].kind {
            ExprKind::Variable(id) => self.module[id].builtin,
            ExprKind::Member { base, index } => self.member_of(base, index).builtin,
            _ => None,
        }
    }

    /// The rules for an index that is not a constant.
    fn check_varying_index(&mut self, base: ExprId, index: ExprId) {
        let (ty, span) = (self.ty(base), self.span(index));
        if self.has_webgl1_limits() {
            self.check_webgl_index(base, index);
        }
        let Type::Array(id) = ty else { return };
        if matches!(self.module[id].size, ArraySize::Implicit { .. }) {
            self.varying_index_without_size(base, id, span);
        }
        let storage = self.module.root_variable(base).map(|root| self.module[root].storage);
        let (is_block, holds) =
            (self.module.types.block(ty).is_some(), self.module.types.holds(ty));
        let is_modern = self.language.at_least(130, 300);
        let (gate, what): (&Gate, _) = match storage {
            _ if self.known(index).is_some()
                || (self.language.target.is_vulkan() && !self.language.is_es()) =>
            {
                return;
            }
            Some(Storage::Buffer) if is_block => (&feature::DESKTOP_GPU_SHADER5, "buffer blocks"),
            Some(Storage::Uniform) if is_block => (&feature::GPU_SHADER5, "uniform blocks"),
            Some(Storage::Output)
                if is_modern
                    && self.language.stage == Some(Stage::Fragment)
                    && self.builtin_of(base).is_none() =>
            {
                (&feature::DESKTOP, "fragment outputs")
            }
            _ if holds.contains(Holds::STORAGE_IMAGE) => (&feature::DESKTOP, "images"),
            _ if matches!(
                self.module.types.innermost(ty),
                Type::AtomicCounter | Type::Subroutine(_)
            ) =>
            {
                return;
            }
            _ if is_modern && holds.contains(Holds::OPAQUE) => (&feature::GPU_SHADER5, "samplers"),
            _ => return,
        };
        if !self.allows(gate) {
            self.add(codes::INDEX_RESTRICTED.at(
                span,
                format!(
                    "in {}, an array of {what} takes only constant indices",
                    self.language.version
                ),
            ));
        }
    }

    fn varying_index_without_size(&mut self, base: ExprId, id: ArrayId, span: Span) {
        let variable = if let ExprKind::Variable(variable) = self.module[base].kind {
            Some(variable)
        } else {
            None
        };
        let types = &self.module.types;
        let is_descriptor = variable.is_some_and(|it| {
            matches!(self.module[it].storage, Storage::Uniform | Storage::Buffer)
        }) && (types.block(self.ty(base)).is_some()
            || types.holds(self.ty(base)).contains(Holds::OPAQUE));
        if is_descriptor && self.allows(&feature::NONUNIFORM) {
            self.module.types[id].size = ArraySize::Runtime;
        } else if !variable.is_some_and(|it| {
            self.module.is_per_vertex(it) && self.language.stage != Some(Stage::Geometry)
        }) {
            let diagnostic = codes::UNSIZED_ARRAY
                .at(span, "this array has no size yet, so it takes only constant indices");
            self.add(if is_descriptor && self.language.target.is_vulkan() {
                diagnostic.note("for an array of descriptors, add `#extension GL_EXT_nonuniform_qualifier : require`")
            } else {
                diagnostic
            });
        }
    }

    /// How many elements an invocation holds is settled with the pipeline, so it can size an array.
    fn matrix_length(&mut self, length: ExprId) -> ExprId {
        let default = self
            .store(&[Number::i32(1).convert(self.ty(length).scalar().unwrap_or(ScalarKind::I32))]);
        self.folded_to(length, default, true)
    }

    /// `base.name(arguments)`
    pub(super) fn method(
        &mut self,
        base: ast::ExprId,
        name: Name,
        has_arguments: bool,
        span: Span,
    ) -> ExprId {
        let base = self.expr(base);
        let ty = self.ty(base);
        if ty.is_error() {
            return self.error(span);
        }
        let is_wide = self.name(name.symbol) == "length64" && self.allows(&feature::WIDE_INDICES);
        let result = if is_wide { Type::Scalar(ScalarKind::I64) } else { Type::INT };
        if (self.name(name.symbol) != "length" && !is_wide) || has_arguments {
            return self.fail(
                codes::NO_SUCH_MEMBER
                    .at(name.span, "the only method is `length()`, which takes no arguments"),
            );
        }
        match ty {
            Type::Array(_) => self.require(&feature::V120, name.span, "`.length()`"),
            Type::Shaped(..) => true,
            Type::Vector(..) | Type::Matrix { .. } => self.require(
                &feature::FREE_QUALIFIERS,
                name.span,
                "`.length()` of a vector or matrix",
            ),
            _ => {
                return self.fail(
                    codes::NO_SUCH_MEMBER
                        .at(name.span, format!("`{}` has no `.length()`", self.type_name(ty))),
                );
            }
        };
        let length = self.push(ExprKind::Length(base), result, span);
        match self.module.types.shape_of(ty).map(|shape| (shape.family, shape.arguments[0])) {
            Some((family, _)) if family.is_matrix() => return self.matrix_length(length),
            Some((_, TypeArgument::Specialized { value, .. })) => {
                return self.construct_from(value, result, span);
            }
            _ => {}
        }
        match (self.module.types.as_array(ty).map(|array| array.size), self.module.types.length(ty))
        {
            (Some(ArraySize::Specialized { size, .. }), _) => {
                self.construct_from(size, result, span)
            }
            (_, Some(count)) => {
                let value = self
                    .store(&[Number::i32(count as i32)
                        .convert(result.scalar().unwrap_or(ScalarKind::I32))]);
                self.folded_to(length, value, false)
            }
            (Some(ArraySize::Runtime), _)
                if matches!(self.module[base].kind, ExprKind::Member { .. }) =>
            {
                length
            }
            (Some(ArraySize::Implicit { .. }), _)
                if self.allows(&feature::BUFFER_BLOCKS)
                    && !self
                        .module
                        .root_variable(base)
                        .is_some_and(|it| self.module.is_per_vertex(it)) =>
            {
                length
            }
            _ => self.fail(
                codes::UNSIZED_ARRAY.at(span, "this array has no size yet, so it has no length"),
            ),
        }
    }
}

//! Constructors and initializer lists.

use smallvec::SmallVec;
use swizzle_core::{Arithmetic, Number, ScalarKind, Span};

use super::Checker;
use crate::language::feature;
use crate::layout::Layouts;
use crate::{
    ArraySize, BinaryOp, ExprId, ExprKind, Gate, Holds, ImageClass, ImageType, Type, ast, codes,
    count, evaluate,
};

pub(super) type Arguments = SmallVec<[ExprId; 8]>;

const MATRIX_FROM_MATRIX: Gate = Gate::since(120, 100);

fn is_address_cast(from: Type, to: Type) -> bool {
    let is_address =
        |ty| matches!(ty, Type::Scalar(ScalarKind::U64) | Type::Vector(ScalarKind::U32, 2));
    match (from, to) {
        (Type::Reference(_), Type::Reference(_)) => true,
        (other, Type::Reference(_) | Type::AccelerationStructure) | (Type::Reference(_), other) => {
            is_address(other)
        }
        _ => false,
    }
}

impl Checker<'_> {
    pub(super) fn construct(&mut self, ty: Type, arguments: Arguments, span: Span) -> ExprId {
        if ty.is_error() || arguments.iter().any(|&it| self.ty(it).is_error()) {
            return self.error(span);
        }
        match (ty, &arguments[..]) {
            (_, &[only])
                if is_address_cast(self.ty(only), ty)
                    && !self.is_buffer_type(ty)
                    && !self.is_buffer_type(self.ty(only)) =>
            {
                self.address_cast(ty, only, span)
            }
            (Type::Shaped(..), _) => self.construct_shaped(ty, &arguments, span),
            (Type::Scalar(kind) | Type::Vector(kind, _) | Type::Matrix { scalar: kind, .. }, _) => {
                self.construct_numeric(ty, kind, &arguments, span)
            }
            (
                Type::Image(
                    image @ ImageType { class: ImageClass::Sampler | ImageClass::Shadow, .. },
                ),
                _,
            ) if self.language.target.is_vulkan() => self.join_sampler(image, &arguments, span),
            (Type::Array(_) | Type::Struct(_), _)
                if !self.module.types.holds(ty).contains(Holds::OPAQUE) =>
            {
                self.construct_aggregate(ty, arguments, span)
            }
            (Type::Reference(_) | Type::AccelerationStructure, _) if !self.is_buffer_type(ty) => {
                let message = format!(
                    "`{}` is made from one address: a `uint64_t`, a `uvec2` or a reference",
                    self.type_name(ty)
                );
                self.fail(codes::CONSTRUCTOR_ARGUMENT.at(span, message))
            }
            _ => self.fail(
                codes::NOT_CONSTRUCTIBLE
                    .at(span, format!("`{}` has no constructor", self.type_name(ty))),
            ),
        }
    }

    /// `ty(operand)`
    pub(super) fn construct_from(&mut self, operand: ExprId, ty: Type, span: Span) -> ExprId {
        self.construct(ty, Arguments::from_slice(&[operand]), span)
    }

    #[inline]
    pub(super) fn construction(&mut self, ty: Type, arguments: &[ExprId], span: Span) -> ExprId {
        let list = self.module.expression_lists.push(arguments);
        self.push(ExprKind::Construct(list), ty, span)
    }

    /// An address that is made of constants is a constant as a `uint64_t`.
    fn address_cast(&mut self, ty: Type, operand: ExprId, span: Span) -> ExprId {
        let cast = self.construction(ty, &[operand], span);
        match self.constant_address(operand) {
            Some(address) if ty == Type::Scalar(ScalarKind::U64) => {
                let value = self.store(&[Number::from_bits(ScalarKind::U64, address)]);
                self.folded_to(cast, value, false)
            }
            _ => cast,
        }
    }

    /// Shaders write `uint64_t(T(uint64_t(0)) + 1)` for the size of the block `T`.
    fn constant_address(&self, mut origin: ExprId) -> Option<u64> {
        let mut moved = 0_u64;
        loop {
            origin = match (self.module[origin].kind, self.ty(origin)) {
                (ExprKind::Construct(operands), Type::Reference(_)) => self.module[operands][0],
                (ExprKind::Conditional { condition, arms }, _) => {
                    let is_first = self.module.value_of(condition)?[0].to_bool();
                    self.module[arms][usize::from(!is_first)]
                }
                (
                    ExprKind::Binary { op: BinaryOp::Arithmetic(op), left, right },
                    Type::Reference(block),
                ) => {
                    let count = self.integer(right)?;
                    let count = if op == Arithmetic::Subtract { -count } else { count };
                    let stride = Layouts::new(&self.module.types).reference_stride(block);
                    moved = moved.wrapping_add(stride.wrapping_mul(count as u64));
                    left
                }
                _ => return Some(moved.wrapping_add(self.integer(origin)? as u64)),
            };
        }
    }

    fn construct_numeric(
        &mut self,
        ty: Type,
        kind: ScalarKind,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let wanted = self.module.types.components(ty) as usize;
        let (mut given, mut is_specializable) = (0, ty.width().is_some());
        for &argument in arguments {
            let (from, at) = (self.ty(argument), self.span(argument));
            let (Some(from_kind), Some(_)) = (from.scalar(), self.fixed_components(from)) else {
                let message = format!(
                    "`{}` is made of scalars, vectors and matrices, and this is `{}`",
                    self.type_name(ty),
                    self.type_name(from)
                );
                return self.fail(codes::CONSTRUCTOR_ARGUMENT.at(at, message));
            };
            if given >= wanted {
                let message = format!(
                    "`{}` has {}, and is full before this argument",
                    self.type_name(ty),
                    count(wanted, "component")
                );
                return self.fail(codes::CONSTRUCTOR_COUNT.at(at, message));
            }
            if matches!((ty, from), (Type::Matrix { .. }, Type::Matrix { .. })) {
                if arguments.len() > 1 {
                    return self.fail(
                        codes::CONSTRUCTOR_ARGUMENT
                            .at(at, "a matrix that is made from a matrix takes no other argument"),
                    );
                }
                self.require(&MATRIX_FROM_MATRIX, span, "matrices made from matrices");
                given = wanted;
            }
            given += self.module.types.components(from) as usize;
            is_specializable &= from_kind.is_float() == kind.is_float() && from.width().is_some();
        }
        if given < wanted && given != 1 {
            let message = format!(
                "`{}` has {}, and is given {given}",
                self.type_name(ty),
                count(wanted, "component")
            );
            return self.fail(codes::CONSTRUCTOR_COUNT.at(span, message));
        }
        let first = self.ty(arguments[0]);
        let expr = self.construction(ty, arguments, span);
        self.fold(expr, arguments, is_specializable, |values, result| {
            evaluate::construct(ty, kind, wanted, first, values, result)
        })
    }

    fn join_sampler(&mut self, image: ImageType, arguments: &[ExprId], span: Span) -> ExprId {
        let texture = Type::Image(ImageType { class: ImageClass::Texture, ..image });
        match *arguments {
            [first, second]
                if self.ty(first) == texture && matches!(self.ty(second), Type::Sampler { .. }) =>
            {
                self.construction(Type::Image(image), arguments, span)
            }
            _ => self.fail(codes::CONSTRUCTOR_ARGUMENT.at(
                span,
                format!("`{image}` is made from a `{}` and a `sampler`", self.type_name(texture)),
            )),
        }
    }

    /// The type of part `position` of an array, a struct, a matrix or a vector.
    fn part_type(&self, ty: Type, position: usize) -> Type {
        match ty {
            Type::Struct(id) => {
                self.module[id].members.get(position).map_or(Type::Error, |member| member.ty)
            }
            _ => self.module.types.element(ty).unwrap_or(Type::Error),
        }
    }

    /// Makes a `ty` of one value for each part. Sizes that `ty` leaves open come from the parts.
    fn construct_aggregate(&mut self, mut ty: Type, mut parts: Arguments, span: Span) -> ExprId {
        if let (Some(array), Some(&first)) = (self.module.types.as_array(ty), parts.first()) {
            let size = if array.size.count().is_some() {
                array.size
            } else {
                ArraySize::Fixed(parts.len() as u32)
            };
            let element = self.sized_like(array.element, self.ty(first));
            ty = self.module.types.array(element, size);
        }
        let (wanted, unit) = match ty {
            Type::Struct(id) if self.unit.partial_structs.contains(&id) => return self.error(span),
            Type::Struct(id) => (self.module[id].members.len(), "member"),
            _ => (self.module.types.length(ty).unwrap_or(1) as usize, "element"),
        };
        if parts.len() != wanted {
            let message = format!(
                "`{}` has {}, and is given {}",
                self.type_name(ty),
                count(wanted, unit),
                parts.len()
            );
            return self.fail(codes::CONSTRUCTOR_COUNT.at(span, message));
        }
        for (position, part) in parts.iter_mut().enumerate() {
            *part = self.coerce(
                *part,
                self.part_type(ty, position),
                &codes::CONSTRUCTOR_ARGUMENT,
                |this| match ty {
                    Type::Struct(id) => format!(
                        "the member `{}`",
                        this.name(this.module[id].members[position].name)
                    ),
                    _ => format!("each element of `{}`", this.type_name(ty)),
                },
            );
        }
        if parts.iter().any(|&part| self.ty(part).is_error())
            || self.module.types.holds(ty).contains(Holds::ERROR)
        {
            return self.error(span);
        }
        let expr = self.construction(ty, &parts, span);
        self.fold(expr, &parts, true, |values, result| {
            values.iter().for_each(|part| result.extend_from_slice(part))
        })
    }

    /// `declared`, with the sizes that it leaves open taken from `actual` if that is otherwise alike.
    pub(super) fn sized_like(&self, declared: Type, actual: Type) -> Type {
        let types = &self.module.types;
        let mut pairs = types.dimensions(declared).zip(types.dimensions(actual));
        let sizes_agree = pairs.all(|(a, b)| {
            b.size.count().is_some() && (a.size.count().is_none() || a.size == b.size)
        });
        let is_alike = types.innermost(declared) == types.innermost(actual)
            && types.dimensions(declared).count() == types.dimensions(actual).count();
        if is_alike && sizes_agree { actual } else { declared }
    }

    /// Checks what initializes a `ty`. Only a list is made to fit it.
    #[inline]
    pub(super) fn initial_value(&mut self, id: ast::ExprId, ty: Type) -> ExprId {
        match self.ast.expressions[id] {
            ast::Expr { kind: ast::ExprKind::List(items), span } => {
                let is_null = self.ast.expression_lists[items].is_empty();
                let is_allowed =
                    is_null || self.require(&feature::PACK_420, span, "initializer lists");
                self.muted_if(!is_allowed, |this| {
                    this.list(&this.ast.expression_lists[items], ty, span)
                })
            }
            _ => self.value(id),
        }
    }

    fn list(&mut self, items: &[ast::ExprId], ty: Type, span: Span) -> ExprId {
        let parts: Arguments = items
            .iter()
            .enumerate()
            .map(|(position, &id)| self.initial_value(id, self.part_type(ty, position)))
            .collect();
        match ty {
            _ if ty.is_error() || parts.iter().any(|&it| self.ty(it).is_error()) => {
                self.error(span)
            }
            _ if parts.is_empty() => {
                let ty = self.require_sizes(ty, 0, span, "an array that `{}` initializes");
                self.unit.late_constants += 1;
                self.push(ExprKind::Null, ty, span)
            }
            Type::Shaped(..) if self.module.types.length(ty) == Some(parts.len() as u32) => {
                self.construct_shaped(ty, &parts, span)
            }
            Type::Array(_) | Type::Struct(_) | Type::Vector(..) | Type::Matrix { .. } => {
                self.construct_aggregate(ty, parts, span)
            }
            _ => self.fail(codes::CONSTRUCTOR_ARGUMENT.at(
                span,
                format!("`{}` has no parts, so braces cannot initialize it", self.type_name(ty)),
            )),
        }
    }
}

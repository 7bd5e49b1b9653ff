//! The types that take arguments between `<` and `>`, and their constructors.

use swizzle_core::{ScalarKind, Span};

use super::Checker;
use crate::keyword::Template;
use crate::language::feature;
use crate::{ExprId, ExprKind, Family, Shape, Type, TypeArgument, ast, codes, count};

pub(super) const USE_ACCUMULATOR: TypeArgument = TypeArgument::Fixed(2);
const GROUP_SCOPES: [u32; 2] = [spirv::Scope::Workgroup as u32, spirv::Scope::Subgroup as u32];
const MOST_TENSOR_DIMENSIONS: u32 = 5;

/// Whether the two are equal, or specialization can make them so.
pub(super) fn may_be_equal(a: TypeArgument, b: TypeArgument) -> bool {
    a == b || a.fixed().is_none() || b.fixed().is_none()
}

impl Checker<'_> {
    pub(super) fn template_type(
        &mut self,
        template: Template,
        syntax: &[ast::ExprId],
        span: Span,
    ) -> Type {
        let (kind, rest) = match (template, self.ast.expressions[syntax[0]].kind) {
            (Template::TensorLayout | Template::TensorView, _) => (ScalarKind::U32, syntax),
            (Template::CooperativeMatrixNv(class), _) => {
                let Some(kind) = self.kind_of_width(class, syntax[0]) else { return Type::Error };
                (kind, &syntax[1..])
            }
            (_, ast::ExprKind::Type(Type::Scalar(kind))) => (kind, &syntax[1..]),
            (_, ast::ExprKind::Name(symbol)) if self.unit.scopes.lookup(symbol).is_none() => {
                let span = self.ast.expressions[syntax[0]].span;
                self.undeclared(ast::Name { symbol, span }, "type");
                return Type::Error;
            }
            _ => return self.bad_type(span, "its first argument must be a scalar type".into()),
        };
        let arguments: Vec<_> = rest.iter().map(|&it| self.value(it)).collect();
        let family = match template {
            Template::CooperativeMatrix => Family::CooperativeMatrix,
            Template::CooperativeMatrixNv(_) => Family::CooperativeMatrixNv,
            Template::LongVector => Family::LongVector,
            Template::CooperativeVector => Family::CooperativeVector,
            Template::TensorLayout => Family::TensorLayout,
            Template::TensorView => Family::TensorView,
            Template::Tensor => Family::Tensor(Type::Scalar(kind)),
        };
        self.type_with_arguments(family, kind, &arguments, span)
    }

    /// The kind that is like `class`, and as wide as the expression says.
    fn kind_of_width(&mut self, class: ScalarKind, bits: ast::ExprId) -> Option<ScalarKind> {
        let (span, bits) =
            (self.ast.expressions[bits].span, self.unsigned_constant(bits, "a width")?);
        let kind = ScalarKind::ALL.into_iter().find(|kind| {
            kind.bits() == bits
                && !kind.is_compact_float()
                && (kind.is_float(), kind.is_signed(), kind.is_unsigned())
                    == (class.is_float(), class.is_signed(), class.is_unsigned())
        });
        if kind.is_none() {
            self.bad_type(span, format!("there is no such scalar of {bits} bits"));
        }
        kind
    }

    #[cold]
    fn bad_type(&mut self, span: Span, problem: String) -> Type {
        self.add(codes::TYPE_ARGUMENT.at(span, format!("this is no type: {problem}")));
        Type::Error
    }

    /// `kind` is that of the scalars, in a family that has any.
    pub(super) fn type_with_arguments(
        &mut self,
        family: Family,
        kind: ScalarKind,
        given: &[ExprId],
        span: Span,
    ) -> Type {
        let arguments: Option<Vec<_>> = given.iter().map(|&it| self.type_argument(it)).collect();
        let Some(mut arguments) = arguments else { return Type::Error };
        let first = arguments.first().copied().unwrap_or(TypeArgument::Fixed(1));
        let defaults = match family {
            Family::TensorLayout => vec![first, TypeArgument::Fixed(0)],
            Family::TensorView => {
                let order = (0..first.usual().min(MOST_TENSOR_DIMENSIONS)).map(TypeArgument::Fixed);
                [first, TypeArgument::Fixed(0)].into_iter().chain(order).collect()
            }
            _ => Vec::new(),
        };
        let wanted = match family {
            Family::CooperativeMatrix => 4,
            Family::CooperativeMatrixNv => 3,
            _ => defaults.len().max(1),
        };
        arguments.extend(defaults.iter().skip(arguments.len().max(1)));
        if family.is_matrix() && first.fixed().is_some_and(|scope| !GROUP_SCOPES.contains(&scope)) {
            self.refuse_in_vulkan(
                span,
                "a cooperative matrix belongs to a subgroup or a workgroup",
            );
        }
        let is_addressing = !defaults.is_empty();
        let problem = match first.fixed() {
            Some(count) if is_addressing && !(1..=MOST_TENSOR_DIMENSIONS).contains(&count) => {
                format!("a tensor has 1 to {MOST_TENSOR_DIMENSIONS} dimensions")
            }
            _ if arguments.len() != wanted => {
                format!("it takes {}, and is given {}", count(wanted, "number"), given.len())
            }
            Some(0) if !family.is_matrix() => "its size must be at least 1".into(),
            Some(lanes) if family.is_vector() && lanes > u16::MAX.into() => {
                format!("a vector has at most {} lanes", u16::MAX)
            }
            _ if kind == ScalarKind::Bool
                && (family.is_matrix() || family == Family::CooperativeVector) =>
            {
                "its scalars must be numbers".into()
            }
            Some(width @ 2..=4) if family == Family::LongVector => {
                return Type::Vector(kind, width as u8);
            }
            _ => return self.shaped(kind, Shape { family, arguments: arguments.into() }, span),
        };
        self.bad_type(span, problem)
    }

    pub(super) fn shaped(&mut self, kind: ScalarKind, shape: Shape, span: Span) -> Type {
        let family = shape.family;
        let Some(id) = self.module.types.shape(shape) else {
            self.report
                .stop(span, format!("there are more than {} types with arguments", u16::MAX));
            return Type::Error;
        };
        self.module.uses_vulkan_memory_model |=
            family.is_matrix() || family == Family::CooperativeVector;
        if family.is_matrix() || family.is_vector() {
            Type::Shaped(kind, id)
        } else {
            Type::Parameterized(id)
        }
    }

    fn type_argument(&mut self, value: ExprId) -> Option<TypeArgument> {
        let is_whole = matches!(self.ty(value), Type::Scalar(kind) if !kind.is_float());
        let known = self.known(value).filter(|_| is_whole).and_then(|(number, is_specialized)| {
            Some((u32::try_from(self.module.numbers[number].to_integer()).ok()?, is_specialized))
        });
        match known {
            Some((number, false)) => Some(TypeArgument::Fixed(number)),
            Some((default, true)) => {
                let value = self.first_alike(self.before_change_of_sign(value));
                Some(TypeArgument::Specialized { value, default })
            }
            None if self.ty(value).is_error() => None,
            None => {
                let message = "a type's argument must be a constant integer that is not negative";
                self.add(codes::CONSTANT_REQUIRED.at(self.span(value), message));
                None
            }
        }
    }

    /// A function converts an `int` argument to `uint`, and a type takes it as it is.
    fn before_change_of_sign(&self, value: ExprId) -> ExprId {
        match self.module[value].kind {
            ExprKind::Specialized { source, .. }
                if let ExprKind::Convert(from) = self.module[source].kind
                    && (self.ty(from), self.ty(value)) == (Type::INT, Type::UINT) =>
            {
                from
            }
            _ => value,
        }
    }

    /// The constructor of a cooperative matrix, or of a long or cooperative vector.
    pub(super) fn construct_shaped(
        &mut self,
        ty: Type,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let types = &self.module.types;
        let is_matrix = types.is_cooperative_matrix(ty);
        let is_fit = match *arguments {
            [only] if matches!(self.ty(only), Type::Scalar(_)) => true,
            [only] if self.is_constructed_from(ty, self.ty(only)) => true,
            _ => {
                let lanes = arguments.iter().map(|&it| self.fixed_components(self.ty(it)));
                let lanes: Option<Vec<u32>> = lanes.collect();
                match (types.length(ty), lanes.as_deref()) {
                    (Some(wanted), Some([earlier @ .., last])) => {
                        let before: u32 = earlier.iter().sum();
                        before < wanted && before + last >= wanted
                    }
                    // A length that can be specialized takes as many scalars as its default.
                    (None, Some(lanes)) if !is_matrix => types.shape_of(ty).is_some_and(|shape| {
                        lanes.iter().all(|&count| count == 1)
                            && shape.arguments[0].usual() as usize == lanes.len()
                    }),
                    _ => false,
                }
            }
        };
        if !is_fit {
            let parts = match is_matrix {
                true => "one scalar, or a matrix of the same scope, size and use",
                false => "one scalar, a vector as long, or just enough scalars and vectors",
            };
            let message = format!("`{}` is made from {parts}", self.type_name(ty));
            return self.fail(codes::CONSTRUCTOR_ARGUMENT.at(span, message));
        }
        self.unit.late_constants += 1;
        self.construction(ty, arguments, span)
    }

    /// How many scalars a constructor can take from a `ty`.
    pub(super) fn fixed_components(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Shaped(..) => self.module.types.length(ty),
            _ => ty.scalar().map(|_| self.module.types.components(ty)),
        }
    }

    /// Whether `to` can be made from `from` element by element.
    pub(super) fn is_constructed_from(&self, to: Type, from: Type) -> bool {
        let types = &self.module.types;
        let (Some(to), Some(from)) = (types.shape_of(to), types.shape_of(from)) else {
            return false;
        };
        let is_alike = (to.family == from.family && to.family.is_matrix())
            || (to.family.is_vector() && from.family.is_vector());
        let may_change_use = self.allows(&feature::MATRIX_MAINTENANCE)
            || (self.allows(&feature::COOPERATIVE_MATRICES_2)
                && from.arguments.get(3) == Some(&USE_ACCUMULATOR));
        let compared = if may_change_use { 3 } else { 4 };
        let mut pairs = to.arguments.iter().zip(&*from.arguments).take(compared);
        is_alike && pairs.all(|(&a, &b)| may_be_equal(a, b))
    }
}

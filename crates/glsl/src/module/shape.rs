//! The types that take arguments, as `coopmat<float, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA>` does.

use std::borrow::Cow;

use super::{ExprId, IntrinsicId, Type};

/// Such a type without the scalar kind that [`Type::Shaped`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub family: Family,
    /// In the order of the source, with those that were left out.
    pub arguments: Cow<'static, [TypeArgument]>,
}

/// Sixteen bits, so that a [`Type`] fits in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId(pub(super) u16);

/// The shapes that built-in functions name. They have the first handles in every module.
pub(super) static BUILTIN_SHAPES: [Shape; 2] = [
    Shape { family: Family::LongVector, arguments: Cow::Borrowed(&[TypeArgument::Fixed(8)]) },
    Shape { family: Family::LongVector, arguments: Cow::Borrowed(&[TypeArgument::Fixed(16)]) },
];

impl ShapeId {
    pub(crate) const EIGHT_LANES: ShapeId = ShapeId(0);
    pub(crate) const SIXTEEN_LANES: ShapeId = ShapeId(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Scope, rows, columns and use.
    CooperativeMatrix,
    /// Scope, rows and columns.
    CooperativeMatrixNv,
    /// The number of lanes, which is not a fixed 2, 3 or 4.
    LongVector,
    /// The number of lanes.
    CooperativeVector,
    /// Dimensions and clamp mode.
    TensorLayout,
    /// Dimensions, whether the view has its own, and their permutation.
    TensorView,
    /// The type of the elements, and the rank.
    Tensor(Type),
    /// `spirv_type(…)`
    Intrinsic(IntrinsicId),
}

impl Family {
    pub fn is_matrix(self) -> bool {
        matches!(self, Family::CooperativeMatrix | Family::CooperativeMatrixNv)
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Family::LongVector | Family::CooperativeVector)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeArgument {
    Fixed(u32),
    /// `value` is an [`ExprKind::Specialized`](super::ExprKind::Specialized).
    Specialized {
        value: ExprId,
        default: u32,
    },
}

impl TypeArgument {
    pub fn fixed(self) -> Option<u32> {
        if let TypeArgument::Fixed(number) = self { Some(number) } else { None }
    }

    /// The value if no specialization changes it.
    pub fn usual(self) -> u32 {
        let (TypeArgument::Fixed(number) | TypeArgument::Specialized { default: number, .. }) =
            self;
        number
    }
}

impl Shape {
    /// The type as GLSL spells it. `element` is the name of its scalar type.
    pub(super) fn spell(&self, element: &str) -> String {
        let (name, element) = match self.family {
            Family::CooperativeMatrix => ("coopmat", Some(element)),
            Family::CooperativeMatrixNv => ("coopmatNV", Some(element)),
            Family::LongVector => ("vector", Some(element)),
            Family::CooperativeVector => ("coopvecNV", Some(element)),
            Family::TensorLayout => ("tensorLayoutNV", None),
            Family::TensorView => ("tensorViewNV", None),
            Family::Tensor(_) => ("tensorARM", Some(element)),
            Family::Intrinsic(_) => return "spirv_type".into(),
        };
        let arguments = self.arguments.iter().enumerate().map(|(position, argument)| {
            match (self.family.is_matrix(), position, argument) {
                (true, 0, TypeArgument::Fixed(2)) => "gl_ScopeWorkgroup".into(),
                (true, 0, TypeArgument::Fixed(3)) => "gl_ScopeSubgroup".into(),
                (true, 3, &TypeArgument::Fixed(usage @ 0..=2)) => {
                    format!("gl_MatrixUse{}", ["A", "B", "Accumulator"][usage as usize])
                }
                (.., TypeArgument::Fixed(number)) => number.to_string(),
                (.., TypeArgument::Specialized { default, .. }) => format!("{default} by default"),
            }
        });
        let all: Vec<_> = element.map(str::to_owned).into_iter().chain(arguments).collect();
        format!("{name}<{}>", all.join(", "))
    }
}

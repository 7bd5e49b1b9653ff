//! Generic signatures, and their expansion into overloads.

use smallvec::SmallVec;
use swizzle_core::ScalarKind::{self, *};

use super::Lowering;
use crate::language::feature;
use crate::type_names::{self, spell};
use crate::{Direction, Gate, ImageClass, ImageShape, ImageType, Language, Type};

#[derive(Debug)]
pub struct BuiltinFunction {
    pub name: &'static str,
    /// One sentence, after a space.
    pub doc: &'static str,
    pub signatures: &'static [Signature],
}

impl PartialEq for BuiltinFunction {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for BuiltinFunction {}

/// A family of overloads: one for each choice of scalar kind `T`, size and image shape.
#[derive(Debug)]
pub struct Signature {
    pub gate: Gate,
    pub lowering: Lowering,
    pub(super) over: Domain,
    pub(super) result: Pattern,
    pub(super) parameters: &'static [Pattern],
    /// Separated by white space.
    pub(super) names: &'static str,
}

/// What a signature's variables range over. An empty list is a variable that it does not use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Domain {
    pub kinds: &'static [ScalarKind],
    pub shapes: &'static [ImageShape],
}

/// What an argument is for, and so what is asked of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A scalar that stands for every lane. The checker widens it to the result's width.
    Spread,
    Constant,
    Out,
    /// A place in buffer or shared memory, or a ray query, which is passed by pointer.
    Memory,
    /// A shader input, which is passed by pointer.
    Interpolant,
    /// The location of a ray payload or of callable data, whose pointer is passed in its place.
    PayloadLocation,
    /// An image that is read.
    ImageRead,
    /// An image that is written.
    ImageWrite,
    /// An image that is read and written.
    ImageAtomic,
    /// The depth reference of a shadow lookup.
    Compare,
    Lod,
    Bias,
    /// There are two: along x, then along y.
    Gradient,
    /// A constant texel offset.
    Offset,
    /// A gather's offset, which later versions let vary.
    GatherOffset,
    /// Four constant offsets.
    Offsets,
    /// The constant channel that a gather reads; 0 if it is left out.
    Component,
    Sample,
}

impl Role {
    pub fn direction(self) -> Direction {
        if self == Role::Out { Direction::Out } else { Direction::In }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Scalar {
    Is(ScalarKind),
    T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    Is(u8),
    /// 1 to 4.
    Any,
    /// 2 to 4.
    Vector,
    /// The second size, 2 to 4: a matrix's rows.
    Rows,
    /// The image's dimensions.
    Dimensions,
    /// The image's dimensions and layer, and this many more.
    Coordinate(u8),
    /// A coordinate with the depth reference in it.
    ShadowCoordinate,
    /// A storage image's coordinate, where a cube's face and layer are one number.
    Texel,
    /// What `textureSize` gives.
    Extent,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    Exact(Type),
    Lanes(Scalar, Size),
    Matrix { columns: Size, rows: Size },
    Image(ImageClass),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub form: Form,
    pub role: Role,
    pub optional: bool,
    pub array: u8,
}

/// One signature with all its variables chosen.
#[derive(Clone, Debug)]
pub struct Overload {
    pub function: &'static BuiltinFunction,
    pub signature: &'static Signature,
    pub result: Type,
    pub parameters: SmallVec<[Parameter; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub ty: ParameterType,
    pub role: Role,
    pub optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterType {
    Plain(Type),
    Array(Type, u8),
}

/// A value for each of a signature's variables.
#[derive(Clone, Copy)]
struct Choice {
    kind: ScalarKind,
    size: u8,
    rows: u8,
    shape: ImageShape,
}

impl Choice {
    fn size(self, size: Size) -> u8 {
        let dimensions = self.shape.dimensions();
        let coordinate = dimensions + u8::from(self.shape.is_arrayed());
        match size {
            Size::Is(size) => size,
            Size::Any | Size::Vector => self.size,
            Size::Rows => self.rows,
            Size::Dimensions => dimensions,
            Size::Coordinate(more) => coordinate + more,
            Size::ShadowCoordinate => coordinate.max(2) + 1,
            Size::Texel => coordinate.min(3),
            Size::Extent => coordinate - u8::from(self.shape.is_cube()),
        }
    }

    /// `None` if the language lacks the type.
    fn ty(self, form: Form, language: &Language) -> Option<Type> {
        Some(match form {
            Form::Exact(ty) => ty,
            Form::Lanes(Scalar::Is(kind), size) => Type::with_width(kind, self.size(size)),
            Form::Lanes(Scalar::T, size) => Type::with_width(self.kind, self.size(size)),
            Form::Matrix { columns, rows } => Type::Matrix {
                scalar: self.kind,
                columns: self.size(columns),
                rows: self.size(rows),
            },
            Form::Image(class) => {
                let image = ImageType { class, shape: self.shape, texel: self.kind };
                language.allows(&type_names::image_gate(image)?).then_some(Type::Image(image))?
            }
        })
    }
}

impl Signature {
    fn uses(&self, size: Size) -> bool {
        self.parameters.iter().any(|pattern| match pattern.form {
            Form::Lanes(_, it) => it == size,
            Form::Matrix { columns, rows } => columns == size || rows == size,
            _ => false,
        })
    }

    fn for_each_choice(&self, language: &Language, mut visit: impl FnMut(Choice)) {
        let range = |size| if self.uses(size) { 2..=4 } else { 1..=1 };
        let sizes = if self.uses(Size::Any) { 1..=4 } else { range(Size::Vector) };
        let all_rows = range(Size::Rows);
        let kinds = if self.over.kinds.is_empty() { &[F32] } else { self.over.kinds };
        let shapes = if self.over.shapes.is_empty() { &[ImageShape::D2] } else { self.over.shapes };
        for &kind in kinds.iter().filter(|&&kind| language.allows(feature::arithmetic(kind))) {
            for size in sizes.clone() {
                for rows in all_rows.clone() {
                    shapes.iter().for_each(|&shape| visit(Choice { kind, size, rows, shape }));
                }
            }
        }
    }

    pub fn parameter_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split_whitespace()
    }
}

impl BuiltinFunction {
    /// Whether any of its signatures exists in `language`.
    pub fn exists_in(&self, language: &Language) -> bool {
        self.signatures.iter().any(|signature| language.allows(&signature.gate))
    }

    /// Gives `add` each overload that exists in `language`.
    pub fn overloads(&'static self, language: &Language, mut add: impl FnMut(Overload)) {
        for signature in self.signatures.iter().filter(|it| language.allows(&it.gate)) {
            self.expand(signature, language, &mut add);
        }
    }

    /// Gives `add` each overload of `signature` whose types exist in `language`.
    pub(crate) fn expand(
        &'static self,
        signature: &'static Signature,
        language: &Language,
        mut add: impl FnMut(Overload),
    ) {
        signature.for_each_choice(language, |choice| {
            let parameter = |pattern: &Pattern| {
                let ty = choice.ty(pattern.form, language)?;
                let ty = match pattern.array {
                    0 => ParameterType::Plain(ty),
                    count => ParameterType::Array(ty, count),
                };
                Some(Parameter { ty, role: pattern.role, optional: pattern.optional })
            };
            let parameters = signature.parameters.iter().map(parameter).collect();
            if let (Some(parameters), Some(result)) =
                (parameters, choice.ty(signature.result.form, language))
            {
                add(Overload { function: self, signature, result, parameters });
            }
        });
    }
}

impl Overload {
    /// Whether these are its parameters' types, but for optional ones that are left out.
    #[inline]
    pub(crate) fn takes_exactly(&self, types: &[Type]) -> bool {
        let Some((given, rest)) = self.parameters.split_at_checked(types.len()) else {
            return false;
        };
        given.iter().zip(types).all(|(parameter, &ty)| parameter.ty == ParameterType::Plain(ty))
            && rest.iter().all(|it| it.optional)
    }

    /// Each parameter as it would be declared: `out vec3 i`, `[float bias]`.
    pub fn parameter_labels(&self) -> impl Iterator<Item = String> {
        self.parameters.iter().zip(self.signature.parameter_names()).map(|(parameter, name)| {
            let direction = if parameter.role == Role::Out { "out " } else { "" };
            let text = match parameter.ty {
                ParameterType::Plain(ty) => format!("{direction}{} {name}", spell(ty)),
                ParameterType::Array(ty, count) => {
                    format!("{direction}{} {name}[{count}]", spell(ty))
                }
            };
            if parameter.optional { format!("[{text}]") } else { text }
        })
    }
}

impl std::fmt::Display for Overload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parameters: Vec<_> = self.parameter_labels().collect();
        write!(f, "{} {}({})", spell(self.result), self.function.name, parameters.join(", "))
    }
}

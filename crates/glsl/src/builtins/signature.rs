//! Generic signatures, and their expansion into overloads.

use smallvec::SmallVec;
use swizzle_core::ScalarKind::{self, *};

use super::{Lowering, ParameterType, Role, TypeClass};
use crate::language::feature;
use crate::type_names::{self, spell};
use crate::{Gate, ImageClass, ImageShape, ImageType, Language, ShapeId, Type};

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

#[derive(Clone, Copy, Debug)]
pub(super) enum Scalar {
    Is(ScalarKind),
    T,
    /// The unsigned kind that is as wide as `T`.
    UnsignedT,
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
    Matrix {
        columns: Size,
        rows: Size,
    },
    Image(ImageClass),
    /// As a result, one that the checker works out from the arguments.
    Any(TypeClass),
    /// The struct for the image's dimensions.
    Footprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Always,
    Optional,
    /// Only where the image has several samples.
    Multisampled,
    /// With all the others of its kind, and only under `GL_KHR_memory_scope_semantics`.
    Scoped,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub form: Form,
    pub role: Role,
    pub presence: Presence,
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
    /// Its place among the signature's names.
    name: u8,
}

/// A value for each of a signature's variables.
#[derive(Clone, Copy)]
struct Choice {
    kind: ScalarKind,
    size: u8,
    rows: u8,
    shape: ImageShape,
    /// In place of `size`.
    long: Option<ShapeId>,
    /// A lookup in a 16-bit texture may have 16-bit coordinates.
    coordinates: ScalarKind,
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

    fn parameter_type(self, pattern: &Pattern, language: &Language) -> Option<ParameterType> {
        let ty = match pattern.form {
            Form::Any(class) => return Some(ParameterType::Any(class)),
            Form::Footprint => {
                let dimensions = self.shape.dimensions();
                return Some(ParameterType::Any(TypeClass::Footprint { dimensions }));
            }
            form => self.ty(form, language)?,
        };
        Some(match pattern.array {
            0 if ty.scalar() == Some(F32) && pattern.role != Role::Compare => {
                ParameterType::Plain(ty.with_scalar(self.coordinates))
            }
            0 => ParameterType::Plain(ty),
            count => ParameterType::Array(ty, count),
        })
    }

    /// `None` if the language lacks the type.
    fn ty(self, form: Form, language: &Language) -> Option<Type> {
        Some(match form {
            Form::Exact(ty) => ty,
            Form::Lanes(scalar, size) => {
                let kind = match scalar {
                    Scalar::Is(kind) => kind,
                    Scalar::T => self.kind,
                    Scalar::UnsignedT => self.kind.unsigned(),
                };
                match (self.long, size) {
                    (Some(shape), Size::Any | Size::Vector) => Type::Shaped(kind, shape),
                    _ => Type::with_width(kind, self.size(size)),
                }
            }
            Form::Any(_) | Form::Footprint => Type::Error,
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
        for &kind in kinds.iter().filter(|&&kind| language.allows(feature::values(kind))) {
            for size in sizes.clone() {
                for rows in all_rows.clone() {
                    for &shape in shapes {
                        visit(Choice { kind, size, rows, shape, long: None, coordinates: F32 });
                    }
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
            signature.for_each_choice(language, |choice| {
                self.expand(signature, choice, language, &mut add)
            });
        }
    }

    /// Gives `add` each overload in which a long vector of `shape` stands for a vector of any size.
    pub(crate) fn long_overloads(
        &'static self,
        shape: ShapeId,
        language: &Language,
        mut add: impl FnMut(Overload),
    ) {
        let is_generic = |it: &&Signature| {
            let is_on_matrices = it.uses(Size::Rows)
                || it.parameters.iter().any(|it| matches!(it.form, Form::Matrix { .. }));
            (it.uses(Size::Any) || it.uses(Size::Vector)) && !is_on_matrices
        };
        let open = self.signatures.iter().filter(|it| language.allows(&it.gate));
        for signature in open.filter(is_generic) {
            signature.for_each_choice(language, |choice| {
                if choice.size == 4 {
                    self.expand(
                        signature,
                        Choice { long: Some(shape), ..choice },
                        language,
                        &mut add,
                    );
                }
            });
        }
    }

    /// Gives `add` the overloads of `signature` for one choice, if their types exist in `language`.
    fn expand(
        &'static self,
        signature: &'static Signature,
        choice: Choice,
        language: &Language,
        add: &mut impl FnMut(Overload),
    ) {
        let mut add_with = |choice: Choice, is_scoped: bool| {
            let is_present = |(_, pattern): &(u8, &Pattern)| match pattern.presence {
                Presence::Always | Presence::Optional => true,
                Presence::Multisampled => choice.shape.is_multisampled(),
                Presence::Scoped => is_scoped,
            };
            let parameter = |(name, pattern): (u8, &Pattern)| {
                let (role, optional) = (pattern.role, pattern.presence == Presence::Optional);
                Some(Parameter {
                    ty: choice.parameter_type(pattern, language)?,
                    role,
                    optional,
                    name,
                })
            };
            let parameters = (0..).zip(signature.parameters).filter(is_present).map(parameter);
            if let (Some(parameters), Some(result)) =
                (parameters.collect(), choice.ty(signature.result.form, language))
            {
                add(Overload { function: self, signature, result, parameters });
            }
        };
        add_with(choice, false);
        if signature.parameters.last().is_some_and(|it| it.presence == Presence::Scoped)
            && language.allows(&feature::MEMORY_SCOPES)
        {
            add_with(choice, true);
        }
        if choice.kind == F16 && !signature.over.shapes.is_empty() {
            add_with(Choice { coordinates: F16, ..choice }, false);
        }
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

    /// The type of the result as it would be declared.
    pub fn result_label(&self) -> String {
        match self.signature.result.form {
            Form::Any(class) => class.name().into(),
            _ => spell(self.result),
        }
    }

    /// Each parameter as it would be declared: `out vec3 i`, `[float bias]`.
    pub fn parameter_labels(&self) -> impl Iterator<Item = String> {
        self.parameters.iter().map(|parameter| {
            let name = self.signature.parameter_names().nth(parameter.name.into()).unwrap_or("");
            let direction = if parameter.role == Role::Out { "out " } else { "" };
            let text = match parameter.ty {
                ParameterType::Plain(ty) => format!("{direction}{} {name}", spell(ty)),
                _ if parameter.role == Role::Rest => format!("{name}…"),
                ParameterType::Any(class) => format!("{direction}{} {name}", class.name()),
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
        write!(f, "{} {}({})", self.result_label(), self.function.name, parameters.join(", "))
    }
}

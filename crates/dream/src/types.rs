//! The types of DreamShader values, and their names.

use swizzle_core::Id;
use swizzle_graph::catalog::PinType;

use crate::syntax::tree::Struct;

/// Every number is a float in the graph; its kind matters only to the checker.
/// Operands are promoted in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    Bool,
    Int,
    Uint,
    Half,
    Float,
    Double,
}

impl Scalar {
    pub const ALL: [Scalar; 6] =
        [Scalar::Bool, Scalar::Int, Scalar::Uint, Scalar::Half, Scalar::Float, Scalar::Double];

    pub fn name(self) -> &'static str {
        ["bool", "int", "uint", "half", "float", "double"][self as usize]
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Scalar::Int | Scalar::Uint)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texture {
    /// One whose kind only the engine knows.
    Any,
    Flat,
    Cube,
    Array,
    Volume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of something that has been reported.
    Error,
    Void,
    Number(Scalar, u8),
    Matrix,
    Texture(Texture),
    Sampler,
    Material,
    Substrate,
    Struct(Id<Struct>),
    /// The binder knows its element type and length.
    Array(Id<(Type, usize)>),
}

/// The types that have a word of their own. The first spelling of each is the usual one.
pub const WORDS: [(&str, Type); 9] = [
    ("void", Type::Void),
    ("Texture2D", Type::Texture(Texture::Flat)),
    ("TextureCube", Type::Texture(Texture::Cube)),
    ("Texture2DArray", Type::Texture(Texture::Array)),
    ("Texture3D", Type::Texture(Texture::Volume)),
    ("VolumeTexture", Type::Texture(Texture::Volume)),
    ("SamplerState", Type::Sampler),
    ("material", Type::Material),
    ("Substrate", Type::Substrate),
];

impl Type {
    pub const FLOAT: Type = Type::float(1);
    pub const BOOL: Type = Type::Number(Scalar::Bool, 1);

    pub const fn float(width: u8) -> Type {
        Type::Number(Scalar::Float, width)
    }

    /// The built-in type that a `.dss` means by `name`.
    pub fn named(name: &str) -> Option<Type> {
        let family = Scalar::ALL.into_iter().find_map(|s| Some((s, name.strip_prefix(s.name())?)));
        match family.map(|(scalar, size)| (scalar, size.as_bytes())) {
            Some((scalar, [])) => Some(Type::Number(scalar, 1)),
            Some((scalar, [width @ b'1'..=b'4'])) => Some(Type::Number(scalar, width - b'0')),
            Some((_, [b'1'..=b'4', b'x', b'1'..=b'4'])) => Some(Type::Matrix),
            _ => WORDS.iter().find(|(word, _)| *word == name).map(|(_, ty)| *ty),
        }
    }

    /// The built-in type that a 1.x source means by `name`: in any case, or as GLSL spells it.
    pub fn named_loosely(name: &str) -> Option<Type> {
        let mut buffer = [0; 20];
        let lower = buffer.get_mut(..name.len())?;
        lower.copy_from_slice(name.as_bytes());
        lower.make_ascii_lowercase();
        let lower = str::from_utf8(lower).ok()?;
        match lower {
            "materialattributes" => Some(Type::Material),
            "staticbool" | "staticboolparameter" => Some(Type::BOOL),
            _ => Type::named(lower).or_else(|| Type::named(&hlsl_spelling(lower)?)).or_else(|| {
                WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(name)).map(|(_, ty)| *ty)
            }),
        }
    }

    /// `None` for a pin that the engine leaves open.
    pub fn of_pin(pin: PinType) -> Option<Type> {
        Some(match pin {
            PinType::Any => return None,
            PinType::Float(width) => Type::float(width),
            PinType::StaticBool => Type::BOOL,
            PinType::Texture => Type::Texture(Texture::Any),
            PinType::Material => Type::Material,
            PinType::Substrate => Type::Substrate,
            PinType::ShadingModel => Type::FLOAT,
        })
    }

    pub fn pin(self) -> PinType {
        match self {
            Type::Number(_, width) => PinType::Float(width),
            Type::Texture(_) => PinType::Texture,
            Type::Material => PinType::Material,
            Type::Substrate => PinType::Substrate,
            _ => PinType::Any,
        }
    }

    /// Its name, unless it is a struct or an array.
    pub fn name(self) -> String {
        match self {
            Type::Number(scalar, 1) => scalar.name().into(),
            Type::Number(scalar, width) => format!("{}{width}", scalar.name()),
            Type::Matrix => "matrix".into(),
            Type::Texture(Texture::Any) => "Texture".into(),
            _ => WORDS.iter().find(|(_, ty)| *ty == self).map_or("?", |(word, _)| word).into(),
        }
    }
}

/// HLSL's name for a GLSL type or function, given in lower case.
pub fn hlsl_spelling(glsl: &str) -> Option<String> {
    let size = |size: u8| char::from(size);
    Some(match glsl.as_bytes() {
        b"mix" => "lerp".into(),
        b"fract" => "frac".into(),
        b"mod" => "fmod".into(),
        [b'm', b'a', b't', n @ b'2'..=b'4'] => format!("float{0}x{0}", size(*n)),
        [family @ .., b'v', b'e', b'c', n @ b'2'..=b'4'] => {
            let scalar = match family {
                b"" => "float",
                b"i" => "int",
                b"u" => "uint",
                b"b" => "bool",
                _ => return None,
            };
            format!("{scalar}{}", size(*n))
        }
        _ => return None,
    })
}

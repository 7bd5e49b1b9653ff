//! Samplers, textures and images.

use std::fmt;

use swizzle_core::ScalarKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageType {
    pub class: ImageClass,
    pub shape: ImageShape,
    /// `F32`, `I32` or `U32`; with an extension also `F16`, `I64` or `U64`.
    pub texel: ScalarKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageClass {
    /// `sampler2D`
    Sampler,
    /// `sampler2DShadow`
    Shadow,
    /// `texture2D`, which has no sampler
    Texture,
    /// `image2D`
    Storage,
    /// `subpassInput`, of shape `D2` or `D2Multisample`
    Subpass,
    /// `attachmentEXT`, of shape `D2`
    Tile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageShape {
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
    D1Array,
    D2Array,
    CubeArray,
    D2Multisample,
    D2MultisampleArray,
    External,
}

use ImageShape::*;

impl ImageShape {
    /// Each shape as it is spelled in a type's name, in the order of the enum.
    pub(crate) const SUFFIXES: [(ImageShape, &str); 12] = [
        (D1, "1D"),
        (D2, "2D"),
        (D3, "3D"),
        (Cube, "Cube"),
        (Rect, "2DRect"),
        (Buffer, "Buffer"),
        (D1Array, "1DArray"),
        (D2Array, "2DArray"),
        (CubeArray, "CubeArray"),
        (D2Multisample, "2DMS"),
        (D2MultisampleArray, "2DMSArray"),
        (External, "ExternalOES"),
    ];

    /// The coordinates that pick a place within one layer.
    pub const fn dimensions(self) -> u8 {
        match self {
            D1 | D1Array | Buffer => 1,
            D3 | Cube | CubeArray => 3,
            _ => 2,
        }
    }

    pub const fn is_arrayed(self) -> bool {
        matches!(self, D1Array | D2Array | CubeArray | D2MultisampleArray)
    }

    pub const fn is_multisampled(self) -> bool {
        matches!(self, D2Multisample | D2MultisampleArray)
    }

    pub const fn is_cube(self) -> bool {
        matches!(self, Cube | CubeArray)
    }
}

impl fmt::Display for ImageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.texel {
            ScalarKind::I32 => "i",
            ScalarKind::U32 => "u",
            ScalarKind::F16 => "f16",
            ScalarKind::I64 => "i64",
            ScalarKind::U64 => "u64",
            _ => "",
        };
        let shape = ImageShape::SUFFIXES[self.shape as usize].1;
        match self.class {
            ImageClass::Sampler => write!(f, "{prefix}sampler{shape}"),
            ImageClass::Shadow => write!(f, "{prefix}sampler{shape}Shadow"),
            ImageClass::Texture => write!(f, "{prefix}texture{shape}"),
            ImageClass::Storage => write!(f, "{prefix}image{shape}"),
            ImageClass::Subpass => write!(f, "{prefix}subpassInput{}", &shape[2..]),
            ImageClass::Tile => write!(f, "{prefix}attachmentEXT"),
        }
    }
}

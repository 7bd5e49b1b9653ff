//! What a built-in function's parameter is for, and which types it takes.

use crate::{Direction, Storage, Type};

/// What an argument is for, and so what is asked of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A scalar that stands for every lane. The checker widens it to the result's width.
    Spread,
    Constant,
    Out,
    /// Any number of further arguments.
    Rest,
    /// A place in buffer or shared memory, or a ray query or hit object. It is passed by pointer.
    Memory,
    /// An array in buffer or shared memory that is read, and passed by pointer.
    Source,
    /// The same, written.
    Destination,
    /// A shader input, which is passed by pointer.
    Interpolant,
    /// The location of a variable, whose pointer is passed in its place.
    Location(Located),
    /// A constant such as `gl_ScopeDevice`.
    Scope,
    /// Constant `gl_StorageSemantics…` bits. The semantics that they go with come next.
    StorageSemantics,
    Semantics,
    /// An image that is read.
    ImageRead,
    /// An image that is written.
    ImageWrite,
    /// An image that is read and written.
    ImageAtomic,
    /// A sampler whose variables get this decoration.
    Decorated(Marking),
    /// The depth reference of a shadow lookup.
    Compare,
    Lod,
    /// The lowest level that a lookup may choose.
    MinLod,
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

    pub fn orders_memory(self) -> bool {
        matches!(self, Role::Scope | Role::StorageSemantics | Role::Semantics)
    }
}

/// The variables that a call names by their location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Located {
    Payload,
    CallableData,
    HitObjectAttribute,
}

impl Located {
    pub fn storages(self) -> [Storage; 2] {
        match self {
            Located::Payload => [Storage::RayPayload, Storage::IncomingRayPayload],
            Located::CallableData => [Storage::CallableData, Storage::IncomingCallableData],
            Located::HitObjectAttribute => {
                [Storage::HitObjectAttribute, Storage::HitObjectAttributeNv]
            }
        }
    }
}

/// What Qualcomm's image processing has to know of a texture in advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    Weights,
    BlockMatch,
    /// As `BlockMatch`, and the sampler is marked too.
    BlockMatchWindow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterType {
    Plain(Type),
    Array(Type, u8),
    Any(TypeClass),
}

/// The types that one parameter takes, where they are too many to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeClass {
    Value,
    Array,
    /// A 32-bit or 64-bit index or offset.
    Offset,
    CooperativeMatrix,
    CooperativeMatrixNv,
    /// A cooperative vector, or any other.
    Vector,
    TensorLayout,
    TensorView,
    Tensor,
    /// What a footprint lookup in an image of this shape fills.
    Footprint {
        dimensions: u8,
    },
}

impl TypeClass {
    pub(crate) fn name(self) -> &'static str {
        match self {
            TypeClass::Value => "T",
            TypeClass::Array => "T[]",
            TypeClass::Offset => "uint",
            TypeClass::CooperativeMatrix => "coopmat",
            TypeClass::CooperativeMatrixNv => "fcoopmatNV",
            TypeClass::Vector => "coopvecNV",
            TypeClass::TensorLayout => "tensorLayoutNV",
            TypeClass::TensorView => "tensorViewNV",
            TypeClass::Tensor => "tensorARM",
            TypeClass::Footprint { dimensions: 2 } => "gl_TextureFootprint2DNV",
            TypeClass::Footprint { .. } => "gl_TextureFootprint3DNV",
        }
    }
}

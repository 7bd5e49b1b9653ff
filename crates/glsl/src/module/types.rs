//! Types. A [`Type`] is four bytes; only arrays, structs and shapes need a table.

use std::marker::PhantomData;

use swizzle_core::{ScalarKind, Span, Symbol};

use super::{ExprId, ImageType, Packing, Qualifiers, ShapeId, Site, Storage};
use crate::builtins::BuiltinVariable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub enum Type {
    /// Of what was reported as wrong, or can't be known. It fits everywhere.
    Error,
    Void,
    Scalar(ScalarKind),
    Vector(ScalarKind, u8),
    Matrix {
        scalar: ScalarKind,
        columns: u8,
        rows: u8,
    },
    /// A cooperative matrix, or a long or cooperative vector.
    Shaped(ScalarKind, ShapeId),
    /// Any other type that takes arguments.
    Parameterized(ShapeId),
    Array(ArrayId),
    /// A struct or a block.
    Struct(StructId),
    /// A buffer reference to this block.
    Reference(StructId),
    Image(ImageType),
    /// Vulkan's `sampler` and `samplerShadow`.
    Sampler {
        shadow: bool,
    },
    AtomicCounter,
    AccelerationStructure,
    RayQuery,
    HitObject,
    HitObjectNv,
    /// Of a function that is an argument.
    Function,
    Subroutine(SmallId<super::Function>),
    String,
}

/// A 24-bit handle, so that a [`Type`] fits in four bytes.
#[derive(Debug)]
pub struct SmallId<T>([u8; 3], PhantomData<fn() -> T>);

pub type ArrayId = SmallId<ArrayType>;
pub type StructId = SmallId<StructType>;

impl<T> SmallId<T> {
    pub(crate) fn new(index: usize) -> Self {
        let [bytes @ .., _] = (index as u32).to_le_bytes();
        SmallId(bytes, PhantomData)
    }

    pub fn index(self) -> usize {
        u32::from_le_bytes([self.0[0], self.0[1], self.0[2], 0]) as usize
    }
}

impl<T> Clone for SmallId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for SmallId<T> {}

impl<T> PartialEq for SmallId<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for SmallId<T> {}

impl<T> std::hash::Hash for SmallId<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.index().hash(state);
    }
}

impl Type {
    pub const BOOL: Type = Type::Scalar(ScalarKind::Bool);
    pub const INT: Type = Type::Scalar(ScalarKind::I32);
    pub const UINT: Type = Type::Scalar(ScalarKind::U32);
    pub const FLOAT: Type = Type::Scalar(ScalarKind::F32);

    /// A vector, or the scalar if `width` is 1.
    #[inline]
    pub const fn with_width(scalar: ScalarKind, width: u8) -> Type {
        if width == 1 { Type::Scalar(scalar) } else { Type::Vector(scalar, width) }
    }

    /// The scalar kind of any scalar, vector or matrix.
    #[inline]
    pub const fn scalar(self) -> Option<ScalarKind> {
        match self {
            Type::Scalar(scalar)
            | Type::Vector(scalar, _)
            | Type::Matrix { scalar, .. }
            | Type::Shaped(scalar, _) => Some(scalar),
            _ => None,
        }
    }

    /// The lanes of a vector; 1 for a scalar.
    #[inline]
    pub const fn width(self) -> Option<u8> {
        match self {
            Type::Scalar(_) => Some(1),
            Type::Vector(_, width) => Some(width),
            _ => None,
        }
    }

    /// The same shape of another scalar kind. Other types stay as they are.
    #[inline]
    pub const fn with_scalar(self, scalar: ScalarKind) -> Type {
        match self {
            Type::Scalar(_) => Type::Scalar(scalar),
            Type::Vector(_, width) => Type::Vector(scalar, width),
            Type::Matrix { columns, rows, .. } => Type::Matrix { scalar, columns, rows },
            Type::Shaped(_, shape) => Type::Shaped(scalar, shape),
            other => other,
        }
    }

    /// Whether a shader declares it as a variable of its own, although it is opaque.
    pub const fn is_ray_state(self) -> bool {
        matches!(self, Type::RayQuery | Type::HitObject | Type::HitObjectNv)
    }

    #[inline]
    pub const fn is_error(self) -> bool {
        matches!(self, Type::Error)
    }
}

/// Two handles may name arrays that are alike, where one of them began as `Implicit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType {
    pub element: Type,
    pub size: ArraySize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArraySize {
    Fixed(u32),
    /// `size` is an [`ExprKind::Specialized`](super::ExprKind::Specialized).
    Specialized {
        size: ExprId,
        default: u32,
    },
    /// Not yet known; `used` is one more than the highest constant index so far.
    /// Checking ends by making these `Fixed`.
    Implicit {
        used: u32,
    },
    /// The last member of a buffer block, or an array of descriptors.
    Runtime,
}

impl ArraySize {
    /// The number of elements, by default if it is specialized.
    pub fn count(self) -> Option<u32> {
        match self {
            ArraySize::Fixed(count) | ArraySize::Specialized { default: count, .. } => Some(count),
            ArraySize::Implicit { .. } | ArraySize::Runtime => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct StructType {
    pub name: Option<Symbol>,
    pub members: Vec<Member>,
    pub block: Option<Block>,
    /// The name where it is declared.
    pub span: Span,
    /// From `{` to `}`.
    pub body: Span,
    pub(super) summary: Summary,
}

/// What makes a [`StructType`] an interface block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub storage: Storage,
    /// Of a block in memory: as written, or the target's default.
    pub packing: Option<Packing>,
    /// `buffer_reference_align` of a buffer reference, or its default.
    pub reference_align: Option<u32>,
    /// Whether its descriptor is in a heap. A [`Type::Reference`] to it is that descriptor.
    pub is_in_heap: bool,
}

impl Block {
    pub(crate) fn new(storage: Storage, packing: Option<Packing>) -> Block {
        Block { storage, packing, reference_align: None, is_in_heap: false }
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: Symbol,
    pub ty: Type,
    /// In a block, with what it inherits: flags, matrix order, `align`, `stream`, `xfb_buffer`
    /// and `xfb_offset`. It has a `location` only if some member of the block is given one.
    pub qualifiers: Qualifiers,
    pub builtin: Option<&'static BuiltinVariable>,
    pub usage: super::Usage,
    pub span: Span,
    pub site: Site,
}

bitflags::bitflags! {
    /// What a type is or holds at any depth. Buffer references are not followed.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Holds: u16 {
        const ERROR = 1;
        const BOOL = 1 << 1;
        const INTEGER = 1 << 2;
        const BITS_8 = 1 << 3;
        const BITS_16 = 1 << 4;
        const BITS_64 = 1 << 5;
        const MATRIX = 1 << 6;
        const ARRAY = 1 << 7;
        const STRUCT = 1 << 8;
        const OPAQUE = 1 << 9;
        const STORAGE_IMAGE = 1 << 10;
        const ATOMIC_COUNTER = 1 << 11;
        const REFERENCE = 1 << 12;
        /// An array whose size is not `Fixed`.
        const OPEN_ARRAY = 1 << 13;
        /// What has no layout in memory, and so can only be in a shader's own variables.
        const UNSTORABLE = 1 << 14;
        const SHAPED = 1 << 15;
    }
}

/// Facts about a struct, kept so that no question needs to walk nested structs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub holds: Holds,
    pub depth: u16,
    pub components: u32,
    pub locations: u32,
}

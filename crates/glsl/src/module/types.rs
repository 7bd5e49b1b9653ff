//! Types. A [`Type`] is four bytes; only arrays and structs need a table.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use swizzle_core::{Interner, ScalarKind, Span, Symbol};

use super::{ExprId, ImageClass, ImageType, Packing, Qualifiers, Site, Storage};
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

    /// The scalar kind of a scalar, vector or matrix.
    #[inline]
    pub const fn scalar(self) -> Option<ScalarKind> {
        match self {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix { scalar, .. } => {
                Some(scalar)
            }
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
            other => other,
        }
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
    summary: Summary,
}

/// What makes a [`StructType`] an interface block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub storage: Storage,
    /// Of a block in memory: as written, or the target's default.
    pub packing: Option<Packing>,
    /// `buffer_reference_align` of a buffer reference, or its default.
    pub reference_align: Option<u32>,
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
    }
}

/// Facts about a struct, kept so that no question needs to walk nested structs.
#[derive(Clone, Copy, Debug, Default)]
struct Summary {
    holds: Holds,
    depth: u16,
    components: u32,
    locations: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Types {
    arrays: Vec<ArrayType>,
    known_arrays: FxHashMap<ArrayType, ArrayId>,
    structs: Vec<StructType>,
}

impl Types {
    /// An `Implicit` array is a type of its own, so that it can be given its size in place.
    pub(crate) fn array(&mut self, element: Type, size: ArraySize) -> Type {
        if element.is_error() {
            return Type::Error;
        }
        let array = ArrayType { element, size };
        let mut add = || {
            self.arrays.push(array);
            ArrayId::new(self.arrays.len() - 1)
        };
        Type::Array(match size {
            ArraySize::Implicit { .. } => add(),
            _ => *self.known_arrays.entry(array).or_insert_with(add),
        })
    }

    /// Gives each `Implicit` array the size that its uses call for.
    pub(crate) fn settle_sizes(&mut self) {
        for array in &mut self.arrays {
            if let ArraySize::Implicit { used } = array.size {
                array.size = ArraySize::Fixed(used.max(1));
            }
        }
        for id in (0..self.structs.len()).map(StructId::new) {
            if self[id].summary.holds.contains(Holds::OPEN_ARRAY) {
                let members = std::mem::take(&mut self[id].members);
                self.define(id, members, self[id].body);
            }
        }
    }

    /// Adds a struct whose members [`Self::define`] will give.
    pub(crate) fn declare(
        &mut self,
        name: Option<Symbol>,
        span: Span,
        block: Option<Block>,
    ) -> StructId {
        let (members, body, summary) = (Vec::new(), Span::NONE, Summary::default());
        self.structs.push(StructType { name, members, block, span, body, summary });
        StructId::new(self.structs.len() - 1)
    }

    pub(crate) fn define(&mut self, id: StructId, members: Vec<Member>, body: Span) {
        let mut summary = Summary { holds: Holds::STRUCT, ..Summary::default() };
        for &Member { ty, .. } in &members {
            summary.holds |= self.holds(ty);
            summary.depth = summary.depth.max(self.depth(ty) as u16 + 1);
            summary.components = summary.components.saturating_add(self.components(ty));
            summary.locations = summary.locations.saturating_add(self.locations(ty));
        }
        self[id] = StructType { members, body, summary, ..self[id] };
    }

    pub fn structs(&self) -> impl Iterator<Item = (StructId, &StructType)> {
        self.structs.iter().enumerate().map(|(index, it)| (StructId::new(index), it))
    }

    /// The array type that `ty` is, if it is one.
    pub fn as_array(&self, ty: Type) -> Option<ArrayType> {
        match ty {
            Type::Array(id) => Some(self[id]),
            _ => None,
        }
    }

    /// The array dimensions of `ty`, outermost first.
    pub fn dimensions(&self, ty: Type) -> impl Iterator<Item = ArrayType> {
        std::iter::successors(self.as_array(ty), |array| self.as_array(array.element))
    }

    /// `ty` without its array dimensions.
    pub fn innermost(&self, ty: Type) -> Type {
        self.dimensions(ty).last().map_or(ty, |array| array.element)
    }

    /// How many of [`Self::innermost`] there are in `ty`; an unknown size counts as 1.
    pub fn element_count(&self, ty: Type) -> u32 {
        self.dimensions(ty)
            .fold(1, |total, array| total.saturating_mul(array.size.count().unwrap_or(1)))
    }

    /// The block that `ty` is, or is an array of.
    pub fn block(&self, ty: Type) -> Option<StructId> {
        match self.innermost(ty) {
            Type::Struct(id) if self[id].block.is_some() => Some(id),
            _ => None,
        }
    }

    /// What indexing `ty` gives: an element, a column or a lane.
    pub fn element(&self, ty: Type) -> Option<Type> {
        match ty {
            Type::Array(id) => Some(self[id].element),
            Type::Matrix { scalar, rows, .. } => Some(Type::Vector(scalar, rows)),
            Type::Vector(scalar, _) => Some(Type::Scalar(scalar)),
            _ => None,
        }
    }

    /// How many values an index into `ty` may take, if that is known.
    pub fn length(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Array(id) => self[id].size.count(),
            Type::Matrix { columns: count, .. } | Type::Vector(_, count) => Some(count.into()),
            _ => None,
        }
    }

    /// The number of scalars in `ty`, saturating. An opaque value counts as one.
    #[inline]
    pub fn components(&self, ty: Type) -> u32 {
        match ty {
            Type::Vector(_, width) => width.into(),
            Type::Matrix { columns, rows, .. } => (columns * rows).into(),
            Type::Struct(id) => self[id].summary.components,
            Type::Array(_) => {
                self.element_count(ty).saturating_mul(self.components(self.innermost(ty)))
            }
            _ => 1,
        }
    }

    /// The locations that an input or output of type `ty` takes, saturating.
    pub fn locations(&self, ty: Type) -> u32 {
        let column = |scalar: ScalarKind, rows: u8| (scalar.bytes() * u32::from(rows)).div_ceil(16);
        self.element_count(ty).saturating_mul(match self.innermost(ty) {
            Type::Vector(scalar, width) => column(scalar, width),
            Type::Matrix { scalar, columns, rows } => u32::from(columns) * column(scalar, rows),
            Type::Struct(id) => self[id].summary.locations,
            _ => 1,
        })
    }

    /// How many arrays and structs enclose the deepest scalar of `ty`.
    pub(crate) fn depth(&self, ty: Type) -> usize {
        let inner = match self.innermost(ty) {
            Type::Struct(id) => self[id].summary.depth.into(),
            _ => 0,
        };
        self.dimensions(ty).count() + inner
    }

    pub fn holds(&self, ty: Type) -> Holds {
        let of_scalar = |scalar: ScalarKind| {
            let width = match scalar.bits() {
                8 => Holds::BITS_8,
                16 => Holds::BITS_16,
                64 => Holds::BITS_64,
                _ => Holds::empty(),
            };
            match scalar {
                ScalarKind::Bool => Holds::BOOL,
                _ if scalar.is_integer() => Holds::INTEGER | width,
                _ => width,
            }
        };
        match ty {
            Type::Error => Holds::ERROR,
            Type::Void | Type::String => Holds::empty(),
            Type::Scalar(scalar) | Type::Vector(scalar, _) => of_scalar(scalar),
            Type::Matrix { scalar, .. } => Holds::MATRIX | of_scalar(scalar),
            Type::Array(id) => {
                let mut holds = Holds::ARRAY | self.holds(self[id].element);
                if !matches!(self[id].size, ArraySize::Fixed(_)) {
                    holds |= Holds::OPEN_ARRAY;
                }
                holds
            }
            Type::Struct(id) => self[id].summary.holds,
            Type::Reference(_) => Holds::REFERENCE,
            Type::Image(ImageType { class: ImageClass::Storage, .. }) => {
                Holds::OPAQUE | Holds::STORAGE_IMAGE
            }
            Type::AtomicCounter => Holds::OPAQUE | Holds::ATOMIC_COUNTER,
            _ => Holds::OPAQUE,
        }
    }

    pub(crate) fn name(&self, ty: Type, names: &Interner) -> String {
        let mut text = match self.innermost(ty) {
            Type::Struct(id) | Type::Reference(id) => {
                self[id].name.map_or("struct", |name| &names[name]).into()
            }
            other => crate::type_names::spell(other),
        };
        for array in self.dimensions(ty) {
            text += &array.size.count().map_or("[]".into(), |count| format!("[{count}]"));
        }
        text
    }
}

impl Index<ArrayId> for Types {
    type Output = ArrayType;

    fn index(&self, id: ArrayId) -> &ArrayType {
        &self.arrays[id.index()]
    }
}

impl Index<StructId> for Types {
    type Output = StructType;

    fn index(&self, id: StructId) -> &StructType {
        &self.structs[id.index()]
    }
}

impl IndexMut<StructId> for Types {
    fn index_mut(&mut self, id: StructId) -> &mut StructType {
        &mut self.structs[id.index()]
    }
}

impl IndexMut<ArrayId> for Types {
    fn index_mut(&mut self, id: ArrayId) -> &mut ArrayType {
        &mut self.arrays[id.index()]
    }
}

//! The table of a module's arrays, structs and shapes, and what can be asked of any type.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;
use swizzle_core::{Interner, ScalarKind, Span, Symbol};

use super::shape::BUILTIN_SHAPES;
use super::types::Summary;
use super::{
    ArrayId, ArraySize, ArrayType, Block, Family, Flags, Holds, ImageClass, ImageType, Intrinsic,
    IntrinsicId, Member, Shape, ShapeId, StructId, StructType, Type,
};

#[derive(Clone, Debug, Default)]
pub struct Types {
    arrays: Vec<ArrayType>,
    known_arrays: FxHashMap<ArrayType, ArrayId>,
    structs: Vec<StructType>,
    shapes: Vec<Shape>,
    known_shapes: FxHashMap<Shape, ShapeId>,
    intrinsics: Vec<Intrinsic>,
    known_intrinsics: FxHashMap<Intrinsic, IntrinsicId>,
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

    /// `None` once there are more shapes than handles.
    pub(crate) fn shape(&mut self, shape: Shape) -> Option<ShapeId> {
        if let Some(position) = BUILTIN_SHAPES.iter().position(|it| *it == shape) {
            return Some(ShapeId(position as u16));
        }
        let next = ShapeId((BUILTIN_SHAPES.len() + self.shapes.len()).try_into().ok()?);
        Some(*self.known_shapes.entry(shape).or_insert_with_key(|shape| {
            self.shapes.push(shape.clone());
            next
        }))
    }

    pub(crate) fn intrinsic(&mut self, intrinsic: Intrinsic) -> IntrinsicId {
        *self.known_intrinsics.entry(intrinsic).or_insert_with_key(|intrinsic| {
            self.intrinsics.push(intrinsic.clone());
            IntrinsicId::new(self.intrinsics.len() - 1)
        })
    }

    /// The family and the arguments of a type that takes some.
    pub fn shape_of(&self, ty: Type) -> Option<&Shape> {
        match ty {
            Type::Shaped(_, id) | Type::Parameterized(id) => Some(&self[id]),
            _ => None,
        }
    }

    pub fn family(&self, ty: Type) -> Option<Family> {
        self.shape_of(ty).map(|shape| shape.family)
    }

    pub fn is_cooperative_matrix(&self, ty: Type) -> bool {
        self.family(ty).is_some_and(Family::is_matrix)
    }

    /// Whether `ty` is a `spirv_type`, or an array of them.
    pub fn is_intrinsic(&self, ty: Type) -> bool {
        matches!(self.family(self.innermost(ty)), Some(Family::Intrinsic(_)))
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
            Type::Vector(scalar, _) | Type::Shaped(scalar, _) => Some(Type::Scalar(scalar)),
            _ => None,
        }
    }

    /// How many values an index into `ty` may take, if that is known.
    pub fn length(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Array(id) => self[id].size.count(),
            Type::Matrix { columns: count, .. } | Type::Vector(_, count) => Some(count.into()),
            Type::Shaped(_, id) if self[id].family.is_vector() => self[id].arguments[0].fixed(),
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
            Type::Shaped(..) => self.length(ty).unwrap_or(1),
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

    /// `ty` without the dimension that counts views, if `flags` give it one. That takes no locations.
    pub fn in_one_view(&self, ty: Type, flags: Flags) -> Type {
        self.as_array(ty).filter(|_| flags.contains(Flags::PER_VIEW)).map_or(ty, |it| it.element)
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
                _ if scalar.bits() < 8 => Holds::UNSTORABLE,
                _ if scalar.is_compact_float() => Holds::empty(),
                _ if scalar.is_integer() => Holds::INTEGER | width,
                _ => width,
            }
        };
        match ty {
            Type::Error => Holds::ERROR,
            Type::Void | Type::String => Holds::empty(),
            Type::Scalar(scalar) | Type::Vector(scalar, _) => of_scalar(scalar),
            Type::Matrix { scalar, .. } => Holds::MATRIX | of_scalar(scalar),
            Type::Shaped(scalar, id) if self[id].family == Family::LongVector => {
                Holds::SHAPED | of_scalar(scalar)
            }
            Type::Shaped(scalar, _) => Holds::SHAPED | Holds::UNSTORABLE | of_scalar(scalar),
            Type::Parameterized(id) => match self[id].family {
                Family::Tensor(_) => Holds::OPAQUE | Holds::STORAGE_IMAGE,
                Family::Intrinsic(_) => Holds::OPAQUE,
                _ => Holds::UNSTORABLE,
            },
            Type::Array(id) => {
                let mut holds = Holds::ARRAY | self.holds(self[id].element);
                if !matches!(self[id].size, ArraySize::Fixed(_)) {
                    holds |= Holds::OPEN_ARRAY;
                }
                holds
            }
            Type::Struct(id) => self[id].summary.holds,
            Type::Reference(id) if self[id].block.is_some_and(|it| it.is_in_heap) => {
                Holds::REFERENCE | Holds::OPAQUE
            }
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
            Type::Shaped(kind, id) => self[id].spell(&crate::type_names::spell(Type::Scalar(kind))),
            Type::Parameterized(id) => match self[id].family {
                Family::Tensor(element) => self[id].spell(&crate::type_names::spell(element)),
                _ => self[id].spell(""),
            },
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

impl Index<ShapeId> for Types {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        let position = usize::from(id.0);
        BUILTIN_SHAPES
            .get(position)
            .unwrap_or_else(|| &self.shapes[position - BUILTIN_SHAPES.len()])
    }
}

impl Index<IntrinsicId> for Types {
    type Output = Intrinsic;

    fn index(&self, id: IntrinsicId) -> &Intrinsic {
        &self.intrinsics[id.index()]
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

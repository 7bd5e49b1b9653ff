//! Where the members of a block lie in memory, by the `std140`, `std430` and scalar rules.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use swizzle_core::ScalarKind;

use crate::{Block, LayoutKey, MatrixOrder, Member, Packing, StructId, Type, Types};

/// How a value is laid out. `shared` and `packed` are worked out as `std140`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub packing: Packing,
    pub order: MatrixOrder,
}

impl Rules {
    pub fn new(packing: Packing) -> Rules {
        Rules { packing, order: MatrixOrder::ColumnMajor }
    }

    /// The rules for `member` of a struct or block that follows these.
    pub fn for_member(self, member: &Member) -> Rules {
        Rules { order: member.qualifiers.layout.matrix_order().unwrap_or(self.order), ..self }
    }

    /// The alignment of an array or struct whose parts align to `align`.
    fn aggregate_align(self, align: u32) -> u32 {
        match self.packing {
            Packing::Std430 | Packing::Scalar => align,
            Packing::Std140 | Packing::Shared | Packing::Packed => align.max(16),
        }
    }
}

/// The bytes that a value takes. Sizes saturate at `u32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// How far the next member is pushed. An array with no fixed size counts as empty.
    pub size: u32,
    pub align: u32,
    /// Of the outermost dimension.
    pub array_stride: Option<u32>,
    /// Of a matrix, or of the matrices in an array.
    pub matrix_stride: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub offset: u32,
    pub extent: Extent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StructLayout {
    /// In order of declaration.
    pub members: Vec<Placement>,
    /// With the padding at the end, which scalar layout does not have.
    pub size: u32,
    pub align: u32,
}

/// Lays out the types of one module, each struct once.
pub struct Layouts<'a> {
    types: &'a Types,
    structs: FxHashMap<(StructId, Rules), Rc<StructLayout>>,
}

fn round_up(offset: u32, align: u32) -> u32 {
    offset.checked_next_multiple_of(align).unwrap_or(u32::MAX)
}

impl<'a> Layouts<'a> {
    pub fn new(types: &'a Types) -> Self {
        Layouts { types, structs: FxHashMap::default() }
    }

    pub fn extent(&mut self, ty: Type, rules: Rules) -> Extent {
        let plain = |size, align| Extent { size, align, array_stride: None, matrix_stride: None };
        let vector = |scalar: ScalarKind, width: u8| {
            let lanes =
                if rules.packing == Packing::Scalar { 1 } else { width.next_power_of_two() };
            plain(scalar.bytes() * u32::from(width), scalar.bytes() * u32::from(lanes))
        };
        match ty {
            Type::Scalar(scalar) => vector(scalar, 1),
            Type::Vector(scalar, width) => vector(scalar, width),
            Type::Shaped(scalar, id) => {
                let lanes = self.types[id].arguments[0].usual();
                let size = scalar.bytes().saturating_mul(lanes);
                Extent { size, ..vector(scalar, lanes.clamp(1, 4) as u8) }
            }
            Type::Matrix { scalar, columns, rows } => {
                let (count, width) = match rules.order {
                    MatrixOrder::ColumnMajor => (columns, rows),
                    MatrixOrder::RowMajor => (rows, columns),
                };
                let array = repeat(vector(scalar, width), count.into(), rules);
                Extent { array_stride: None, matrix_stride: array.array_stride, ..array }
            }
            Type::Array(id) => {
                let array = self.types[id];
                repeat(self.extent(array.element, rules), array.size.count().unwrap_or(0), rules)
            }
            Type::Struct(id) => {
                let layout = self.structure(id, rules);
                plain(layout.size, layout.align)
            }
            Type::Reference(_) => plain(8, 8),
            _ => plain(4, 4),
        }
    }

    /// The layout of a struct, or of a block under `Rules::new(its packing)`.
    pub fn structure(&mut self, id: StructId, rules: Rules) -> Rc<StructLayout> {
        if let Some(known) = self.structs.get(&(id, rules)) {
            return known.clone();
        }
        let layout = Rc::new(self.arrange(&self.types[id].members, rules));
        self.structs.insert((id, rules), layout.clone());
        layout
    }

    /// How far adding 1 moves a reference to `block`.
    pub fn reference_stride(&mut self, block: StructId) -> u64 {
        let Some(Block { packing, reference_align, .. }) = self.types[block].block else {
            return 0;
        };
        let layout = self.structure(block, Rules::new(packing.unwrap_or(Packing::Std430)));
        let last = layout.members.last();
        let size = last.map_or(0, |last| last.offset.saturating_add(last.extent.size));
        u64::from(size).next_multiple_of(reference_align.unwrap_or(16).max(1).into())
    }

    /// Lays out `members` in the order given, with their `offset` and `align` qualifiers.
    pub fn arrange<'m>(
        &mut self,
        members: impl IntoIterator<Item = &'m Member>,
        rules: Rules,
    ) -> StructLayout {
        let mut layout =
            StructLayout { members: Vec::new(), size: 0, align: rules.aggregate_align(1) };
        let mut next = 0;
        for member in members {
            let extent = self.extent(member.ty, rules.for_member(member));
            let qualifiers = &member.qualifiers.layout;
            let align = extent.align.max(qualifiers.get(LayoutKey::Align).unwrap_or(1));
            let offset = round_up(qualifiers.get(LayoutKey::Offset).unwrap_or(next), align);
            next = offset.saturating_add(extent.size);
            layout.members.push(Placement { offset, extent });
            layout.size = layout.size.max(next);
            layout.align = layout.align.max(extent.align);
        }
        if rules.packing != Packing::Scalar {
            layout.size = round_up(layout.size, layout.align);
        }
        layout
    }
}

fn repeat(element: Extent, count: u32, rules: Rules) -> Extent {
    let align = rules.aggregate_align(element.align);
    let stride = round_up(element.size, align);
    let last = if rules.packing == Packing::Scalar { element.size } else { stride };
    let size =
        count.checked_sub(1).map_or(0, |rest| stride.saturating_mul(rest).saturating_add(last));
    Extent { size, align, array_stride: Some(stride), matrix_stride: element.matrix_stride }
}

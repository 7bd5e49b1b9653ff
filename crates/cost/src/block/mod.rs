//! Blocks as they lie in memory, in a form that outlives their module.

mod json;
mod order;
mod text;

use std::sync::Arc;

pub(crate) use order::{best_order, is_pinned, size};
use rustc_hash::FxHashMap;
use swizzle_core::{ScalarKind, Span};
use swizzle_glsl::layout::{Layouts, Rules};
use swizzle_glsl::link::Identity;
use swizzle_glsl::{MatrixOrder, Module, Packing, StructId, Type};

use crate::Shader;

#[derive(Clone, Debug)]
pub struct Block {
    pub record: Arc<Record>,
    /// `uniform`, `buffer`, `push_constant` or `buffer_reference`.
    pub kind: &'static str,
    pub packing: Packing,
    /// A smaller arrangement, if there is one and the members may move.
    pub best: Option<Best>,
    /// For a Three.js material: the members that a `UniformsGroup` would get wrong, each with why.
    pub uniforms_group: Option<Vec<(String, &'static str)>>,
    pub file: String,
    pub line: u32,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Best {
    pub size: u32,
    pub order: Vec<String>,
}

/// A block or a struct under one set of layout rules.
#[derive(Debug)]
pub struct Record {
    pub name: String,
    /// In order of declaration.
    pub fields: Vec<Field>,
    /// With the padding at the end. A run-time array starts here.
    pub size: u32,
    /// The bytes that are not padding.
    data: u32,
    /// The fields at every depth, saturating.
    pub field_count: u32,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    /// As GLSL spells it.
    pub type_name: String,
    pub offset: u32,
    pub shape: Shape,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub enum Shape {
    /// A scalar is a vector of one lane.
    Vector(ScalarKind, u8),
    /// `count` vectors of `width` lanes: its columns, or its rows if it is row-major.
    Matrix {
        kind: ScalarKind,
        count: u8,
        width: u8,
        stride: u32,
        order: MatrixOrder,
    },
    /// No `count` for an array that the application sizes.
    Array {
        element: Box<Shape>,
        count: Option<u32>,
        stride: u32,
        size: u32,
    },
    Struct(Arc<Record>),
}

impl Shape {
    pub fn size(&self) -> u32 {
        match *self {
            Shape::Vector(kind, width) => kind.bytes() * u32::from(width),
            Shape::Matrix { count, stride, .. } => u32::from(count) * stride,
            Shape::Array { size, .. } => size,
            Shape::Struct(ref record) => record.size,
        }
    }

    /// The bytes that are not padding.
    pub fn data(&self) -> u32 {
        match *self {
            Shape::Vector(..) => self.size(),
            Shape::Matrix { kind, count, width, .. } => kind.bytes() * u32::from(count * width),
            Shape::Array { ref element, count, .. } => {
                element.data().saturating_mul(count.unwrap_or(0))
            }
            Shape::Struct(ref record) => record.data,
        }
    }

    /// The shape without its array dimensions.
    pub fn innermost(&self) -> &Shape {
        if let Shape::Array { element, .. } = self { element.innermost() } else { self }
    }

    /// The element and the stride of an array that the application sizes.
    pub fn as_open_array(&self) -> Option<(&Shape, u32)> {
        if let Shape::Array { element, count: None, stride, .. } = self {
            Some((element, *stride))
        } else {
            None
        }
    }

    /// Whether the byte at `offset` holds data.
    fn holds(&self, offset: u32) -> bool {
        match *self {
            Shape::Vector(..) => offset < self.size(),
            Shape::Matrix { kind, width, stride, .. } => {
                offset < self.size() && offset % stride < kind.bytes() * u32::from(width)
            }
            Shape::Array { ref element, stride, size, .. } => {
                offset < size && element.holds(offset % stride)
            }
            Shape::Struct(ref record) => record.field_at(offset).is_some(),
        }
    }
}

impl Record {
    /// The position of the field whose data is at `offset`.
    fn field_at(&self, offset: u32) -> Option<usize> {
        self.fields.iter().position(|field| {
            offset.checked_sub(field.offset).is_some_and(|inside| field.shape.holds(inside))
        })
    }

    /// The fields that have a size, from the lowest offset, each with the padding before it.
    pub(crate) fn in_memory_order(&self) -> impl Iterator<Item = (u32, &Field)> {
        let mut fields: Vec<_> =
            self.fields.iter().filter(|it| it.shape.as_open_array().is_none()).collect();
        fields.sort_by_key(|field| field.offset);
        fields.into_iter().scan(0, |end, field| {
            Some((field.offset - std::mem::replace(end, field.offset + field.shape.size()), field))
        })
    }

    /// The padding after the last field.
    pub(crate) fn tail(&self) -> u32 {
        self.size
            - self
                .in_memory_order()
                .last()
                .map_or(0, |(_, field)| field.offset + field.shape.size())
    }
}

impl Block {
    pub fn padding(&self) -> u32 {
        self.record.size - self.record.data
    }

    /// What to tell the user if the driver chooses the layout.
    pub(crate) fn caveat(&self) -> Option<String> {
        let assumed = assumed_packing(self.packing, self.kind).name();
        self.packing.is_chosen_by_driver().then(|| format!("In OpenGL the driver chooses this layout, so ask it for the offsets. These are those of {assumed}."))
    }

    /// Says what Three.js's `UniformsGroup`, which never asks WebGL for offsets, would get wrong.
    pub fn for_uniforms_group(mut self) -> Block {
        let problem = |field: &Field| match (&field.shape, field.shape.innermost()) {
            (_, Shape::Struct(_)) => Some("it has no layout for structs"),
            (_, &Shape::Matrix { count, width, order, .. })
                if count != width || count == 2 || order == MatrixOrder::RowMajor =>
            {
                Some("it lays out only column-major `mat3` and `mat4`")
            }
            (_, Shape::Vector(kind, _)) if !kind.is_float() => {
                Some("it writes floats unless the uniform's `type` is set")
            }
            (array @ Shape::Array { .. }, _) if array.data() < array.size() => {
                Some("a typed array is copied without its padding; give a plain array")
            }
            _ => None,
        };
        self.uniforms_group = Some(
            self.record
                .fields
                .iter()
                .filter_map(|field| Some((field.name.clone(), problem(field)?)))
                .collect(),
        );
        self
    }
}

/// Where the driver chooses, the figures are those that the block would have in Vulkan.
fn assumed_packing(packing: Packing, kind: &str) -> Packing {
    match kind {
        _ if !packing.is_chosen_by_driver() => packing,
        "buffer" => Packing::Std430,
        _ => Packing::Std140,
    }
}

/// The blocks in memory that `module` declares, with the rules of each.
pub(crate) fn memory_blocks(module: &Module) -> impl Iterator<Item = (StructId, Rules)> {
    let rules = |block: swizzle_glsl::Block| {
        Some(Rules::new(assumed_packing(block.packing?, block.storage.keyword())))
    };
    module
        .types
        .structs()
        .filter(|(_, it)| !it.members.is_empty())
        .filter_map(move |(id, it)| Some((id, rules(it.block?)?)))
}

/// The uniform, buffer and push-constant blocks in the user's text of a shader without errors.
pub fn blocks(shader: Shader) -> Vec<Block> {
    let module = shader.module;
    let mut builder =
        Builder { module, layouts: Layouts::new(&module.types), records: FxHashMap::default() };
    let pushed = module
        .resources()
        .find(|it| it.0 == Identity::PushConstants)
        .and_then(|it| module.types.block(module[it.1].ty));
    let block = |(id, rules): (StructId, Rules)| {
        let (span, own) = (module[id].span, module[id].block?);
        let kind = match own.storage {
            _ if own.reference_align.is_some() => "buffer_reference",
            _ if pushed == Some(id) => "push_constant",
            storage => storage.keyword(),
        };
        let best = best_order(module, &mut builder.layouts, &module[id].members, rules).map(
            |(order, size)| Best {
                size,
                order: order
                    .iter()
                    .map(|&position| module[module[id].members[position].name].to_owned())
                    .collect(),
            },
        );
        let place = shader.sources.location(span).filter(|_| shader.is_users(span))?;
        let (file, line) = (place.name.to_owned(), place.line);
        Some(Block {
            record: builder.record(id, rules),
            kind,
            packing: own.packing?,
            best,
            uniforms_group: None,
            file,
            line,
            span,
        })
    };
    memory_blocks(module).filter_map(block).collect()
}

/// Every block in memory of a module without errors, whoever declared it.
pub fn records(module: &Module) -> FxHashMap<StructId, Arc<Record>> {
    let mut builder =
        Builder { module, layouts: Layouts::new(&module.types), records: FxHashMap::default() };
    memory_blocks(module).map(|(id, rules)| (id, builder.record(id, rules))).collect()
}

struct Builder<'m> {
    module: &'m Module,
    layouts: Layouts<'m>,
    records: FxHashMap<(StructId, Rules), Arc<Record>>,
}

impl Builder<'_> {
    fn record(&mut self, id: StructId, rules: Rules) -> Arc<Record> {
        if let Some(known) = self.records.get(&(id, rules)) {
            return known.clone();
        }
        let (module, layout) = (self.module, self.layouts.structure(id, rules));
        let members = module[id].members.iter().zip(&layout.members);
        let fields: Vec<_> = members
            .map(|(member, placement)| Field {
                name: module[member.name].to_owned(),
                type_name: module.type_name(member.ty),
                offset: placement.offset,
                shape: self.shape(member.ty, rules.for_member(member)),
                span: member.span,
            })
            .collect();
        let nested = |field: &Field| {
            if let Shape::Struct(record) = field.shape.innermost() { record.field_count } else { 0 }
        };
        let record = Arc::new(Record {
            name: module.type_name(Type::Struct(id)),
            size: order::size(module, &module[id].members, &layout),
            data: fields.iter().map(|field| field.shape.data()).sum(),
            field_count: fields
                .iter()
                .fold(0_u32, |sum, field| sum.saturating_add(nested(field)).saturating_add(1)),
            fields,
        });
        self.records.insert((id, rules), record.clone());
        record
    }

    fn shape(&mut self, ty: Type, rules: Rules) -> Shape {
        let extent = self.layouts.extent(ty, rules);
        match ty {
            Type::Matrix { scalar: kind, columns, rows } => {
                let (count, width) = if rules.order == MatrixOrder::RowMajor {
                    (rows, columns)
                } else {
                    (columns, rows)
                };
                Shape::Matrix {
                    kind,
                    count,
                    width,
                    stride: extent.matrix_stride.unwrap_or(0),
                    order: rules.order,
                }
            }
            Type::Array(id) => {
                let array = self.module[id];
                let element = Box::new(self.shape(array.element, rules));
                Shape::Array {
                    element,
                    count: array.size.count(),
                    stride: extent.array_stride.unwrap_or(0),
                    size: extent.size,
                }
            }
            Type::Struct(id) => Shape::Struct(self.record(id, rules)),
            Type::Shaped(kind, id) => Shape::Array {
                element: Box::new(Shape::Vector(kind, 1)),
                count: Some(self.module[id].arguments[0].usual()),
                stride: kind.bytes(),
                size: extent.size,
            },
            // What is left besides vectors is a buffer reference, which is an address.
            _ => Shape::Vector(ty.scalar().unwrap_or(ScalarKind::U64), ty.width().unwrap_or(1)),
        }
    }
}

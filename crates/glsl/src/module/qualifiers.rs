//! What a declaration says besides its type.

use swizzle_core::Span;

use crate::Stage;

/// Where a variable lives. `attribute` and `varying` become `Input` or `Output`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Local,
    /// A global without a storage qualifier.
    Private,
    /// A constant or specialized value, local or global. A `const` variable whose initializer
    /// is neither is `Local` or `Private`, with [`Flags::CONST`].
    Const,
    Parameter(Direction),
    Input,
    Output,
    /// Push constants too: see [`LayoutKey::PushConstant`].
    Uniform,
    /// Shader records too: see [`LayoutKey::ShaderRecord`].
    Buffer,
    Shared,
    TaskPayload,
    RayPayload,
    IncomingRayPayload,
    HitAttribute,
    CallableData,
    IncomingCallableData,
    HitObjectAttribute,
    HitObjectAttributeNv,
    TileImage,
    /// The class is in [`LayoutKey::Intrinsic`].
    Intrinsic,
}

impl Storage {
    pub fn keyword(self) -> &'static str {
        match self {
            Storage::Local | Storage::Private => "",
            Storage::Const => "const",
            Storage::Input | Storage::Parameter(Direction::In) => "in",
            Storage::Output | Storage::Parameter(Direction::Out) => "out",
            Storage::Parameter(Direction::InOut) => "inout",
            Storage::Uniform => "uniform",
            Storage::Buffer => "buffer",
            Storage::Shared => "shared",
            Storage::TaskPayload => "taskPayloadSharedEXT",
            Storage::RayPayload => "rayPayloadEXT",
            Storage::IncomingRayPayload => "rayPayloadInEXT",
            Storage::HitAttribute => "hitAttributeEXT",
            Storage::CallableData => "callableDataEXT",
            Storage::IncomingCallableData => "callableDataInEXT",
            Storage::HitObjectAttribute => "hitObjectAttributeEXT",
            Storage::HitObjectAttributeNv => "hitObjectAttributeNV",
            Storage::TileImage => "tileImageEXT",
            Storage::Intrinsic => "spirv_storage_class",
        }
    }

    /// Whether it passes between stages.
    pub fn is_varying(self) -> bool {
        matches!(self, Storage::Input | Storage::Output)
    }

    /// Whether such a variable is an array with one element for each vertex or primitive.
    pub(crate) fn is_per_vertex(self, stage: Option<Stage>, flags: Flags) -> bool {
        match (stage, self) {
            _ if flags.intersects(Flags::PER_TASK | Flags::PASSTHROUGH) => false,
            (Some(Stage::Geometry | Stage::TessEvaluation), Storage::Input)
            | (Some(Stage::TessControl), Storage::Input | Storage::Output)
            | (Some(Stage::Mesh), Storage::Output) => !flags.contains(Flags::PATCH),
            (_, storage) => storage == Storage::Input && flags.contains(Flags::PER_VERTEX),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Precision {
    Low,
    Medium,
    High,
}

impl Precision {
    pub fn keyword(self) -> &'static str {
        ["lowp", "mediump", "highp"][self as usize]
    }
}

bitflags::bitflags! {
    /// The qualifiers that are either there or not.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const CONST = 1;
        const INVARIANT = 1 << 1;
        const PRECISE = 1 << 2;
        const SMOOTH = 1 << 3;
        const FLAT = 1 << 4;
        const NOPERSPECTIVE = 1 << 5;
        const CENTROID = 1 << 6;
        const SAMPLE = 1 << 7;
        const PATCH = 1 << 8;
        const COHERENT = 1 << 9;
        const VOLATILE = 1 << 10;
        const RESTRICT = 1 << 11;
        const READONLY = 1 << 12;
        const WRITEONLY = 1 << 13;
        const NONUNIFORM = 1 << 14;
        const PER_PRIMITIVE = 1 << 15;
        /// `pervertexEXT`
        const PER_VERTEX = 1 << 16;
        /// `__explicitInterpAMD`
        const EXPLICIT_INTERPOLATION = 1 << 17;
        const PER_VIEW = 1 << 18;
        /// `taskNV`
        const PER_TASK = 1 << 19;
        const DEVICE_COHERENT = 1 << 20;
        const QUEUE_FAMILY_COHERENT = 1 << 21;
        const WORKGROUP_COHERENT = 1 << 22;
        const SUBGROUP_COHERENT = 1 << 23;
        const SHADER_CALL_COHERENT = 1 << 24;
        const NONPRIVATE = 1 << 25;
        const NONTEMPORAL = 1 << 26;
        /// `spirv_by_reference`
        const BY_REFERENCE = 1 << 27;
        /// `spirv_literal`
        const LITERAL = 1 << 28;
        /// Stands for `layout(passthrough)`.
        const PASSTHROUGH = 1 << 29;

        const INTERPOLATION = Self::SMOOTH.bits() | Self::FLAT.bits() | Self::NOPERSPECTIVE.bits() | Self::PER_VERTEX.bits() | Self::EXPLICIT_INTERPOLATION.bits();
        const AUXILIARY = Self::CENTROID.bits() | Self::SAMPLE.bits() | Self::PATCH.bits();
        const SCOPED = Self::DEVICE_COHERENT.bits() | Self::QUEUE_FAMILY_COHERENT.bits() | Self::WORKGROUP_COHERENT.bits() | Self::SUBGROUP_COHERENT.bits() | Self::SHADER_CALL_COHERENT.bits();
        const ANY_COHERENT = Self::COHERENT.bits() | Self::SCOPED.bits();
        /// Those that say how each access goes.
        const ACCESS = Self::ANY_COHERENT.bits() | Self::VOLATILE.bits() | Self::NONPRIVATE.bits() | Self::NONTEMPORAL.bits();
        const MEMORY = Self::ACCESS.bits() | Self::RESTRICT.bits() | Self::READONLY.bits() | Self::WRITEONLY.bits();
    }
}

#[derive(Clone, Debug, Default)]
pub struct Qualifiers {
    pub flags: Flags,
    /// As written, or in ES and Vulkan the default in force.
    pub precision: Option<Precision>,
    pub layout: Layout,
}

/// A name inside `layout(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutKey {
    Location,
    Component,
    Index,
    Binding,
    Set,
    Offset,
    Align,
    XfbBuffer,
    XfbOffset,
    XfbStride,
    Stream,
    ConstantId,
    InputAttachmentIndex,
    PushConstant,
    ShaderRecord,
    BufferReference,
    BufferReferenceAlign,
    Packing(Packing),
    Order(MatrixOrder),
    Format(spirv::ImageFormat),
    OriginUpperLeft,
    PixelCenterInteger,
    EarlyFragmentTests,
    /// `None` is `depth_any`.
    Depth(Option<spirv::ExecutionMode>),
    /// By axis.
    LocalSize(u8),
    LocalSizeId(u8),
    Primitive(Primitive),
    Spacing(spirv::ExecutionMode),
    Winding(spirv::ExecutionMode),
    PointMode,
    Vertices,
    MaxVertices,
    MaxPrimitives,
    Invocations,
    NumViews,
    /// Of the stage, and without a value.
    Mode(spirv::ExecutionMode),
    /// Of a variable. It has the item's value as its operand if it takes one.
    Decoration(spirv::Decoration),
    /// `primitive_culling`
    PrimitiveCulling,
    /// An advanced blend equation that the shader may be used with, by its place in the table.
    BlendSupport(u8),
    TileAttachment,
    /// By axis.
    TileShadingRate(u8),
    DescriptorHeap,
    DescriptorStride,
    DescriptorSize,
    BufferType,
    /// The value is not the offset, which is the variable's `initializer`.
    HeapOffset,
    /// Stands for the keyword of a heap's block, whose storage is `Uniform`.
    Heap(Heap),
    /// A `spirv_decorate…` or a `spirv_storage_class`.
    Intrinsic(super::IntrinsicId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heap {
    Resources,
    Samplers,
}

impl Heap {
    pub fn keyword(self) -> &'static str {
        ["resourceheap", "samplerheap"][self as usize]
    }
}

impl LayoutKey {
    /// Whether the two answer one question, so that only one can hold.
    pub(crate) fn rivals(self, other: LayoutKey) -> bool {
        match self {
            LayoutKey::LocalSize(_)
            | LayoutKey::LocalSizeId(_)
            | LayoutKey::TileShadingRate(_)
            | LayoutKey::BlendSupport(_)
            | LayoutKey::Mode(_)
            | LayoutKey::Decoration(_)
            | LayoutKey::Intrinsic(_) => self == other,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    /// The driver chooses.
    Shared,
    /// The driver chooses.
    Packed,
    Std140,
    Std430,
    Scalar,
}

impl Packing {
    pub fn name(self) -> &'static str {
        ["shared", "packed", "std140", "std430", "scalar"][self as usize]
    }

    pub fn is_chosen_by_driver(self) -> bool {
        matches!(self, Packing::Shared | Packing::Packed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    ColumnMajor,
    RowMajor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Points,
    Lines,
    LinesAdjacency,
    Triangles,
    TrianglesAdjacency,
    LineStrip,
    TriangleStrip,
    Quads,
    Isolines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutItem {
    pub key: LayoutKey,
    /// 0 for a key that takes no value.
    pub value: u32,
    /// [`Span::NONE`] for one that the compiler worked out.
    pub span: Span,
}

impl LayoutItem {
    /// An item that the compiler worked out.
    pub(crate) fn implied(key: LayoutKey, value: u32) -> LayoutItem {
        LayoutItem { key, value, span: Span::NONE }
    }
}

/// The layout qualifiers in force, with no two that are rivals.
// Most variables have none, so this is one word.
#[allow(clippy::box_collection)]
#[derive(Clone, Debug, Default)]
pub struct Layout(Option<Box<Vec<LayoutItem>>>);

impl Layout {
    pub fn items(&self) -> &[LayoutItem] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn item(&self, key: LayoutKey) -> Option<LayoutItem> {
        self.items().iter().copied().find(|item| item.key == key)
    }

    pub fn get(&self, key: LayoutKey) -> Option<u32> {
        self.item(key).map(|item| item.value)
    }

    pub fn has(&self, key: LayoutKey) -> bool {
        self.item(key).is_some()
    }

    /// The item that is `key` or a rival of it.
    pub(crate) fn rival(&self, key: LayoutKey) -> Option<LayoutItem> {
        self.items().iter().copied().find(|item| item.key.rivals(key))
    }

    /// Adds `item` in place of any rival.
    pub(crate) fn set(&mut self, item: LayoutItem) {
        let items = self.0.get_or_insert_default();
        items.retain(|old| !old.key.rivals(item.key));
        items.push(item);
    }

    /// Adds `item` unless it has a rival here.
    pub(crate) fn set_default(&mut self, item: LayoutItem) {
        if self.rival(item.key).is_none() {
            self.set(item);
        }
    }

    pub fn packing(&self) -> Option<Packing> {
        self.find(|key| if let LayoutKey::Packing(it) = key { Some(it) } else { None })
    }

    pub fn matrix_order(&self) -> Option<MatrixOrder> {
        self.find(|key| if let LayoutKey::Order(it) = key { Some(it) } else { None })
    }

    pub fn format(&self) -> Option<spirv::ImageFormat> {
        self.find(|key| if let LayoutKey::Format(it) = key { Some(it) } else { None })
    }

    /// The heap that a block describes a part of.
    pub fn heap(&self) -> Option<Heap> {
        self.find(|key| if let LayoutKey::Heap(it) = key { Some(it) } else { None })
    }

    /// Whether the variable is such a block, or an array that indexes a heap.
    pub fn is_in_heap(&self) -> bool {
        self.items()
            .iter()
            .any(|it| matches!(it.key, LayoutKey::Heap(_) | LayoutKey::DescriptorHeap))
    }

    pub fn intrinsics(&self) -> impl Iterator<Item = super::IntrinsicId> {
        self.items().iter().filter_map(|item| match item.key {
            LayoutKey::Intrinsic(id) => Some(id),
            _ => None,
        })
    }

    pub fn primitive(&self) -> Option<Primitive> {
        self.find(|key| if let LayoutKey::Primitive(it) = key { Some(it) } else { None })
    }

    fn find<T>(&self, pick: impl Fn(LayoutKey) -> Option<T>) -> Option<T> {
        self.items().iter().find_map(|item| pick(item.key))
    }
}

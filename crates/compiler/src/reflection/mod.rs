//! What a shader shows to its host: the data of `swizzle reflect`, which serializes as its JSON.

mod gather;
mod text;

use std::path::Path;
use std::sync::Arc;

pub(crate) use gather::reflect;
use serde::{Serialize, Serializer};
pub use swizzle_core::Number;
pub use swizzle_cost::block::{Field, Record, Shape};

use crate::{CheckOptions, Compiler, Emit, Error, Project, Report, Stage};

/// Every list is in order of declaration, and holds what is never used too.
#[derive(Clone, Debug, Serialize)]
pub struct Reflection {
    pub file: String,
    #[serde(serialize_with = "serialize_stage")]
    pub stage: Stage,
    pub resources: Vec<Resource>,
    pub push_constants: Option<Block>,
    /// The blocks that are reached by address.
    pub buffer_references: Vec<Block>,
    pub inputs: Vec<Varying>,
    pub outputs: Vec<Varying>,
    pub specialization_constants: Vec<SpecializationConstant>,
    pub workgroup_size: Option<[WorkgroupAxis; 3]>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Resource {
    /// For a block without an instance name, the block's.
    pub name: String,
    pub kind: ResourceKind,
    /// As GLSL spells it, without the array's dimensions.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Outermost first.
    pub array: Vec<ArrayLength>,
    /// OpenGL has none.
    pub set: Option<u32>,
    pub binding: Option<u32>,
    /// Of one of OpenGL's uniforms outside a block.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_attachment_index: Option<u32>,
    /// Of an atomic counter in its buffer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u32>,
    /// Of what a shader could write to: a storage buffer, image or texel buffer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<Image>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Block>,
}

/// Named after `VkDescriptorType`, where that has the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ResourceKind {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    InputAttachment,
    AccelerationStructure,
    ShaderRecord,
    AtomicCounter,
    /// One of OpenGL's values outside a block.
    Uniform,
    /// Some other opaque type, which [`Resource::type_name`] names.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum ArrayLength {
    Fixed(u32),
    /// There is no `id` if the length is computed from specialization constants.
    Specialized {
        default: u32,
        id: Option<u32>,
    },
    /// The application chooses it.
    Runtime,
}

/// What the qualifiers allow, whatever the code does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    ReadWrite,
    ReadOnly,
    WriteOnly,
    /// Only its size can be asked for.
    Neither,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Image {
    pub dimension: Dimension,
    pub arrayed: bool,
    pub multisampled: bool,
    pub shadow: bool,
    /// The GLSL type of a texel's lanes.
    pub texel_type: String,
    /// As in `layout(rgba8)`.
    pub format: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Dimension {
    #[serde(rename = "1d")]
    One,
    #[serde(rename = "2d")]
    Two,
    #[serde(rename = "3d")]
    Three,
    Cube,
    Rect,
    Buffer,
    Subpass,
}

#[derive(Clone, Debug, Serialize)]
pub struct Block {
    /// Up to the end of the last member, or to the start of a run-time array.
    pub unpadded_size: u32,
    /// The name, the size and the members, as `swizzle layout` gives them.
    #[serde(flatten, serialize_with = "serialize_record")]
    pub record: Arc<Record>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Varying {
    pub name: String,
    /// As GLSL spells it, without the array's dimensions.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Outermost first, with the dimension that counts vertices.
    pub array: Vec<ArrayLength>,
    /// Either a block has one, or its members have.
    pub location: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<u32>,
    /// Of an output for dual-source blending.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    /// Of a block.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Varying>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SpecializationConstant {
    /// One that `local_size_x_id` or its like declares has none.
    pub name: Option<String>,
    pub id: u32,
    #[serde(rename = "type")]
    pub type_name: String,
    #[serde(serialize_with = "serialize_number")]
    pub default: Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct WorkgroupAxis {
    /// The default, if there is an `id`.
    pub size: u32,
    pub id: Option<u32>,
}

impl Compiler {
    /// Describes the module that [`build`](Compiler::build) makes of a GLSL file.
    pub fn reflect(&self, path: impl AsRef<Path>) -> Result<Reflection, Error> {
        let products = self.build(&path, Some(Emit::Reflection))?.into_products()?;
        let reflection = products.into_iter().find_map(|product| product.reflection);
        reflection.ok_or_else(|| Error::Usage(format!("{} is no shader", path.as_ref().display())))
    }
}

impl Project<'_> {
    /// Describes each module that [`build`](Project::build) makes.
    pub fn reflect(&self, options: &CheckOptions) -> (Report, Vec<Reflection>) {
        let (report, built) = self.build(Some(Emit::Reflection), options);
        let products = built.into_iter().flat_map(|built| built.products);
        (report, products.filter_map(|product| product.reflection).collect())
    }
}

impl Reflection {
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let bound = self.resources.iter().filter_map(|resource| resource.block.as_ref());
        bound.chain(&self.push_constants).chain(&self.buffer_references)
    }
}

fn serialize_stage<S: Serializer>(stage: &Stage, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(stage.suffix())
}

fn serialize_record<S: Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Item<'a> {
        name: &'a str,
        size: u32,
        members: &'a [Field],
    }
    Item { name: &record.name, size: record.size, members: &record.fields }.serialize(serializer)
}

fn serialize_number<S: Serializer>(number: &Number, serializer: S) -> Result<S::Ok, S::Error> {
    match number.kind() {
        kind if kind.is_signed() => serializer.serialize_i64(number.to_integer() as i64),
        kind if kind.is_unsigned() => serializer.serialize_u64(number.bits()),
        kind if !kind.is_float() => serializer.serialize_bool(number.to_bool()),
        // JSON has no number for these.
        _ if !number.to_f64().is_finite() => serializer.collect_str(number),
        kind if kind.bits() <= 32 => serializer.serialize_f32(number.to_f64() as f32),
        _ => serializer.serialize_f64(number.to_f64()),
    }
}

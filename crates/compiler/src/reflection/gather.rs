//! From a checked module and its numbers to a [`Reflection`].

use std::sync::Arc;

use swizzle_cost::block::records;
use swizzle_glsl::{
    ArraySize, ArrayType, ExprId, ExprKind, Flags, Holds, ImageClass, ImageShape, ImageType,
    LayoutKey, Member, Module, Storage, Type, Variable,
};
use swizzle_spirv::{InterfaceVariable, Numbering};

use super::{
    Access, ArrayLength, Block, Dimension, Image, Number, Record, Reflection, Resource,
    ResourceKind, Shape, SpecializationConstant, Varying, WorkgroupAxis,
};

/// `None` for a module without a stage.
pub fn reflect(file: &str, module: &Module, numbering: Option<&Numbering>) -> Option<Reflection> {
    let records = records(module);
    let block = |id| records.get(&id).cloned().map(Block::new);
    let references = module.types.structs().filter(|(_, structure)| {
        structure.block.is_some_and(|block| block.reference_align.is_some())
    });
    let variables = module.variables.as_slice().iter();
    let mut reflection = Reflection {
        file: file.into(),
        stage: module.language.stage?,
        resources: Vec::new(),
        push_constants: None,
        buffer_references: references.filter_map(|(id, _)| block(id)).collect(),
        inputs: Vec::new(),
        outputs: Vec::new(),
        specialization_constants: variables.filter_map(|it| specialization(module, it)).collect(),
        workgroup_size: workgroup_size(module),
    };
    for placed in swizzle_spirv::interface(module, numbering) {
        let variable = &module[placed.id];
        let block = module.types.block(variable.ty).and_then(block);
        match variable.storage {
            Storage::Input => reflection.inputs.push(varying(module, placed)),
            Storage::Output => reflection.outputs.push(varying(module, placed)),
            // The blocks of further banks are listed as resources.
            Storage::Uniform
                if variable.qualifiers.layout.has(LayoutKey::PushConstant)
                    && reflection.push_constants.is_none() =>
            {
                reflection.push_constants = block;
            }
            Storage::Uniform | Storage::Buffer => {
                reflection.resources.push(resource(module, placed, block));
            }
            _ => {}
        }
    }
    Some(reflection)
}

impl Block {
    fn new(record: Arc<Record>) -> Block {
        Block { unpadded_size: unpadded_size(&record), record }
    }
}

fn unpadded_size(record: &Record) -> u32 {
    let Some(last) = record.fields.iter().max_by_key(|field| field.offset) else { return 0 };
    last.offset.saturating_add(match &last.shape {
        Shape::Struct(inner) => unpadded_size(inner),
        shape => shape.size(),
    })
}

fn resource(module: &Module, placed: InterfaceVariable, block: Option<Block>) -> Resource {
    use ResourceKind::{AtomicCounter, StorageBuffer, StorageImage, StorageTexelBuffer};
    let variable = &module[placed.id];
    let (layout, ty) = (&variable.qualifiers.layout, module.types.innermost(variable.ty));
    let kind = resource_kind(module, variable);
    let is_storage = matches!(kind, StorageBuffer | StorageImage | StorageTexelBuffer);
    Resource {
        name: module.variable_name(placed.id).into(),
        kind,
        type_name: module.type_name(ty),
        array: array_lengths(module, variable.ty),
        set: placed.set,
        binding: placed.binding,
        location: placed.location,
        input_attachment_index: layout.get(LayoutKey::InputAttachmentIndex),
        offset: (kind == AtomicCounter).then(|| layout.get(LayoutKey::Offset).unwrap_or(0)),
        access: is_storage.then(|| access(module, variable)),
        image: if let Type::Image(ty) = ty { Some(image(module, variable, ty)) } else { None },
        block,
    }
}

fn resource_kind(module: &Module, variable: &Variable) -> ResourceKind {
    match module.types.innermost(variable.ty) {
        _ if variable.qualifiers.layout.has(LayoutKey::ShaderRecord) => ResourceKind::ShaderRecord,
        _ if variable.qualifiers.layout.has(LayoutKey::PushConstant) => ResourceKind::Other,
        _ if variable.storage == Storage::Buffer => ResourceKind::StorageBuffer,
        ty if module.types.block(ty).is_some() => ResourceKind::UniformBuffer,
        Type::Image(image) => match (image.class, image.shape) {
            (ImageClass::Storage, ImageShape::Buffer) => ResourceKind::StorageTexelBuffer,
            (_, ImageShape::Buffer) => ResourceKind::UniformTexelBuffer,
            (ImageClass::Storage, _) => ResourceKind::StorageImage,
            (ImageClass::Texture, _) => ResourceKind::SampledImage,
            (ImageClass::Subpass, _) => ResourceKind::InputAttachment,
            _ => ResourceKind::CombinedImageSampler,
        },
        Type::Sampler { .. } => ResourceKind::Sampler,
        Type::AccelerationStructure => ResourceKind::AccelerationStructure,
        Type::AtomicCounter => ResourceKind::AtomicCounter,
        Type::Struct(_) => ResourceKind::Uniform,
        ty if module.types.holds(ty).contains(Holds::OPAQUE) => ResourceKind::Other,
        _ => ResourceKind::Uniform,
    }
}

/// A buffer has the qualifiers that all its members have.
fn access(module: &Module, variable: &Variable) -> Access {
    let flags = members(module, variable).iter().map(|member| member.qualifiers.flags);
    let flags = flags.reduce(Flags::intersection).unwrap_or_default() | variable.qualifiers.flags;
    match (flags.contains(Flags::READONLY), flags.contains(Flags::WRITEONLY)) {
        (false, false) => Access::ReadWrite,
        (true, false) => Access::ReadOnly,
        (false, true) => Access::WriteOnly,
        (true, true) => Access::Neither,
    }
}

fn members<'m>(module: &'m Module, variable: &Variable) -> &'m [Member] {
    module.types.block(variable.ty).map_or(&[], |block| &module[block].members)
}

fn image(module: &Module, variable: &Variable, ty: ImageType) -> Image {
    let dimension = match (ty.shape, ty.shape.dimensions()) {
        _ if ty.class == ImageClass::Subpass => Dimension::Subpass,
        (ImageShape::Cube | ImageShape::CubeArray, _) => Dimension::Cube,
        (ImageShape::Rect, _) => Dimension::Rect,
        (ImageShape::Buffer, _) => Dimension::Buffer,
        (_, 1) => Dimension::One,
        (_, 2) => Dimension::Two,
        _ => Dimension::Three,
    };
    Image {
        dimension,
        arrayed: ty.shape.is_arrayed(),
        multisampled: ty.shape.is_multisampled(),
        shadow: ty.class == ImageClass::Shadow,
        texel_type: module.type_name(Type::Scalar(ty.texel)),
        format: variable.qualifiers.layout.format().map(|it| LayoutKey::Format(it).name()),
    }
}

fn varying(module: &Module, placed: InterfaceVariable) -> Varying {
    let variable = &module[placed.id];
    let member = |member: &Member| Varying {
        name: module[member.name].into(),
        type_name: module.type_name(module.types.innermost(member.ty)),
        array: array_lengths(module, member.ty),
        location: member.qualifiers.layout.get(LayoutKey::Location),
        component: member.qualifiers.layout.get(LayoutKey::Component),
        index: None,
        members: Vec::new(),
    };
    Varying {
        name: module.variable_name(placed.id).into(),
        type_name: module.type_name(module.types.innermost(variable.ty)),
        array: array_lengths(module, variable.ty),
        location: placed.location,
        component: placed.component,
        index: variable.qualifiers.layout.get(LayoutKey::Index),
        members: members(module, variable).iter().map(member).collect(),
    }
}

fn array_lengths(module: &Module, ty: Type) -> Vec<ArrayLength> {
    let length = |array: ArrayType| match array.size {
        ArraySize::Specialized { size, default } => {
            ArrayLength::Specialized { default, id: constant_id(module, size) }
        }
        size => size.count().map_or(ArrayLength::Runtime, ArrayLength::Fixed),
    };
    module.types.dimensions(ty).map(length).collect()
}

/// The id of the specialization constant that `expr` names.
fn constant_id(module: &Module, mut expr: ExprId) -> Option<u32> {
    while let ExprKind::Specialized { source, .. } = module[expr].kind {
        expr = source;
    }
    let ExprKind::Variable(variable) = module[expr].kind else { return None };
    module[variable].qualifiers.layout.get(LayoutKey::ConstantId)
}

fn default_value(module: &Module, expr: ExprId) -> Option<&[Number]> {
    match module[expr].kind {
        ExprKind::Constant { value, .. } | ExprKind::Specialized { default: value, .. } => {
            Some(module.constant(value, module[expr].ty))
        }
        _ => None,
    }
}

fn specialization(module: &Module, variable: &Variable) -> Option<SpecializationConstant> {
    Some(SpecializationConstant {
        id: variable.qualifiers.layout.get(LayoutKey::ConstantId)?,
        name: variable.name.map(|name| module[name].into()),
        type_name: module.type_name(variable.ty),
        default: *default_value(module, variable.initializer?)?.first()?,
    })
}

fn workgroup_size(module: &Module) -> Option<[WorkgroupAxis; 3]> {
    let sizes = default_value(module, module.workgroup_size?)?;
    Some([0, 1, 2].map(|axis| WorkgroupAxis {
        size: sizes[usize::from(axis)].bits() as u32,
        id: module.input_layout.get(LayoutKey::LocalSizeId(axis)),
    }))
}

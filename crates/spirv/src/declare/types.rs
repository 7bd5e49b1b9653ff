//! Types. One GLSL type can be several SPIR-V types, by where it is stored.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Capability, Decoration, Dim, ImageFormat, Op, StorageClass};
use swizzle_core::ScalarKind;
use swizzle_glsl::layout::Rules;
use swizzle_glsl::{
    ArraySize, ArrayType, Holds, ImageClass, ImageShape, ImageType, MatrixOrder, Member, Packing,
    StructId, Type,
};

use crate::writer::Writer;
use swizzle_ssa::{Id, Target};

/// What a type's SPIR-V depends on besides the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// A value, or a variable whose layout the driver chooses.
    Plain,
    /// In a buffer: with offsets and strides, and with `uint` for `bool`.
    Laid(Rules),
    /// A storage image, or an array of them.
    Image(ImageFormat),
}

impl Form {
    pub fn of_member(self, member: &Member) -> Form {
        match self {
            Form::Laid(rules) => Form::Laid(rules.for_member(member)),
            _ => Form::Plain,
        }
    }
}

#[derive(Default)]
pub struct TypeCache {
    /// By scalar kind, columns and rows. A vector is one column.
    numeric: [[[Id; 4]; 4]; ScalarKind::ALL.len()],
    others: FxHashMap<(Type, Form), Id>,
    pointers: FxHashMap<(StorageClass, Id), Id>,
    /// A bit for each scalar kind that is computed with, and not only loaded, converted and stored.
    computed: u32,
    /// The arrays and structs whose narrow kinds have their bits in `computed`.
    computed_aggregates: FxHashSet<Type>,
    /// Buffer references that are declared forward, and whose blocks are still to be defined.
    undefined: Vec<(Id, StructId)>,
    defining: usize,
}

/// Whether SPIR-V has the member. It lacks the compatibility profile's built-ins.
pub fn is_written(member: &Member) -> bool {
    member.builtin.is_none_or(|builtin| builtin.spirv.is_some())
}

impl Writer<'_> {
    /// The type of a value that is computed with.
    #[inline]
    pub fn type_id(&mut self, ty: Type) -> Id {
        self.note_computed(ty);
        self.stored_type(ty, Form::Plain)
    }

    /// Notes that an instruction does more with a `ty` than load it, store it or change its width.
    #[inline]
    pub fn note_computed(&mut self, ty: Type) {
        match ty.scalar() {
            Some(kind) => self.types.computed |= 1 << kind as u16,
            None => self.note_computed_parts(ty),
        }
    }

    fn note_computed_parts(&mut self, ty: Type) {
        let types = &self.module.types;
        if !types.holds(ty).intersects(Holds::BITS_8 | Holds::BITS_16)
            || !self.types.computed_aggregates.insert(ty)
        {
            return;
        }
        match types.innermost(ty) {
            Type::Struct(id) => {
                types[id].members.iter().for_each(|member| self.note_computed(member.ty))
            }
            element => self.note_computed(element),
        }
    }

    #[inline]
    pub fn stored_type(&mut self, ty: Type, form: Form) -> Id {
        let (kind, columns, rows) = match ty {
            Type::Scalar(kind) => (kind, 1, 1),
            Type::Vector(kind, width) => (kind, 1, width),
            Type::Matrix { scalar, columns, rows } => (scalar, columns, rows),
            _ => return self.other_type(ty, form),
        };
        let kind = if kind == ScalarKind::Bool && matches!(form, Form::Laid(_)) {
            ScalarKind::U32
        } else {
            kind
        };
        match self.types.numeric[kind as usize][usize::from(columns - 1)][usize::from(rows - 1)] {
            0 => self.define_numeric(kind, columns, rows),
            known => known,
        }
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        let out = &mut self.out;
        *self
            .types
            .pointers
            .entry((class, pointee))
            .or_insert_with(|| out.unique_type(Op::TypePointer, &[class as u32, pointee]))
    }

    #[cold]
    fn define_numeric(&mut self, kind: ScalarKind, columns: u8, rows: u8) -> Id {
        let id = if columns > 1 {
            let column = self.stored_type(Type::Vector(kind, rows), Form::Plain);
            self.out.unique_type(Op::TypeMatrix, &[column, columns.into()])
        } else if rows > 1 {
            let lane = self.stored_type(Type::Scalar(kind), Form::Plain);
            self.out.unique_type(Op::TypeVector, &[lane, rows.into()])
        } else if kind.is_compact_float() {
            self.define_compact_float(kind)
        } else if kind.is_float() {
            self.out.unique_type(Op::TypeFloat, &[kind.bits()])
        } else if kind.is_integer() {
            self.out.unique_type(Op::TypeInt, &[kind.bits(), kind.is_signed().into()])
        } else {
            self.out.unique_type(Op::TypeBool, &[])
        };
        self.types.numeric[kind as usize][usize::from(columns - 1)][usize::from(rows - 1)] = id;
        id
    }

    /// Declares the widths that the module has. A shader that only moves 8-bit and 16-bit values
    /// in and out of memory runs on devices that can't compute with them, so it does not ask to.
    pub fn require_narrow_arithmetic(&mut self) {
        use Capability::*;
        let storage_16 = [
            StorageBuffer16BitAccess,
            UniformAndStorageBuffer16BitAccess,
            StoragePushConstant16,
            StorageInputOutput16,
            WorkgroupMemoryExplicitLayout16BitAccessKHR,
        ];
        let storage_8 = [
            StorageBuffer8BitAccess,
            UniformAndStorageBuffer8BitAccess,
            StoragePushConstant8,
            WorkgroupMemoryExplicitLayout8BitAccessKHR,
        ];
        for kind in ScalarKind::ALL {
            let (capability, storage): (_, &[_]) = match (kind.bits(), kind.is_float()) {
                _ if self.types.numeric[kind as usize][0][0] == 0 || kind.is_compact_float() => {
                    continue;
                }
                (8, _) => (Int8, &storage_8),
                (16, false) => (Int16, &storage_16),
                (16, true) => (Float16, &storage_16),
                (64, false) => (Int64, &[]),
                (64, true) => (Float64, &[]),
                _ => continue,
            };
            let is_computed = self.types.computed >> kind as u16 & 1 == 1;
            if is_computed || !storage.iter().any(|&capability| self.has_capability(capability)) {
                self.require(capability);
            }
        }
    }

    fn other_type(&mut self, ty: Type, form: Form) -> Id {
        let form = if matches!(ty, Type::Reference(_)) { Form::Plain } else { form };
        if let Some(&known) = self.types.others.get(&(ty, form)) {
            return known;
        }
        self.types.defining += 1;
        let id = self.define(ty, form);
        self.types.others.insert((ty, form), id);
        // Blocks can refer to each other in a ring or a long chain, so they are defined by a loop.
        while self.types.defining == 1
            && let Some((pointer, block)) = self.types.undefined.pop()
        {
            let class = StorageClass::PhysicalStorageBuffer;
            self.require_narrow_storage(Type::Struct(block), class);
            let pointee = self.stored_type(Type::Struct(block), self.form_of_block(block));
            self.out.globals.push(Op::TypePointer, &[pointer, class as u32, pointee]);
        }
        self.types.defining -= 1;
        id
    }

    fn define(&mut self, ty: Type, form: Form) -> Id {
        match ty {
            Type::Array(array) => self.define_array(ty, self.module[array], form),
            Type::Struct(id) => self.define_struct(id, form),
            Type::Shaped(_, shape) | Type::Parameterized(shape) => {
                self.define_shape(ty.scalar(), &self.module[shape], form)
            }
            Type::HitObject => {
                self.require(Capability::ShaderInvocationReorderEXT);
                self.out.unique_type(Op::TypeHitObjectEXT, &[])
            }
            Type::HitObjectNv => {
                self.require(Capability::ShaderInvocationReorderNV);
                self.out.unique_type(Op::TypeHitObjectNV, &[])
            }
            Type::Reference(block) => {
                self.require(Capability::PhysicalStorageBufferAddresses);
                let id = self.out.id();
                self.out.globals.push(
                    Op::TypeForwardPointer,
                    &[id, StorageClass::PhysicalStorageBuffer as u32],
                );
                self.types.undefined.push((id, block));
                id
            }
            Type::Image(image) => {
                let id = self.image_type(
                    image,
                    if let Form::Image(format) = form { format } else { ImageFormat::Unknown },
                );
                if self.has_sampler(image) {
                    self.out.unique_type(Op::TypeSampledImage, &[id])
                } else {
                    id
                }
            }
            Type::Sampler { .. } => self.out.unique_type(Op::TypeSampler, &[]),
            Type::AtomicCounter => {
                // Vulkan's relaxed rules make it a plain member of a buffer.
                if !self.module.language.has_relaxed_rules {
                    self.require(Capability::AtomicStorage);
                }
                self.type_id(Type::UINT)
            }
            Type::AccelerationStructure => {
                let owners = [Capability::RayTracingKHR, Capability::RayTracingNV];
                if !owners.into_iter().any(|it| self.has_capability(it)) {
                    self.require(Capability::RayQueryKHR);
                }
                self.out.unique_type(Op::TypeAccelerationStructureKHR, &[])
            }
            Type::RayQuery => {
                self.require(Capability::RayQueryKHR);
                self.out.unique_type(Op::TypeRayQueryKHR, &[])
            }
            Type::Void => self.out.unique_type(Op::TypeVoid, &[]),
            _ => self.not_supported(&format!("the type `{}`", self.module.type_name(ty))),
        }
    }

    /// How the members of a block are stored.
    pub fn form_of_block(&self, block: StructId) -> Form {
        let packing = self.module[block].block.and_then(|block| block.packing);
        packing.map_or(Form::Plain, |packing| {
            Form::Laid(Rules::new(if packing.is_chosen_by_driver() {
                Packing::Std140
            } else {
                packing
            }))
        })
    }

    fn define_array(&mut self, ty: Type, array: ArrayType, form: Form) -> Id {
        let element = self.stored_type(array.element, form);
        let (op, operands) = match self.array_length(array.size) {
            Some(length) => (Op::TypeArray, vec![element, length]),
            None => (Op::TypeRuntimeArray, vec![element]),
        };
        // The elements of an array of blocks are separate buffers.
        let stride = match form {
            Form::Laid(rules) if self.module.types.block(ty).is_none() => {
                self.layouts.extent(ty, rules).array_stride
            }
            _ => None,
        };
        self.out.unique(op, stride.unwrap_or(0), &operands, |out, id| {
            out.globals.push_parts(op, [id], &operands);
            stride.inspect(|&stride| out.decorate(id, Decoration::ArrayStride, &[stride]));
        })
    }

    /// The constant that is an array's length, if it has one.
    pub fn array_length(&mut self, size: ArraySize) -> Option<Id> {
        match size {
            ArraySize::Fixed(count) | ArraySize::Implicit { used: count } => {
                Some(self.uint(count.max(1)))
            }
            ArraySize::Specialized { size, .. } => Some(self.specialized_value(size)),
            ArraySize::Runtime => None,
        }
    }

    fn define_struct(&mut self, structure: StructId, form: Form) -> Id {
        let declaration = &self.module[structure];
        let has_all = self.only_counts;
        let members = || declaration.members.iter().filter(|member| has_all || is_written(member));
        self.limit(declaration.members.len(), 16_383, "members in a struct");
        let types: Vec<Id> =
            members().map(|member| self.stored_type(member.ty, form.of_member(member))).collect();
        let id = self.out.id();
        self.out.globals.push_parts(Op::TypeStruct, [id], &types);
        declaration.name.inspect(|&name| self.out.name(id, &self.module[name]));
        let placements = if let Form::Laid(rules) = form {
            Some(self.layouts.structure(structure, rules))
        } else {
            None
        };
        for (index, member) in members().enumerate() {
            let target = Target::Member(id, index as u32);
            self.out.name(target, &self.module[member.name]);
            self.decorate_member(target, member, structure);
            let (Some(layout), Form::Laid(rules)) = (&placements, form.of_member(member)) else {
                continue;
            };
            self.out.decorate(target, Decoration::Offset, &[layout.members[index].offset]);
            if let Some(stride) = layout.members[index].extent.matrix_stride {
                let order = if rules.order == MatrixOrder::RowMajor {
                    Decoration::RowMajor
                } else {
                    Decoration::ColMajor
                };
                self.out.decorate(target, order, &[]);
                self.out.decorate(target, Decoration::MatrixStride, &[stride]);
            }
        }
        if declaration.block.is_some() {
            let decoration = if self.is_old_style_buffer(structure) {
                Decoration::BufferBlock
            } else {
                Decoration::Block
            };
            self.out.decorate(id, decoration, &[]);
        }
        id
    }

    /// Whether a value of this type is an image joined with a sampler. SPIR-V 1.6 joins no buffer with one.
    pub fn has_sampler(&self, image: ImageType) -> bool {
        matches!(image.class, ImageClass::Sampler | ImageClass::Shadow)
            && (image.shape != ImageShape::Buffer || self.version < 6)
    }

    /// The type of the image alone, without any sampler.
    pub fn image_type(&mut self, image: ImageType, format: ImageFormat) -> Id {
        self.require_image(image, format);
        let dimensions = match image.shape {
            _ if image.class == ImageClass::Subpass => Dim::DimSubpassData,
            _ if image.class == ImageClass::Tile => Dim::DimTileImageDataEXT,
            ImageShape::D1 | ImageShape::D1Array => Dim::Dim1D,
            ImageShape::D3 => Dim::Dim3D,
            ImageShape::Cube | ImageShape::CubeArray => Dim::DimCube,
            ImageShape::Rect => Dim::DimRect,
            ImageShape::Buffer => Dim::DimBuffer,
            _ => Dim::Dim2D,
        };
        let texel = self.type_id(Type::Scalar(image.texel));
        let [depth, arrayed, multisampled] = [
            image.class == ImageClass::Shadow,
            image.shape.is_arrayed(),
            image.shape.is_multisampled(),
        ]
        .map(u32::from);
        let sampled = if matches!(
            image.class,
            ImageClass::Storage | ImageClass::Subpass | ImageClass::Tile
        ) {
            2
        } else {
            1
        };
        self.out.unique_type(
            Op::TypeImage,
            &[texel, dimensions as u32, depth, arrayed, multisampled, sampled, format as u32],
        )
    }
}

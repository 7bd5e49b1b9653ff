//! Choosing a descriptor at run time: the capabilities that it takes, and `NonUniform`.
//!
//! Vulkan wants `NonUniform` on the very operand through which a resource is accessed. So it goes
//! on the index, and from there on each pointer, load and image on the way to the access.

use spirv::{Capability, Decoration, Op, StorageClass};
use swizzle_glsl::{
    ExprId, ExprKind, Family, Holds, ImageClass, ImageShape, Pragmas, Storage, Type,
};

use super::Place;
use crate::writer::Writer;
use swizzle_ssa::Id;

/// What an array of one kind of descriptor needs for an index that is not constant.
struct Indexing {
    dynamic: Capability,
    non_uniform: Capability,
}

impl Writer<'_> {
    /// Whether `ty` is a sampler, an image or a block in memory, or holds some.
    fn is_resource(&self, ty: Type) -> bool {
        let types = &self.module.types;
        let block = types.block(ty).and_then(|id| types[id].block);
        types.holds(ty).contains(Holds::OPAQUE)
            || block.is_some_and(|it| matches!(it.storage, Storage::Uniform | Storage::Buffer))
    }

    fn indexing(&self, ty: Type) -> Option<Indexing> {
        use Capability::*;
        let sampled = (SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing);
        let (dynamic, non_uniform) = match self.module.types.innermost(ty) {
            Type::Image(image) => match (image.class, image.shape) {
                (ImageClass::Subpass, _) => {
                    (InputAttachmentArrayDynamicIndexing, InputAttachmentArrayNonUniformIndexing)
                }
                (ImageClass::Storage, ImageShape::Buffer) => (
                    StorageTexelBufferArrayDynamicIndexing,
                    StorageTexelBufferArrayNonUniformIndexing,
                ),
                (ImageClass::Storage, _) => {
                    (StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing)
                }
                (_, ImageShape::Buffer) => (
                    UniformTexelBufferArrayDynamicIndexing,
                    UniformTexelBufferArrayNonUniformIndexing,
                ),
                _ => sampled,
            },
            Type::Sampler { .. } => sampled,
            ty if matches!(self.module.types.family(ty), Some(Family::Tensor(_))) => {
                (StorageTensorArrayDynamicIndexingARM, StorageTensorArrayNonUniformIndexingARM)
            }
            Type::Struct(id) => match self.module[id].block?.storage {
                Storage::Uniform => {
                    (UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing)
                }
                Storage::Buffer => {
                    (StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Indexing { dynamic, non_uniform })
    }

    /// The value of `index`, which is not a plain constant, for picking an element of `array`.
    pub fn index_at_run_time(&mut self, array: &Place, index: ExprId) -> Id {
        let (value, ty) = (self.value(index), self.module[index].ty);
        self.note_computed(ty);
        let holds_descriptors = matches!(
            array.class,
            Some(
                StorageClass::UniformConstant | StorageClass::Uniform | StorageClass::StorageBuffer
            )
        ) && self.is_resource(array.ty);
        let is_promoted =
            self.module.preprocessing.pragmas.contains(Pragmas::PROMOTE_UINT32_INDICES);
        if is_promoted && ty == Type::UINT && !holds_descriptors {
            // SPIR-V takes every index as signed.
            return self.convert(value, ty, swizzle_core::ScalarKind::U64);
        }
        if !holds_descriptors || matches!(self.module[index].kind, ExprKind::Specialized { .. }) {
            return value;
        }
        if self.module.language.target.is_vulkan()
            && let Some(indexing) = self.indexing(array.ty)
        {
            self.require(indexing.dynamic);
        }
        if !self.marks.of(index).is_non_uniform {
            return value;
        }
        self.require_non_uniform_indexing(array.ty);
        if self.body.non_uniform.contains(&value) {
            value
        } else {
            self.non_uniform_copy(value, ty)
        }
    }

    pub fn require_non_uniform_indexing(&mut self, ty: Type) {
        if let Some(indexing) = self.indexing(ty) {
            self.require(indexing.non_uniform);
        }
    }

    /// `nonuniformEXT(operand)`. A resource is marked through the index that chose it.
    pub fn non_uniform(&mut self, operand: ExprId) -> Place {
        let ty = self.module[operand].ty;
        if self.is_resource(ty) {
            return self.place(operand);
        }
        let value = self.value(operand);
        Place::value(self.non_uniform_copy(value, ty), ty)
    }

    /// The value itself may have other users, or be a constant. The copy is never relaxed,
    /// since the expression in hand may be the element that it picks.
    fn non_uniform_copy(&mut self, value: Id, ty: Type) -> Id {
        let ty = self.type_id(ty);
        let copy = self.typed_op(Op::CopyObject, ty, &[value]);
        self.mark_non_uniform(copy);
        copy
    }

    pub fn mark_non_uniform(&mut self, id: Id) {
        self.require(Capability::ShaderNonUniform);
        self.body.non_uniform.insert(id);
        self.out.decorate(id, Decoration::NonUniform, &[]);
    }

    /// Marks `result` if any of the `sources` that it is made from is marked.
    #[inline]
    pub fn pass_on_non_uniform(&mut self, sources: &[Id], result: Id) {
        if !self.body.non_uniform.is_empty() {
            self.mark_if_any_is_marked(sources, result);
        }
    }

    #[cold]
    fn mark_if_any_is_marked(&mut self, sources: &[Id], result: Id) {
        if sources.iter().any(|source| self.body.non_uniform.contains(source)) {
            self.mark_non_uniform(result);
        }
    }
}

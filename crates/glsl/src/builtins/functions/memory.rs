//! Images and barriers.
#![allow(non_upper_case_globals)]

use spirv::{MemorySemantics as Memory, Scope};

use super::notation::*;

const IMAGE_SIZE: Gate = Gate::since(430, 310).or(&[ARB_shader_image_size]).needs(Cap::ImageQuery);
const SPLIT: Gate = Gate::with(&[EXT_split_barrier]).needs(Cap::SplitBarrierINTEL);
const GROUPS: Gate = COMPUTE.or(&[EXT_mesh_shader, NV_mesh_shader]);

pub const STORED: &[ImageShape] = &[
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
    D1Array,
    D2Array,
    CubeArray,
    D2Multisample,
    D2MultisampleArray,
];
pub const EVERYTHING: Memory =
    Memory::UNIFORM_MEMORY.union(Memory::WORKGROUP_MEMORY).union(Memory::IMAGE_MEMORY);

pub const image: Pattern = form(Form::Image(ImageClass::Storage));

functions! {
    /// The size of an image in texels, and its layers.
    imageSize { IMAGE_SIZE, any(STORED) => extent (image: image) = Lowering::Size; }
    /// How many samples each texel has.
    imageSamples { super::texture::SAMPLE_COUNTS, any(MULTISAMPLED) => int (image: image) = Core(Op::ImageQuerySamples); }
    /// Reads a texel.
    imageLoad { IMAGES, any(STORED) => Tvec4 (image: role(Role::ImageRead, image), P: texel, sample: any_sample) = Core(Op::ImageRead); }
    /// Writes a texel.
    imageStore {
        IMAGES, any(STORED) => void (image: role(Role::ImageWrite, image), P: texel, sample: any_sample, data: Tvec4) = Core(Op::ImageWrite);
    }
    /// Waits until every invocation of a scope gets here, and orders the memory accesses of another.
    controlBarrier {
        MEMORY_SCOPES, ONE => void (execution: scope, memory: scope, storage: storage, semantics: semantics) = ScopedBarrier(Op::ControlBarrier);
    }
    /// Says that this invocation has reached a barrier, and goes on.
    controlBarrierArrive {
        SPLIT, ONE => void () = SplitBarrier(Op::ControlBarrierArriveINTEL, Memory::RELEASE);
        SPLIT, ONE => void (execution: scope, memory: scope, storage: storage, semantics: semantics) = ScopedBarrier(Op::ControlBarrierArriveINTEL);
    }
    /// Waits until every invocation has reached `controlBarrierArrive`.
    controlBarrierWait {
        SPLIT, ONE => void () = SplitBarrier(Op::ControlBarrierWaitINTEL, Memory::ACQUIRE);
        SPLIT, ONE => void (execution: scope, memory: scope, storage: storage, semantics: semantics) = ScopedBarrier(Op::ControlBarrierWaitINTEL);
    }
    /// Waits until every invocation of the workgroup or patch gets here.
    barrier {
        TESSELLATION.only(Stages::TESS_CONTROL), ONE => void () = Barrier;
        GROUPS.only(Stages::WORKGROUP), ONE => void () = Barrier;
    }
    /// Orders this invocation's accesses to all memory.
    memoryBarrier {
        MEMORY_QUALIFIERS.or(&[ARB_compute_shader]), ONE => void () = MemoryBarrier(Scope::Device, EVERYTHING);
        MEMORY_SCOPES, ONE => void (memory: scope, storage: storage, semantics: semantics) = ScopedBarrier(Op::MemoryBarrier);
    }
    /// Orders this invocation's accesses to atomic counters.
    memoryBarrierAtomicCounter {
        COMPUTE.opengl(), ONE => void () = MemoryBarrier(Scope::Device, Memory::ATOMIC_COUNTER_MEMORY);
        COMPUTE.relaxed(), ONE => void () = MemoryBarrier(Scope::Device, Memory::UNIFORM_MEMORY);
    }
    /// Orders this invocation's accesses to buffers.
    memoryBarrierBuffer { COMPUTE, ONE => void () = MemoryBarrier(Scope::Device, Memory::UNIFORM_MEMORY); }
    /// Orders this invocation's accesses to images.
    memoryBarrierImage { COMPUTE, ONE => void () = MemoryBarrier(Scope::Device, Memory::IMAGE_MEMORY); }
    /// Orders this invocation's accesses to shared variables.
    memoryBarrierShared {
        GROUPS.only(Stages::WORKGROUP), ONE => void () = MemoryBarrier(Scope::Device, Memory::WORKGROUP_MEMORY);
    }
    /// Orders this invocation's accesses to all memory, as its workgroup sees them.
    groupMemoryBarrier { GROUPS.only(Stages::WORKGROUP), ONE => void () = MemoryBarrier(Scope::Workgroup, EVERYTHING); }
}

//! Atomics, images and barriers.
#![allow(non_upper_case_globals)]

use spirv::{MemorySemantics as Memory, Scope};

use super::notation::*;

const MEMORY_ATOMICS: Gate = BUFFER_BLOCKS.or(&[ARB_compute_shader]);
const IMAGE_ATOMICS: Gate =
    Gate::since(420, 320).or(&[ARB_shader_image_load_store, OES_shader_image_atomic]);
const FLOAT_EXCHANGE: Gate = Gate::since(450, 320).or(&[OES_shader_image_atomic]);
const IMAGE_SIZE: Gate = Gate::since(430, 310).or(&[ARB_shader_image_size]);
const COUNTER_OPERATIONS: Gate = Gate::desktop(460).opengl();

const PLAIN: &[ImageShape] = &[D1, D2, D3, Cube, Rect, Buffer, D1Array, D2Array, CubeArray];
const MIN: ByKind = ByKind { signed: Op::AtomicSMin, ..always(Op::AtomicUMin) };
const MAX: ByKind = ByKind { signed: Op::AtomicSMax, ..always(Op::AtomicUMax) };
pub const EVERYTHING: Memory =
    Memory::UNIFORM_MEMORY.union(Memory::WORKGROUP_MEMORY).union(Memory::IMAGE_MEMORY);

const memory: Pattern = role(Role::Memory, T);
const counter: Pattern = exact(Type::AtomicCounter);
const image: Pattern = form(Form::Image(ImageClass::Storage));
const atomic_image: Pattern = role(Role::ImageAtomic, image);

const fn integer(shapes: &'static [ImageShape]) -> Domain {
    Domain { shapes, ..INTS_32 }
}

functions! {
    /// Adds to a value in memory atomically, and returns the old one.
    atomicAdd { MEMORY_ATOMICS, INTS_32 => T (memory: memory, data: T) = Atomic(always(Op::AtomicIAdd)); }
    /// Takes the minimum into a value in memory atomically, and returns the old one.
    atomicMin { MEMORY_ATOMICS, INTS_32 => T (memory: memory, data: T) = Atomic(MIN); }
    /// Takes the maximum into a value in memory atomically, and returns the old one.
    atomicMax { MEMORY_ATOMICS, INTS_32 => T (memory: memory, data: T) = Atomic(MAX); }
    /// Ands into a value in memory atomically, and returns the old one.
    atomicAnd { MEMORY_ATOMICS, INTS_32 => T (memory: memory, data: T) = Atomic(always(Op::AtomicAnd)); }
    /// Ors into a value in memory atomically, and returns the old one.
    atomicOr { MEMORY_ATOMICS, INTS_32 => T (memory: memory, data: T) = Atomic(always(Op::AtomicOr)); }
    /// Xors into a value in memory atomically, and returns the old one.
    atomicXor { MEMORY_ATOMICS, INTS_32 => T (memory: memory, data: T) = Atomic(always(Op::AtomicXor)); }
    /// Replaces a value in memory atomically, and returns the old one.
    atomicExchange { MEMORY_ATOMICS, INTS_32 => T (memory: memory, data: T) = Atomic(always(Op::AtomicExchange)); }
    /// Replaces, if it equals `compare`, a value in memory atomically, and returns the old one.
    atomicCompSwap {
        MEMORY_ATOMICS, INTS_32 => T (memory: memory, compare: T, data: T) = Atomic(always(Op::AtomicCompareExchange));
    }
    /// Adds to a texel atomically, and returns the old one.
    imageAtomicAdd {
        IMAGE_ATOMICS, integer(PLAIN) => T (image: atomic_image, P: texel, data: T) = Atomic(always(Op::AtomicIAdd));
        IMAGE_ATOMICS, integer(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, data: T) = Atomic(always(Op::AtomicIAdd));
    }
    /// Takes the minimum into a texel atomically, and returns the old one.
    imageAtomicMin {
        IMAGE_ATOMICS, integer(PLAIN) => T (image: atomic_image, P: texel, data: T) = Atomic(MIN);
        IMAGE_ATOMICS, integer(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, data: T) = Atomic(MIN);
    }
    /// Takes the maximum into a texel atomically, and returns the old one.
    imageAtomicMax {
        IMAGE_ATOMICS, integer(PLAIN) => T (image: atomic_image, P: texel, data: T) = Atomic(MAX);
        IMAGE_ATOMICS, integer(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, data: T) = Atomic(MAX);
    }
    /// Ands into a texel atomically, and returns the old one.
    imageAtomicAnd {
        IMAGE_ATOMICS, integer(PLAIN) => T (image: atomic_image, P: texel, data: T) = Atomic(always(Op::AtomicAnd));
        IMAGE_ATOMICS, integer(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, data: T) = Atomic(always(Op::AtomicAnd));
    }
    /// Ors into a texel atomically, and returns the old one.
    imageAtomicOr {
        IMAGE_ATOMICS, integer(PLAIN) => T (image: atomic_image, P: texel, data: T) = Atomic(always(Op::AtomicOr));
        IMAGE_ATOMICS, integer(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, data: T) = Atomic(always(Op::AtomicOr));
    }
    /// Xors into a texel atomically, and returns the old one.
    imageAtomicXor {
        IMAGE_ATOMICS, integer(PLAIN) => T (image: atomic_image, P: texel, data: T) = Atomic(always(Op::AtomicXor));
        IMAGE_ATOMICS, integer(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, data: T) = Atomic(always(Op::AtomicXor));
    }
    /// Replaces a texel atomically, and returns the old one.
    imageAtomicExchange {
        IMAGE_ATOMICS, integer(PLAIN) => T (image: atomic_image, P: texel, data: T) = Atomic(always(Op::AtomicExchange));
        IMAGE_ATOMICS, integer(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, data: T) = Atomic(always(Op::AtomicExchange));
        FLOAT_EXCHANGE, of(PLAIN) => T (image: atomic_image, P: texel, data: T) = Atomic(always(Op::AtomicExchange));
        FLOAT_EXCHANGE, of(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, data: T) = Atomic(always(Op::AtomicExchange));
    }
    /// Replaces, if it equals `compare`, a texel atomically, and returns the old one.
    imageAtomicCompSwap {
        IMAGE_ATOMICS, integer(PLAIN) => T (image: atomic_image, P: texel, compare: T, data: T) = Atomic(always(Op::AtomicCompareExchange));
        IMAGE_ATOMICS, integer(MULTISAMPLED) => T (image: atomic_image, P: texel, sample: sample, compare: T, data: T) = Atomic(always(Op::AtomicCompareExchange));
    }
    /// Reads a counter.
    atomicCounter { ATOMIC_COUNTERS, ONE => uint (counter: counter) = Atomic(always(Op::AtomicLoad)); }
    /// Adds 1 to a counter, and returns the old value.
    atomicCounterIncrement { ATOMIC_COUNTERS, ONE => uint (counter: counter) = Atomic(always(Op::AtomicIIncrement)); }
    /// Takes 1 from a counter, and returns the new value.
    atomicCounterDecrement { ATOMIC_COUNTERS, ONE => uint (counter: counter) = Atomic(always(Op::AtomicIDecrement)); }
    /// Adds to a counter, and returns the old value.
    atomicCounterAdd { COUNTER_OPERATIONS, ONE => uint (counter: counter, data: uint) = Atomic(always(Op::AtomicIAdd)); }
    /// Takes the minimum into a counter, and returns the old value.
    atomicCounterMin { COUNTER_OPERATIONS, ONE => uint (counter: counter, data: uint) = Atomic(MIN); }
    /// Takes the maximum into a counter, and returns the old value.
    atomicCounterMax { COUNTER_OPERATIONS, ONE => uint (counter: counter, data: uint) = Atomic(MAX); }
    /// Ands into a counter, and returns the old value.
    atomicCounterAnd { COUNTER_OPERATIONS, ONE => uint (counter: counter, data: uint) = Atomic(always(Op::AtomicAnd)); }
    /// Ors into a counter, and returns the old value.
    atomicCounterOr { COUNTER_OPERATIONS, ONE => uint (counter: counter, data: uint) = Atomic(always(Op::AtomicOr)); }
    /// Xors into a counter, and returns the old value.
    atomicCounterXor { COUNTER_OPERATIONS, ONE => uint (counter: counter, data: uint) = Atomic(always(Op::AtomicXor)); }
    /// Replaces a counter, and returns the old value.
    atomicCounterExchange {
        COUNTER_OPERATIONS, ONE => uint (counter: counter, data: uint) = Atomic(always(Op::AtomicExchange));
    }
    /// Replaces, if it equals `compare`, a counter, and returns the old value.
    atomicCounterCompSwap {
        COUNTER_OPERATIONS, ONE => uint (counter: counter, compare: uint, data: uint) = Atomic(always(Op::AtomicCompareExchange));
    }
    /// Subtracts from a counter, and returns the old value.
    atomicCounterSubtract { COUNTER_OPERATIONS, ONE => uint (counter: counter, data: uint) = Atomic(always(Op::AtomicISub)); }
    /// The size of an image in texels, and its layers.
    imageSize {
        IMAGE_SIZE, any(PLAIN) => extent (image: image) = Lowering::Size;
        IMAGE_SIZE, any(MULTISAMPLED) => extent (image: image) = Lowering::Size;
    }
    /// How many samples each texel has.
    imageSamples { Gate::desktop(450), any(MULTISAMPLED) => int (image: image) = Core(Op::ImageQuerySamples); }
    /// Reads a texel.
    imageLoad {
        IMAGES, any(PLAIN) => Tvec4 (image: role(Role::ImageRead, image), P: texel) = Core(Op::ImageRead);
        IMAGES, any(MULTISAMPLED) => Tvec4 (image: role(Role::ImageRead, image), P: texel, sample: sample) = Core(Op::ImageRead);
    }
    /// Writes a texel.
    imageStore {
        IMAGES, any(PLAIN) => void (image: role(Role::ImageWrite, image), P: texel, data: Tvec4) = Core(Op::ImageWrite);
        IMAGES, any(MULTISAMPLED) => void (image: role(Role::ImageWrite, image), P: texel, sample: sample, data: Tvec4) = Core(Op::ImageWrite);
    }
    /// Waits until every invocation of the workgroup or patch gets here.
    barrier {
        TESSELLATION.only(Stages::TESS_CONTROL), ONE => void () = Barrier;
        COMPUTE.only(Stages::WORKGROUP), ONE => void () = Barrier;
    }
    /// Orders this invocation's accesses to all memory.
    memoryBarrier { MEMORY_QUALIFIERS.or(&[ARB_compute_shader]), ONE => void () = MemoryBarrier(Scope::Device, EVERYTHING); }
    /// Orders this invocation's accesses to atomic counters.
    memoryBarrierAtomicCounter {
        COMPUTE.opengl(), ONE => void () = MemoryBarrier(Scope::Device, Memory::ATOMIC_COUNTER_MEMORY);
    }
    /// Orders this invocation's accesses to buffers.
    memoryBarrierBuffer { COMPUTE, ONE => void () = MemoryBarrier(Scope::Device, Memory::UNIFORM_MEMORY); }
    /// Orders this invocation's accesses to images.
    memoryBarrierImage { COMPUTE, ONE => void () = MemoryBarrier(Scope::Device, Memory::IMAGE_MEMORY); }
    /// Orders this invocation's accesses to shared variables.
    memoryBarrierShared {
        COMPUTE.only(Stages::WORKGROUP), ONE => void () = MemoryBarrier(Scope::Device, Memory::WORKGROUP_MEMORY);
    }
    /// Orders this invocation's accesses to all memory, as its workgroup sees them.
    groupMemoryBarrier { COMPUTE.only(Stages::WORKGROUP), ONE => void () = MemoryBarrier(Scope::Workgroup, EVERYTHING); }
}

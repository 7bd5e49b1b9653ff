//! Atomic operations on memory, texels and counters.
#![allow(non_upper_case_globals)]

use super::memory::{STORED, image};
use super::notation::*;

const MEMORY: Gate = BUFFER_BLOCKS.or(&[ARB_compute_shader]);
const TEXELS: Gate =
    Gate::since(420, 320).or(&[ARB_shader_image_load_store, OES_shader_image_atomic]);
const FLOAT_TEXELS: Gate = Gate::since(450, 320).or(&[OES_shader_image_atomic]);
const WIDE: Gate =
    Gate::with(&[EXT_shader_atomic_int64, NV_shader_atomic_int64, KHR_memory_scope_semantics])
        .needs(Cap::Int64Atomics);
const WIDE_TEXELS: Gate = INT64_IMAGES.needs(Cap::Int64Atomics);
const FLOAT: Gate = Gate::with(&[EXT_shader_atomic_float]);
const FLOAT_2: Gate = Gate::with(&[EXT_shader_atomic_float2]);
const HALF_VECTORS: Gate =
    Gate::with(&[NV_shader_atomic_fp16_vector]).needs(Cap::AtomicFloat16VectorNV);
const COUNTERS: Gate = Gate::desktop(460).opengl_or_relaxed();
const COUNTERS_ARB: Gate = Gate::with(&[ARB_shader_atomic_counter_ops]).opengl_or_relaxed();

const ADD: Lowering = Atomic(ByKind { float: Op::AtomicFAddEXT, ..always(Op::AtomicIAdd) });
const MIN: Lowering =
    Atomic(ByKind { float: Op::AtomicFMinEXT, signed: Op::AtomicSMin, ..always(Op::AtomicUMin) });
const MAX: Lowering =
    Atomic(ByKind { float: Op::AtomicFMaxEXT, signed: Op::AtomicSMax, ..always(Op::AtomicUMax) });
const AND: Lowering = Atomic(always(Op::AtomicAnd));
const OR: Lowering = Atomic(always(Op::AtomicOr));
const XOR: Lowering = Atomic(always(Op::AtomicXor));
const EXCHANGE: Lowering = Atomic(always(Op::AtomicExchange));
const SWAP: Lowering = Atomic(always(Op::AtomicCompareExchange));
const LOAD: Lowering = Atomic(always(Op::AtomicLoad));
const STORE: Lowering = Atomic(always(Op::AtomicStore));

const HALF: Domain = kinds(&[F16]);
const DOUBLE: Domain = kinds(&[F64]);
const INTS_64: Domain = kinds(&[I64, U64]);
const INT_IMAGES: Domain = Domain { shapes: STORED, ..INTS_32 };
const WIDE_IMAGES: Domain = Domain { shapes: STORED, ..INTS_64 };
const FLOAT_IMAGES: Domain = Domain { shapes: STORED, ..ONE };

const counter: Pattern = exact(Type::AtomicCounter);
const f16vec2: Pattern = lanes(F16, 2);
const f16vec4: Pattern = lanes(F16, 4);

/// The parameters that `GL_KHR_memory_scope_semantics` lets a call add, all or none.
const more_scope: Pattern = scoped(scope);
const more_storage: Pattern = scoped(storage);
const more_semantics: Pattern = scoped(semantics);

/// Functions that take a place and one value. A row reads `gate, domain => type of the value;`.
macro_rules! updates {
    ($table:ident $place:tt $(#[doc = $doc:literal] $name:ident = $lowering:ident { $($gate:expr, $over:expr => $data:ident;)+ })*) => {
        functions! { $table: $(#[doc = $doc] $name { $(updates!(@row $place $gate, $over, $data, $lowering),)+ })* }
    };
    (@row memory $gate:expr, $over:expr, $data:ident, $lowering:ident) => {
        signature!($gate, $over => $data (
            memory: role(Role::Memory, $data), data: $data,
            scope: more_scope, storage: more_storage, semantics: more_semantics
        ) = $lowering)
    };
    (@row texel $gate:expr, $over:expr, $data:ident, $lowering:ident) => {
        signature!($gate, $over => $data (
            image: role(Role::ImageAtomic, image), P: texel, sample: any_sample, data: $data,
            scope: more_scope, storage: more_storage, semantics: more_semantics
        ) = $lowering)
    };
}

updates! { IN_MEMORY memory
    /// Adds to a value in memory atomically, and returns the old one.
    atomicAdd = ADD {
        MEMORY, INTS_32 => T;
        WIDE, INTS_64 => T;
        FLOAT.needs(Cap::AtomicFloat32AddEXT), ONE => T;
        FLOAT.needs(Cap::AtomicFloat64AddEXT), DOUBLE => T;
        FLOAT_2.needs(Cap::AtomicFloat16AddEXT), HALF => T;
        HALF_VECTORS, ONE => f16vec2;
        HALF_VECTORS, ONE => f16vec4;
    }
    /// Takes the minimum into a value in memory atomically, and returns the old one.
    atomicMin = MIN {
        MEMORY, INTS_32 => T;
        WIDE, INTS_64 => T;
        FLOAT_2.needs(Cap::AtomicFloat32MinMaxEXT), ONE => T;
        FLOAT_2.needs(Cap::AtomicFloat64MinMaxEXT), DOUBLE => T;
        FLOAT_2.needs(Cap::AtomicFloat16MinMaxEXT), HALF => T;
        HALF_VECTORS, ONE => f16vec2;
        HALF_VECTORS, ONE => f16vec4;
    }
    /// Takes the maximum into a value in memory atomically, and returns the old one.
    atomicMax = MAX {
        MEMORY, INTS_32 => T;
        WIDE, INTS_64 => T;
        FLOAT_2.needs(Cap::AtomicFloat32MinMaxEXT), ONE => T;
        FLOAT_2.needs(Cap::AtomicFloat64MinMaxEXT), DOUBLE => T;
        FLOAT_2.needs(Cap::AtomicFloat16MinMaxEXT), HALF => T;
        HALF_VECTORS, ONE => f16vec2;
        HALF_VECTORS, ONE => f16vec4;
    }
    /// Ands into a value in memory atomically, and returns the old one.
    atomicAnd = AND { MEMORY, INTS_32 => T; WIDE, INTS_64 => T; }
    /// Ors into a value in memory atomically, and returns the old one.
    atomicOr = OR { MEMORY, INTS_32 => T; WIDE, INTS_64 => T; }
    /// Xors into a value in memory atomically, and returns the old one.
    atomicXor = XOR { MEMORY, INTS_32 => T; WIDE, INTS_64 => T; }
    /// Replaces a value in memory atomically, and returns the old one.
    atomicExchange = EXCHANGE {
        MEMORY, INTS_32 => T;
        WIDE, INTS_64 => T;
        FLOAT, kinds(&[F32, F64]) => T;
        FLOAT_2, HALF => T;
        HALF_VECTORS, ONE => f16vec2;
        HALF_VECTORS, ONE => f16vec4;
    }
}

updates! { IN_IMAGES texel
    /// Adds to a texel atomically, and returns the old one.
    imageAtomicAdd = ADD {
        TEXELS, INT_IMAGES => T;
        WIDE_TEXELS, WIDE_IMAGES => T;
        FLOAT.needs(Cap::AtomicFloat32AddEXT), FLOAT_IMAGES => T;
        HALF_VECTORS, FLOAT_IMAGES => f16vec2;
        HALF_VECTORS, FLOAT_IMAGES => f16vec4;
    }
    /// Takes the minimum into a texel atomically, and returns the old one.
    imageAtomicMin = MIN {
        TEXELS, INT_IMAGES => T;
        WIDE_TEXELS, WIDE_IMAGES => T;
        FLOAT_2.needs(Cap::AtomicFloat32MinMaxEXT), FLOAT_IMAGES => T;
        HALF_VECTORS, FLOAT_IMAGES => f16vec2;
        HALF_VECTORS, FLOAT_IMAGES => f16vec4;
    }
    /// Takes the maximum into a texel atomically, and returns the old one.
    imageAtomicMax = MAX {
        TEXELS, INT_IMAGES => T;
        WIDE_TEXELS, WIDE_IMAGES => T;
        FLOAT_2.needs(Cap::AtomicFloat32MinMaxEXT), FLOAT_IMAGES => T;
        HALF_VECTORS, FLOAT_IMAGES => f16vec2;
        HALF_VECTORS, FLOAT_IMAGES => f16vec4;
    }
    /// Ands into a texel atomically, and returns the old one.
    imageAtomicAnd = AND { TEXELS, INT_IMAGES => T; WIDE_TEXELS, WIDE_IMAGES => T; }
    /// Ors into a texel atomically, and returns the old one.
    imageAtomicOr = OR { TEXELS, INT_IMAGES => T; WIDE_TEXELS, WIDE_IMAGES => T; }
    /// Xors into a texel atomically, and returns the old one.
    imageAtomicXor = XOR { TEXELS, INT_IMAGES => T; WIDE_TEXELS, WIDE_IMAGES => T; }
    /// Replaces a texel atomically, and returns the old one.
    imageAtomicExchange = EXCHANGE {
        TEXELS, INT_IMAGES => T;
        WIDE_TEXELS, WIDE_IMAGES => T;
        FLOAT_TEXELS, FLOAT_IMAGES => T;
        HALF_VECTORS, FLOAT_IMAGES => f16vec2;
        HALF_VECTORS, FLOAT_IMAGES => f16vec4;
    }
}

const memory: Pattern = role(Role::Memory, T);
const atomic_image: Pattern = role(Role::ImageAtomic, image);
const WORDS: Domain = kinds(&[I32, U32, F32, F64, F16]);
const WORD_IMAGES: Domain = Domain { kinds: &[I32, U32, F32], shapes: STORED };

functions! {
    /// Replaces, if it equals `compare`, a value in memory atomically, and returns the old one.
    atomicCompSwap {
        MEMORY, INTS_32 => T (memory: memory, compare: T, data: T, scope: more_scope,
            storage: more_storage, semantics: more_semantics, storageIfUnequal: more_storage, semanticsIfUnequal: more_semantics) = SWAP;
        WIDE, INTS_64 => T (memory: memory, compare: T, data: T, scope: more_scope,
            storage: more_storage, semantics: more_semantics, storageIfUnequal: more_storage, semanticsIfUnequal: more_semantics) = SWAP;
    }
    /// Reads a value in memory atomically.
    atomicLoad {
        MEMORY_SCOPES, WORDS => T (memory: memory, scope: scope, storage: storage, semantics: semantics) = LOAD;
        WIDE, INTS_64 => T (memory: memory, scope: scope, storage: storage, semantics: semantics) = LOAD;
    }
    /// Writes a value in memory atomically.
    atomicStore {
        MEMORY_SCOPES, WORDS => void (memory: memory, data: T, scope: scope, storage: storage, semantics: semantics) = STORE;
        WIDE, INTS_64 => void (memory: memory, data: T, scope: scope, storage: storage, semantics: semantics) = STORE;
    }
    /// Replaces, if it equals `compare`, a texel atomically, and returns the old one.
    imageAtomicCompSwap {
        TEXELS, INT_IMAGES => T (image: atomic_image, P: texel, sample: any_sample, compare: T, data: T, scope: more_scope,
            storage: more_storage, semantics: more_semantics, storageIfUnequal: more_storage, semanticsIfUnequal: more_semantics) = SWAP;
        WIDE_TEXELS, WIDE_IMAGES => T (image: atomic_image, P: texel, sample: any_sample, compare: T, data: T, scope: more_scope,
            storage: more_storage, semantics: more_semantics, storageIfUnequal: more_storage, semanticsIfUnequal: more_semantics) = SWAP;
    }
    /// Reads a texel atomically.
    imageAtomicLoad {
        MEMORY_SCOPES, WORD_IMAGES => T (image: role(Role::ImageRead, image), P: texel, sample: any_sample, scope: scope, storage: storage, semantics: semantics) = LOAD;
        WIDE_TEXELS, WIDE_IMAGES => T (image: role(Role::ImageRead, image), P: texel, sample: any_sample, scope: scope, storage: storage, semantics: semantics) = LOAD;
    }
    /// Writes a texel atomically.
    imageAtomicStore {
        MEMORY_SCOPES, WORD_IMAGES => void (image: role(Role::ImageWrite, image), P: texel, sample: any_sample, data: T, scope: scope, storage: storage, semantics: semantics) = STORE;
        WIDE_TEXELS, WIDE_IMAGES => void (image: role(Role::ImageWrite, image), P: texel, sample: any_sample, data: T, scope: scope, storage: storage, semantics: semantics) = STORE;
    }
    /// Reads a counter.
    atomicCounter { ATOMIC_COUNTERS, ONE => uint (counter: counter) = LOAD; }
    /// Adds 1 to a counter, and returns the old value.
    atomicCounterIncrement { ATOMIC_COUNTERS, ONE => uint (counter: counter) = Atomic(always(Op::AtomicIIncrement)); }
    /// Takes 1 from a counter, and returns the new value.
    atomicCounterDecrement { ATOMIC_COUNTERS, ONE => uint (counter: counter) = Atomic(always(Op::AtomicIDecrement)); }
    /// Adds to a counter, and returns the old value.
    atomicCounterAdd { COUNTERS, ONE => uint (counter: counter, data: uint) = ADD; }
    /// Subtracts from a counter, and returns the old value.
    atomicCounterSubtract { COUNTERS, ONE => uint (counter: counter, data: uint) = Atomic(always(Op::AtomicISub)); }
    /// Takes the minimum into a counter, and returns the old value.
    atomicCounterMin { COUNTERS, ONE => uint (counter: counter, data: uint) = MIN; }
    /// Takes the maximum into a counter, and returns the old value.
    atomicCounterMax { COUNTERS, ONE => uint (counter: counter, data: uint) = MAX; }
    /// Ands into a counter, and returns the old value.
    atomicCounterAnd { COUNTERS, ONE => uint (counter: counter, data: uint) = AND; }
    /// Ors into a counter, and returns the old value.
    atomicCounterOr { COUNTERS, ONE => uint (counter: counter, data: uint) = OR; }
    /// Xors into a counter, and returns the old value.
    atomicCounterXor { COUNTERS, ONE => uint (counter: counter, data: uint) = XOR; }
    /// Replaces a counter, and returns the old value.
    atomicCounterExchange { COUNTERS, ONE => uint (counter: counter, data: uint) = EXCHANGE; }
    /// Replaces, if it equals `compare`, a counter, and returns the old value.
    atomicCounterCompSwap { COUNTERS, ONE => uint (counter: counter, compare: uint, data: uint) = SWAP; }
    /// Adds to a counter, and returns the old value.
    atomicCounterAddARB { COUNTERS_ARB, ONE => uint (counter: counter, data: uint) = ADD; }
    /// Subtracts from a counter, and returns the old value.
    atomicCounterSubtractARB { COUNTERS_ARB, ONE => uint (counter: counter, data: uint) = Atomic(always(Op::AtomicISub)); }
    /// Takes the minimum into a counter, and returns the old value.
    atomicCounterMinARB { COUNTERS_ARB, ONE => uint (counter: counter, data: uint) = MIN; }
    /// Takes the maximum into a counter, and returns the old value.
    atomicCounterMaxARB { COUNTERS_ARB, ONE => uint (counter: counter, data: uint) = MAX; }
    /// Ands into a counter, and returns the old value.
    atomicCounterAndARB { COUNTERS_ARB, ONE => uint (counter: counter, data: uint) = AND; }
    /// Ors into a counter, and returns the old value.
    atomicCounterOrARB { COUNTERS_ARB, ONE => uint (counter: counter, data: uint) = OR; }
    /// Xors into a counter, and returns the old value.
    atomicCounterXorARB { COUNTERS_ARB, ONE => uint (counter: counter, data: uint) = XOR; }
    /// Replaces a counter, and returns the old value.
    atomicCounterExchangeARB { COUNTERS_ARB, ONE => uint (counter: counter, data: uint) = EXCHANGE; }
    /// Replaces, if it equals `compare`, a counter, and returns the old value.
    atomicCounterCompSwapARB { COUNTERS_ARB, ONE => uint (counter: counter, compare: uint, data: uint) = SWAP; }
}

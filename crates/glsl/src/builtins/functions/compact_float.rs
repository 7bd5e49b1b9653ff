//! The compact floats: `bfloat16_t`, and those of 8 bits and fewer.
#![allow(non_upper_case_globals)]

use super::notation::*;
use crate::ShapeId;

const FLOAT8: Gate = Gate::with(&[EXT_float_e5m2, EXT_float_e4m3]);
const EXTRACT: Lowering = Newer(newer::opcode::BITCAST_EXTRACT);

const fn extracting(kind: ScalarKind) -> Gate {
    values(kind).needs_newer(newer::capability::BITCAST_EXTRACT)
}

const fn of_kind(kind: ScalarKind) -> Pattern {
    sized(kind, Size::Any)
}

const fn eight(kind: ScalarKind) -> Pattern {
    exact(Type::Shaped(kind, ShapeId::EIGHT_LANES))
}

const fn sixteen(kind: ScalarKind) -> Pattern {
    exact(Type::Shaped(kind, ShapeId::SIXTEEN_LANES))
}

functions! {
    /// The bits of a `bfloat16_t`, as an integer.
    bfloat16BitsToIntEXT { *values(BF16), ONE => (of_kind(I16)) (value: of_kind(BF16)) = Core(Op::Bitcast); }
    /// The `bfloat16_t` that has these bits.
    intBitsToBFloat16EXT { *values(BF16), ONE => (of_kind(BF16)) (value: of_kind(I16)) = Core(Op::Bitcast); }
    /// The bits of a `bfloat16_t`, as an integer.
    bfloat16BitsToUintEXT { *values(BF16), ONE => (of_kind(U16)) (value: of_kind(BF16)) = Core(Op::Bitcast); }
    /// The `bfloat16_t` that has these bits.
    uintBitsToBFloat16EXT { *values(BF16), ONE => (of_kind(BF16)) (value: of_kind(U16)) = Core(Op::Bitcast); }
    /// The bits of a `floate5m2_t`, as an integer.
    floate5m2BitsToIntEXT { *values(E5M2), ONE => (of_kind(I8)) (value: of_kind(E5M2)) = Core(Op::Bitcast); }
    /// The `floate5m2_t` that has these bits.
    intBitsToFloate5m2EXT { *values(E5M2), ONE => (of_kind(E5M2)) (value: of_kind(I8)) = Core(Op::Bitcast); }
    /// The bits of a `floate5m2_t`, as an integer.
    floate5m2BitsToUintEXT { *values(E5M2), ONE => (of_kind(U8)) (value: of_kind(E5M2)) = Core(Op::Bitcast); }
    /// The `floate5m2_t` that has these bits.
    uintBitsToFloate5m2EXT { *values(E5M2), ONE => (of_kind(E5M2)) (value: of_kind(U8)) = Core(Op::Bitcast); }
    /// The bits of a `floate4m3_t`, as an integer.
    floate4m3BitsToIntEXT { *values(E4M3), ONE => (of_kind(I8)) (value: of_kind(E4M3)) = Core(Op::Bitcast); }
    /// The `floate4m3_t` that has these bits.
    intBitsToFloate4m3EXT { *values(E4M3), ONE => (of_kind(E4M3)) (value: of_kind(I8)) = Core(Op::Bitcast); }
    /// The bits of a `floate4m3_t`, as an integer.
    floate4m3BitsToUintEXT { *values(E4M3), ONE => (of_kind(U8)) (value: of_kind(E4M3)) = Core(Op::Bitcast); }
    /// The `floate4m3_t` that has these bits.
    uintBitsToFloate4m3EXT { *values(E4M3), ONE => (of_kind(E4M3)) (value: of_kind(U8)) = Core(Op::Bitcast); }
    /// The bits of a `floatue8m0_t`, as an integer.
    floatue8m0BitsToIntEXT { *values(UE8M0), ONE => (of_kind(I8)) (value: of_kind(UE8M0)) = Core(Op::Bitcast); }
    /// The `floatue8m0_t` that has these bits.
    intBitsToFloatue8m0EXT { *values(UE8M0), ONE => (of_kind(UE8M0)) (value: of_kind(I8)) = Core(Op::Bitcast); }
    /// The bits of a `floatue8m0_t`, as an integer.
    floatue8m0BitsToUintEXT { *values(UE8M0), ONE => (of_kind(U8)) (value: of_kind(UE8M0)) = Core(Op::Bitcast); }
    /// The `floatue8m0_t` that has these bits.
    uintBitsToFloatue8m0EXT { *values(UE8M0), ONE => (of_kind(UE8M0)) (value: of_kind(U8)) = Core(Op::Bitcast); }
    /// The bits of a `floatmxint8_t`, as an integer.
    floatmxint8BitsToIntEXT { *values(MxInt8), ONE => (of_kind(I8)) (value: of_kind(MxInt8)) = Core(Op::Bitcast); }
    /// The `floatmxint8_t` that has these bits.
    intBitsToFloatmxint8EXT { *values(MxInt8), ONE => (of_kind(MxInt8)) (value: of_kind(I8)) = Core(Op::Bitcast); }
    /// The bits of a `floatmxint8_t`, as an integer.
    floatmxint8BitsToUintEXT { *values(MxInt8), ONE => (of_kind(U8)) (value: of_kind(MxInt8)) = Core(Op::Bitcast); }
    /// The `floatmxint8_t` that has these bits.
    uintBitsToFloatmxint8EXT { *values(MxInt8), ONE => (of_kind(MxInt8)) (value: of_kind(U8)) = Core(Op::Bitcast); }
    /// Joins the bits of 2 lanes, the first lowest.
    packFloat2xfe2m1EXT { *values(E2M1), ONE => (lanes(U8, 1)) (value: lanes(E2M1, 2)) = Core(Op::Bitcast); }
    /// Splits bits into 2 lanes, the lowest first.
    unpackFloat2xfe2m1EXT { *values(E2M1), ONE => (lanes(E2M1, 2)) (value: lanes(U8, 1)) = Core(Op::Bitcast); }
    /// Joins the bits of 4 lanes, the first lowest.
    packFloat4xfe2m1EXT { *values(E2M1), ONE => (lanes(U16, 1)) (value: lanes(E2M1, 4)) = Core(Op::Bitcast); }
    /// Splits bits into 4 lanes, the lowest first.
    unpackFloat4xfe2m1EXT { *values(E2M1), ONE => (lanes(E2M1, 4)) (value: lanes(U16, 1)) = Core(Op::Bitcast); }
    /// Joins the bits of 8 lanes, the first lowest.
    packFloat8xfe2m1EXT { *values(E2M1), ONE => uint (value: eight(E2M1)) = Core(Op::Bitcast); }
    /// Splits bits into 8 lanes, the lowest first.
    unpackFloat8xfe2m1EXT { *values(E2M1), ONE => (eight(E2M1)) (value: uint) = Core(Op::Bitcast); }
    /// Joins the bits of 16 lanes, the first lowest.
    packFloat16xfe2m1EXT { *values(E2M1), ONE => uvec2 (value: sixteen(E2M1)) = Core(Op::Bitcast); }
    /// Splits bits into 16 lanes, the lowest first.
    unpackFloat16xfe2m1EXT { *values(E2M1), ONE => (sixteen(E2M1)) (value: uvec2) = Core(Op::Bitcast); }
    /// The value whose bits start at bit `offset` of each lane.
    bitcastExtractfe2m1EXT { extracting(E2M1), ONE => (of_kind(E2M1)) (bits: of_kind(U8), offset: uint) = EXTRACT; }
    /// Joins the bits of 4 lanes, the first lowest.
    packFloat4xfe2m3EXT { *values(E2M3), ONE => (lanes(U8, 3)) (value: lanes(E2M3, 4)) = Core(Op::Bitcast); }
    /// Splits bits into 4 lanes, the lowest first.
    unpackFloat4xfe2m3EXT { *values(E2M3), ONE => (lanes(E2M3, 4)) (value: lanes(U8, 3)) = Core(Op::Bitcast); }
    /// Joins the bits of 8 lanes, the first lowest.
    packFloat8xfe2m3EXT { *values(E2M3), ONE => (lanes(U16, 3)) (value: eight(E2M3)) = Core(Op::Bitcast); }
    /// Splits bits into 8 lanes, the lowest first.
    unpackFloat8xfe2m3EXT { *values(E2M3), ONE => (eight(E2M3)) (value: lanes(U16, 3)) = Core(Op::Bitcast); }
    /// Joins the bits of 16 lanes, the first lowest.
    packFloat16xfe2m3EXT { *values(E2M3), ONE => (lanes(U32, 3)) (value: sixteen(E2M3)) = Core(Op::Bitcast); }
    /// Splits bits into 16 lanes, the lowest first.
    unpackFloat16xfe2m3EXT { *values(E2M3), ONE => (sixteen(E2M3)) (value: lanes(U32, 3)) = Core(Op::Bitcast); }
    /// The value whose bits start at bit `offset` of each lane.
    bitcastExtractfe2m3EXT { extracting(E2M3), ONE => (of_kind(E2M3)) (bits: of_kind(U8), offset: uint) = EXTRACT; }
    /// Joins the bits of 4 lanes, the first lowest.
    packFloat4xfe3m2EXT { *values(E3M2), ONE => (lanes(U8, 3)) (value: lanes(E3M2, 4)) = Core(Op::Bitcast); }
    /// Splits bits into 4 lanes, the lowest first.
    unpackFloat4xfe3m2EXT { *values(E3M2), ONE => (lanes(E3M2, 4)) (value: lanes(U8, 3)) = Core(Op::Bitcast); }
    /// Joins the bits of 8 lanes, the first lowest.
    packFloat8xfe3m2EXT { *values(E3M2), ONE => (lanes(U16, 3)) (value: eight(E3M2)) = Core(Op::Bitcast); }
    /// Splits bits into 8 lanes, the lowest first.
    unpackFloat8xfe3m2EXT { *values(E3M2), ONE => (eight(E3M2)) (value: lanes(U16, 3)) = Core(Op::Bitcast); }
    /// Joins the bits of 16 lanes, the first lowest.
    packFloat16xfe3m2EXT { *values(E3M2), ONE => (lanes(U32, 3)) (value: sixteen(E3M2)) = Core(Op::Bitcast); }
    /// Splits bits into 16 lanes, the lowest first.
    unpackFloat16xfe3m2EXT { *values(E3M2), ONE => (sixteen(E3M2)) (value: lanes(U32, 3)) = Core(Op::Bitcast); }
    /// The value whose bits start at bit `offset` of each lane.
    bitcastExtractfe3m2EXT { extracting(E3M2), ONE => (of_kind(E3M2)) (bits: of_kind(U8), offset: uint) = EXTRACT; }
    /// Converts to an 8-bit float. What is too large becomes the largest value.
    saturatedConvertEXT {
        FLOAT8, ONE => void (result: out(class(TypeClass::Value)), value: class(TypeClass::Value)) = Shaped(crate::builtins::Shaped::SaturatedConvert);
    }
}

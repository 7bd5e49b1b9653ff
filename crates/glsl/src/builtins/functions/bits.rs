//! Bit casts, packing and integer functions.
#![allow(non_upper_case_globals)]

use super::notation::*;

const BIT_ENCODING: Gate = Gate::since(330, 300).or(&[ARB_shader_bit_encoding, ARB_gpu_shader5]);
const PACK_UNORM: Gate = Gate::since(400, 300).or(&[ARB_shading_language_packing, ARB_gpu_shader5]);
const PACK_2X16: Gate = Gate::since(420, 300).or(&[ARB_shading_language_packing]);
const PACK_4X8: Gate = BIT_FUNCTIONS.or(&[ARB_shading_language_packing]);

const UP_TO_32: Domain = kinds(&[I32, I16, I8]);

const genD: Pattern = sized(F64, Size::Any);
const genF16: Pattern = sized(F16, Size::Any);
const genI64: Pattern = sized(I64, Size::Any);
const genU64: Pattern = sized(U64, Size::Any);
const genI16: Pattern = sized(I16, Size::Any);
const genU16: Pattern = sized(U16, Size::Any);
const double: Pattern = lanes(F64, 1);
const int16: Pattern = lanes(I16, 1);
const uint16: Pattern = lanes(U16, 1);
const f16vec2: Pattern = lanes(F16, 2);
const i16vec2: Pattern = lanes(I16, 2);
const i16vec4: Pattern = lanes(I16, 4);
const u16vec2: Pattern = lanes(U16, 2);
const u16vec4: Pattern = lanes(U16, 4);
const i8vec2: Pattern = lanes(I8, 2);
const i8vec4: Pattern = lanes(I8, 4);
const u8vec2: Pattern = lanes(U8, 2);
const u8vec4: Pattern = lanes(U8, 4);

functions! {
    /// The bits of a floating-point value, as an integer.
    floatBitsToInt { BIT_ENCODING, ONE => genI (value: genF) = Core(Op::Bitcast); }
    /// The floating-point value that has these bits.
    intBitsToFloat { BIT_ENCODING, ONE => genF (value: genI) = Core(Op::Bitcast); }
    /// The bits of a floating-point value, as an integer.
    floatBitsToUint { BIT_ENCODING, ONE => genU (value: genF) = Core(Op::Bitcast); }
    /// The floating-point value that has these bits.
    uintBitsToFloat { BIT_ENCODING, ONE => genF (value: genU) = Core(Op::Bitcast); }
    /// The bits of a floating-point value, as an integer.
    doubleBitsToInt64 { INT64, ONE => genI64 (value: genD) = Core(Op::Bitcast); }
    /// The floating-point value that has these bits.
    int64BitsToDouble { INT64, ONE => genD (value: genI64) = Core(Op::Bitcast); }
    /// The bits of a floating-point value, as an integer.
    doubleBitsToUint64 { INT64, ONE => genU64 (value: genD) = Core(Op::Bitcast); }
    /// The floating-point value that has these bits.
    uint64BitsToDouble { INT64, ONE => genD (value: genU64) = Core(Op::Bitcast); }
    /// The bits of a floating-point value, as an integer.
    float16BitsToInt16 { FLOAT16, ONE => genI16 (value: genF16) = Core(Op::Bitcast); }
    /// The floating-point value that has these bits.
    int16BitsToFloat16 { FLOAT16, ONE => genF16 (value: genI16) = Core(Op::Bitcast); }
    /// The bits of a floating-point value, as an integer.
    float16BitsToUint16 { FLOAT16, ONE => genU16 (value: genF16) = Core(Op::Bitcast); }
    /// The floating-point value that has these bits.
    uint16BitsToFloat16 { FLOAT16, ONE => genF16 (value: genU16) = Core(Op::Bitcast); }
    /// The bits of a floating-point value, as an integer.
    halfBitsToInt16 { FLOAT16, ONE => genI16 (value: genF16) = Core(Op::Bitcast); }
    /// The floating-point value that has these bits.
    int16BitsToHalf { FLOAT16, ONE => genF16 (value: genI16) = Core(Op::Bitcast); }
    /// The bits of a floating-point value, as an integer.
    halfBitsToUint16 { FLOAT16, ONE => genU16 (value: genF16) = Core(Op::Bitcast); }
    /// The floating-point value that has these bits.
    uint16BitsToHalf { FLOAT16, ONE => genF16 (value: genU16) = Core(Op::Bitcast); }
    /// Packs two values from 0 to 1 into a `uint`, the first lowest.
    packUnorm2x16 { PACK_UNORM, ONE => uint (v: vec2) = Ext(Std::PackUnorm2x16); }
    /// Unpacks two values from 0 to 1.
    unpackUnorm2x16 { PACK_UNORM, ONE => vec2 (packed: uint) = Ext(Std::UnpackUnorm2x16); }
    /// Packs two values from -1 to 1 into a `uint`, the first lowest.
    packSnorm2x16 { PACK_2X16, ONE => uint (v: vec2) = Ext(Std::PackSnorm2x16); }
    /// Unpacks two values from -1 to 1.
    unpackSnorm2x16 { PACK_2X16, ONE => vec2 (packed: uint) = Ext(Std::UnpackSnorm2x16); }
    /// Packs four values from 0 to 1 into a `uint`, the first lowest.
    packUnorm4x8 { PACK_4X8, ONE => uint (v: vec4) = Ext(Std::PackUnorm4x8); }
    /// Unpacks four values from 0 to 1.
    unpackUnorm4x8 { PACK_4X8, ONE => vec4 (packed: uint) = Ext(Std::UnpackUnorm4x8); }
    /// Packs four values from -1 to 1 into a `uint`, the first lowest.
    packSnorm4x8 { PACK_4X8, ONE => uint (v: vec4) = Ext(Std::PackSnorm4x8); }
    /// Unpacks four values from -1 to 1.
    unpackSnorm4x8 { PACK_4X8, ONE => vec4 (packed: uint) = Ext(Std::UnpackSnorm4x8); }
    /// Packs two 16-bit floats into a `uint`, the first lowest.
    packHalf2x16 { PACK_2X16, ONE => uint (v: vec2) = Ext(Std::PackHalf2x16); }
    /// Unpacks two 16-bit floats.
    unpackHalf2x16 { PACK_2X16, ONE => vec2 (packed: uint) = Ext(Std::UnpackHalf2x16); }
    /// The `double` with these two words, the first lowest.
    packDouble2x32 { FLOAT64, ONE => double (words: uvec2) = Ext(Std::PackDouble2x32); }
    /// The two words of a `double`.
    unpackDouble2x32 { FLOAT64, ONE => uvec2 (value: double) = Ext(Std::UnpackDouble2x32); }
    /// Joins the lanes' bits, the first lowest.
    packInt2x32 { INT64, ONE => int64 (value: ivec2) = Core(Op::Bitcast); }
    /// Splits a value's bits into lanes, the lowest first.
    unpackInt2x32 { INT64, ONE => ivec2 (value: int64) = Core(Op::Bitcast); }
    /// Joins the lanes' bits, the first lowest.
    packUint2x32 { INT64, ONE => uint64 (value: uvec2) = Core(Op::Bitcast); }
    /// Splits a value's bits into lanes, the lowest first.
    unpackUint2x32 { INT64, ONE => uvec2 (value: uint64) = Core(Op::Bitcast); }
    /// Joins the lanes' bits, the first lowest.
    packFloat2x16 { FLOAT16, ONE => uint (value: f16vec2) = Core(Op::Bitcast); }
    /// Splits a value's bits into lanes, the lowest first.
    unpackFloat2x16 { FLOAT16, ONE => f16vec2 (value: uint) = Core(Op::Bitcast); }
    /// Joins the lanes' bits, the first lowest.
    packInt2x16 { INT16, ONE => int (value: i16vec2) = Core(Op::Bitcast); }
    /// Splits a value's bits into lanes, the lowest first.
    unpackInt2x16 { INT16, ONE => i16vec2 (value: int) = Core(Op::Bitcast); }
    /// Joins the lanes' bits, the first lowest.
    packUint2x16 { INT16, ONE => uint (value: u16vec2) = Core(Op::Bitcast); }
    /// Splits a value's bits into lanes, the lowest first.
    unpackUint2x16 { INT16, ONE => u16vec2 (value: uint) = Core(Op::Bitcast); }
    /// Joins the lanes' bits, the first lowest.
    packInt4x16 { INT16, ONE => int64 (value: i16vec4) = Core(Op::Bitcast); }
    /// Splits a value's bits into lanes, the lowest first.
    unpackInt4x16 { INT16, ONE => i16vec4 (value: int64) = Core(Op::Bitcast); }
    /// Joins the lanes' bits, the first lowest.
    packUint4x16 { INT16, ONE => uint64 (value: u16vec4) = Core(Op::Bitcast); }
    /// Splits a value's bits into lanes, the lowest first.
    unpackUint4x16 { INT16, ONE => u16vec4 (value: uint64) = Core(Op::Bitcast); }
    /// Joins the lanes' bits into 16, the first lowest.
    pack16 {
        EXPLICIT_TYPES, ONE => int16 (value: i8vec2) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => uint16 (value: u8vec2) = Core(Op::Bitcast);
    }
    /// Joins the lanes' bits into 32, the first lowest.
    pack32 {
        EXPLICIT_TYPES, ONE => int (value: i8vec4) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => uint (value: u8vec4) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => int (value: i16vec2) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => uint (value: u16vec2) = Core(Op::Bitcast);
    }
    /// Joins the lanes' bits into 64, the first lowest.
    pack64 {
        EXPLICIT_TYPES, ONE => int64 (value: i16vec4) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => uint64 (value: u16vec4) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => int64 (value: ivec2) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => uint64 (value: uvec2) = Core(Op::Bitcast);
    }
    /// Splits a value into 8-bit lanes, the lowest first.
    unpack8 {
        EXPLICIT_TYPES, ONE => i8vec2 (value: int16) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => u8vec2 (value: uint16) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => i8vec4 (value: int) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => u8vec4 (value: uint) = Core(Op::Bitcast);
    }
    /// Splits a value into 16-bit lanes, the lowest first.
    unpack16 {
        EXPLICIT_TYPES, ONE => i16vec2 (value: int) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => u16vec2 (value: uint) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => i16vec4 (value: int64) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => u16vec4 (value: uint64) = Core(Op::Bitcast);
    }
    /// Splits a value into 32-bit lanes, the lowest first.
    unpack32 {
        EXPLICIT_TYPES, ONE => ivec2 (value: int64) = Core(Op::Bitcast);
        EXPLICIT_TYPES, ONE => uvec2 (value: uint64) = Core(Op::Bitcast);
    }
    /// Adds, and stores whether the sum wrapped.
    uaddCarry { BIT_FUNCTIONS, ONE => genU (x: genU, y: genU, carry: out(genU)) = Pair(Op::IAddCarry); }
    /// Subtracts, and stores whether the difference wrapped.
    usubBorrow { BIT_FUNCTIONS, ONE => genU (x: genU, y: genU, borrow: out(genU)) = Pair(Op::ISubBorrow); }
    /// Stores both halves of a 64-bit product.
    umulExtended { BIT_FUNCTIONS, ONE => void (x: genU, y: genU, msb: out(genU), lsb: out(genU)) = Pair(Op::UMulExtended); }
    /// Stores both halves of a signed 64-bit product.
    imulExtended { BIT_FUNCTIONS, ONE => void (x: genI, y: genI, msb: out(genI), lsb: out(genI)) = Pair(Op::SMulExtended); }
    /// Takes `bits` bits from `offset` up, extending the sign of an `int`.
    bitfieldExtract {
        BIT_FUNCTIONS, UP_TO_32 => genT (value: genT, offset: T, bits: T) = Core(Op::BitFieldSExtract);
        BIT_FUNCTIONS, UP_TO_32 => genTU (value: genTU, offset: T, bits: T) = Core(Op::BitFieldUExtract);
    }
    /// Replaces `bits` bits of `base`, from `offset` up.
    bitfieldInsert {
        BIT_FUNCTIONS, UP_TO_32 => genT (base: genT, insert: genT, offset: T, bits: T) = Core(Op::BitFieldInsert);
        BIT_FUNCTIONS, UP_TO_32 => genTU (base: genTU, insert: genTU, offset: T, bits: T) = Core(Op::BitFieldInsert);
    }
    /// Reverses the order of the bits.
    bitfieldReverse {
        BIT_FUNCTIONS, UP_TO_32 => genT (value: genT) = Core(Op::BitReverse);
        BIT_FUNCTIONS, UP_TO_32 => genTU (value: genTU) = Core(Op::BitReverse);
    }
    /// How many bits are set.
    bitCount {
        BIT_FUNCTIONS, SIGNED => genT (value: genT) = Core(Op::BitCount);
        BIT_FUNCTIONS, SIGNED => genT (value: genTU) = Core(Op::BitCount);
    }
    /// The position of the lowest set bit, or -1.
    findLSB {
        BIT_FUNCTIONS, SIGNED => genT (value: genT) = Ext(Std::FindILsb);
        BIT_FUNCTIONS, SIGNED => genT (value: genTU) = Ext(Std::FindILsb);
    }
    /// The position of the highest bit that differs from the sign, or -1.
    findMSB {
        BIT_FUNCTIONS, SIGNED => genT (value: genT) = Ext(Std::FindSMsb);
        BIT_FUNCTIONS, SIGNED => genT (value: genTU) = Ext(Std::FindUMsb);
    }
}

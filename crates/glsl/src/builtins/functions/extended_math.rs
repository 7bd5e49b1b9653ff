//! Arithmetic that extensions add, clocks and hints.
#![allow(non_upper_case_globals)]

use spirv::Scope;

use super::notation::*;

const DOT: Gate = Gate::with(&[EXT_integer_dot_product]).needs(Cap::DotProduct);
const PACKED_DOT: Gate = DOT.needs(Cap::DotProductInput4x8BitPacked);
const HINTS: Gate = Gate::with(&[EXT_expect_assume]).needs(Cap::ExpectAssumeKHR);
const CLOCK: Gate = Gate::with(&[ARB_shader_clock]).needs(Cap::ShaderClockKHR);
const REAL_TIME: Gate = Gate::with(&[EXT_shader_realtime_clock]).needs(Cap::ShaderClockKHR);
const TRINARY: Gate = Gate::with(&[AMD_shader_trinary_minmax]);
const GCN: Gate = Gate::with(&[AMD_gcn_shader]);
const INTEL: Gate =
    Gate::with(&[INTEL_shader_integer_functions2]).needs(Cap::IntegerFunctions2INTEL);

const NARROW: Domain = kinds(&[I32, I16, I8]);
const WIDE: Domain = kinds(&[I64]);

const vecT: Pattern = of_t(Size::Vector);
/// The unsigned twin of a signed `T`.
const vecU: Pattern = form(Form::Lanes(Scalar::UnsignedT, Size::Vector));

functions! {
    /// The sum of the products of integer lanes.
    dotEXT {
        DOT, NARROW => int (x: vecT, y: vecT) = IntegerDot;
        DOT, NARROW => uint (x: vecU, y: vecU) = IntegerDot;
        DOT, NARROW => int (x: vecT, y: vecU) = IntegerDot;
        DOT, NARROW => int (x: vecU, y: vecT) = IntegerDot;
        DOT, WIDE => int64 (x: vecT, y: vecT) = IntegerDot;
        DOT, WIDE => uint64 (x: vecU, y: vecU) = IntegerDot;
        DOT, WIDE => int64 (x: vecT, y: vecU) = IntegerDot;
        DOT, WIDE => int64 (x: vecU, y: vecT) = IntegerDot;
    }
    /// Adds the products of integer lanes to `sum`, stopping at the ends of its range.
    dotAccSatEXT {
        DOT, NARROW => int (x: vecT, y: vecT, sum: int) = IntegerDot;
        DOT, NARROW => uint (x: vecU, y: vecU, sum: uint) = IntegerDot;
        DOT, NARROW => int (x: vecT, y: vecU, sum: int) = IntegerDot;
        DOT, NARROW => int (x: vecU, y: vecT, sum: int) = IntegerDot;
        DOT, WIDE => int64 (x: vecT, y: vecT, sum: int64) = IntegerDot;
        DOT, WIDE => uint64 (x: vecU, y: vecU, sum: uint64) = IntegerDot;
        DOT, WIDE => int64 (x: vecT, y: vecU, sum: int64) = IntegerDot;
        DOT, WIDE => int64 (x: vecU, y: vecT, sum: int64) = IntegerDot;
    }
    /// `dotEXT` of the four bytes of each value.
    dotPacked4x8EXT {
        PACKED_DOT, ONE => int (x: int, y: int) = IntegerDot;
        PACKED_DOT, ONE => uint (x: uint, y: uint) = IntegerDot;
        PACKED_DOT, ONE => int (x: int, y: uint) = IntegerDot;
        PACKED_DOT, ONE => int (x: uint, y: int) = IntegerDot;
    }
    /// `dotAccSatEXT` of the four bytes of each value.
    dotPacked4x8AccSatEXT {
        PACKED_DOT, ONE => int (x: int, y: int, sum: int) = IntegerDot;
        PACKED_DOT, ONE => uint (x: uint, y: uint, sum: uint) = IntegerDot;
        PACKED_DOT, ONE => int (x: int, y: uint, sum: int) = IntegerDot;
        PACKED_DOT, ONE => int (x: uint, y: int, sum: int) = IntegerDot;
    }
    /// Tells the compiler that `condition` holds.
    assumeEXT { HINTS, ONE => void (condition: boolean) = Core(Op::AssumeTrueKHR); }
    /// Gives `value`, and tells the compiler what it most likely is.
    expectEXT { HINTS, BITWISE => genT (value: genT, expected: genT) = Core(Op::ExpectKHR); }
    /// The subgroup's clock.
    clockARB { CLOCK, ONE => uint64 () = Clock(Scope::Subgroup); }
    /// The subgroup's clock, the low word first.
    clock2x32ARB { CLOCK, ONE => uvec2 () = Clock(Scope::Subgroup); }
    /// The device's clock.
    clockRealtimeEXT { REAL_TIME, ONE => uint64 () = Clock(Scope::Device); }
    /// The device's clock, the low word first.
    clockRealtime2x32EXT { REAL_TIME, ONE => uvec2 () = Clock(Scope::Device); }
    /// The smallest of three values, lane by lane.
    min3 {
        TRINARY, SHORT_FLOATS => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 1);
        TRINARY, UNSIGNED => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 2);
        TRINARY, SIGNED => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 3);
    }
    /// The largest of three values, lane by lane.
    max3 {
        TRINARY, SHORT_FLOATS => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 4);
        TRINARY, UNSIGNED => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 5);
        TRINARY, SIGNED => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 6);
    }
    /// The middle of three values, lane by lane.
    mid3 {
        TRINARY, SHORT_FLOATS => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 7);
        TRINARY, UNSIGNED => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 8);
        TRINARY, SIGNED => genT (x: genT, y: genT, z: genT) = Vendor(Set::TrinaryMinMax, 9);
    }
    /// The face of a cube that a direction points to, from 0 to 5.
    cubeFaceIndexAMD { GCN, ONE => float (P: vec3) = Vendor(Set::Gcn, 1); }
    /// Where on its face of a cube a direction points.
    cubeFaceCoordAMD { GCN, ONE => vec2 (P: vec3) = Vendor(Set::Gcn, 2); }
    /// The shader core's clock.
    timeAMD { GCN, ONE => uint64 () = Vendor(Set::Gcn, 3); }
    /// How many of the highest bits are zero.
    countLeadingZeros { INTEL, ONE => genU (x: genU) = Core(Op::UCountLeadingZerosINTEL); }
    /// How many of the lowest bits are zero.
    countTrailingZeros { INTEL, ONE => genU (x: genU) = Core(Op::UCountTrailingZerosINTEL); }
    /// The distance between two integers.
    absoluteDifference {
        INTEL, SIGNED => genTU (x: genT, y: genT) = Core(Op::AbsISubINTEL);
        INTEL, UNSIGNED => genT (x: genT, y: genT) = Core(Op::AbsUSubINTEL);
    }
    /// A sum that stops at the ends of the range.
    addSaturate {
        INTEL, SIGNED => genT (x: genT, y: genT) = Core(Op::IAddSatINTEL);
        INTEL, UNSIGNED => genT (x: genT, y: genT) = Core(Op::UAddSatINTEL);
    }
    /// A difference that stops at the ends of the range.
    subtractSaturate {
        INTEL, SIGNED => genT (x: genT, y: genT) = Core(Op::ISubSatINTEL);
        INTEL, UNSIGNED => genT (x: genT, y: genT) = Core(Op::USubSatINTEL);
    }
    /// The mean, rounded down.
    average {
        INTEL, SIGNED => genT (x: genT, y: genT) = Core(Op::IAverageINTEL);
        INTEL, UNSIGNED => genT (x: genT, y: genT) = Core(Op::UAverageINTEL);
    }
    /// The mean, rounded up.
    averageRounded {
        INTEL, SIGNED => genT (x: genT, y: genT) = Core(Op::IAverageRoundedINTEL);
        INTEL, UNSIGNED => genT (x: genT, y: genT) = Core(Op::UAverageRoundedINTEL);
    }
    /// `x` times the low 16 bits of `y`.
    multiply32x16 {
        INTEL, kinds(&[I32]) => genT (x: genT, y: genT) = Core(Op::IMul32x16INTEL);
        INTEL, kinds(&[U32]) => genT (x: genT, y: genT) = Core(Op::UMul32x16INTEL);
    }
}

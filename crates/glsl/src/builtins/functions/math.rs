//! Trigonometry, exponentials, common, geometric, matrix and relational functions.
#![allow(non_upper_case_globals)]

use super::notation::*;
use crate::Comparison;

const vecT: Pattern = of_t(Size::Vector);
const vecB: Pattern = sized(Bool, Size::Vector);
const Tvec3: Pattern = of_t(Size::Is(3));
const spread: Pattern = role(Role::Spread, T);
const matrix: Pattern = form(Form::Matrix { columns: Size::Vector, rows: Size::Rows });
const transposed: Pattern = form(Form::Matrix { columns: Size::Rows, rows: Size::Vector });
const square: Pattern = form(Form::Matrix { columns: Size::Vector, rows: Size::Vector });
const NOISE: Gate = DESKTOP.opengl();

functions! {
    /// Converts degrees to radians.
    radians { ALL, SHORT_FLOATS => genT (degrees: genT) = Ext(Std::Radians); }
    /// Converts radians to degrees.
    degrees { ALL, SHORT_FLOATS => genT (radians: genT) = Ext(Std::Degrees); }
    /// The sine of an angle in radians.
    sin { ALL, SHORT_FLOATS => genT (angle: genT) = Ext(Std::Sin); }
    /// The cosine of an angle in radians.
    cos { ALL, SHORT_FLOATS => genT (angle: genT) = Ext(Std::Cos); }
    /// The tangent of an angle in radians.
    tan { ALL, SHORT_FLOATS => genT (angle: genT) = Ext(Std::Tan); }
    /// The angle, from -π/2 to π/2, whose sine is `x`.
    asin { ALL, SHORT_FLOATS => genT (x: genT) = Ext(Std::Asin); }
    /// The angle, from 0 to π, whose cosine is `x`.
    acos { ALL, SHORT_FLOATS => genT (x: genT) = Ext(Std::Acos); }
    /// The angle of a slope, or of the point (`x`, `y`).
    atan {
        ALL, SHORT_FLOATS => genT (y: genT, x: genT) = Ext(Std::Atan2);
        ALL, SHORT_FLOATS => genT (slope: genT) = Ext(Std::Atan);
    }
    /// The hyperbolic sine.
    sinh { V130, SHORT_FLOATS => genT (x: genT) = Ext(Std::Sinh); }
    /// The hyperbolic cosine.
    cosh { V130, SHORT_FLOATS => genT (x: genT) = Ext(Std::Cosh); }
    /// The hyperbolic tangent.
    tanh { V130, SHORT_FLOATS => genT (x: genT) = Ext(Std::Tanh); }
    /// The inverse of `sinh`.
    asinh { V130, SHORT_FLOATS => genT (x: genT) = Ext(Std::Asinh); }
    /// The inverse of `cosh`; undefined below 1.
    acosh { V130, SHORT_FLOATS => genT (x: genT) = Ext(Std::Acosh); }
    /// The inverse of `tanh`; undefined outside (-1, 1).
    atanh { V130, SHORT_FLOATS => genT (x: genT) = Ext(Std::Atanh); }
    /// `x` to the power `y`; undefined for negative `x`.
    pow { ALL, SHORT_FLOATS => genT (x: genT, y: genT) = Ext(Std::Pow); }
    /// e to the power `x`.
    exp { ALL, SHORT_FLOATS => genT (x: genT) = Ext(Std::Exp); }
    /// The natural logarithm.
    log { ALL, SHORT_FLOATS => genT (x: genT) = Ext(Std::Log); }
    /// 2 to the power `x`.
    exp2 { ALL, SHORT_FLOATS => genT (x: genT) = Ext(Std::Exp2); }
    /// The logarithm to base 2.
    log2 { ALL, SHORT_FLOATS => genT (x: genT) = Ext(Std::Log2); }
    /// The square root.
    sqrt { ALL, FLOATS => genT (x: genT) = Ext(Std::Sqrt); }
    /// One over the square root.
    inversesqrt { ALL, FLOATS => genT (x: genT) = Ext(Std::InverseSqrt); }
    /// The magnitude.
    abs {
        ALL, FLOATS => genT (x: genT) = Ext(Std::FAbs);
        V130, SIGNED => genT (x: genT) = Ext(Std::SAbs);
    }
    /// -1, 0 or 1, by the sign of `x`.
    sign {
        ALL, FLOATS => genT (x: genT) = Ext(Std::FSign);
        V130, SIGNED => genT (x: genT) = Ext(Std::SSign);
    }
    /// Rounds down.
    floor { ALL, FLOATS => genT (x: genT) = Ext(Std::Floor); }
    /// Rounds up.
    ceil { ALL, FLOATS => genT (x: genT) = Ext(Std::Ceil); }
    /// Rounds toward zero.
    trunc { V130, FLOATS => genT (x: genT) = Ext(Std::Trunc); }
    /// Rounds to nearest; halves go either way.
    round { V130, FLOATS => genT (x: genT) = Ext(Std::Round); }
    /// Rounds to nearest; halves go to the even side.
    roundEven { V130, FLOATS => genT (x: genT) = Ext(Std::RoundEven); }
    /// `x - floor(x)`.
    fract { ALL, FLOATS => genT (x: genT) = Ext(Std::Fract); }
    /// `x - y * floor(x / y)`.
    mod {
        ALL, FLOATS => genT (x: genT, y: genT) = Core(Op::FMod);
        ALL, FLOATS => vecT (x: vecT, y: spread) = Core(Op::FMod);
    }
    /// Returns the fraction of `x` and stores its whole part, both with its sign.
    modf { V130, FLOATS => genT (x: genT, whole: out(genT)) = Ext(Std::Modf); }
    /// The smaller of two values, lane by lane.
    min {
        ALL, FLOATS => genT (x: genT, y: genT) = Ext(Std::FMin);
        ALL, FLOATS => vecT (x: vecT, y: spread) = Ext(Std::FMin);
        V130, SIGNED => genT (x: genT, y: genT) = Ext(Std::SMin);
        V130, SIGNED => vecT (x: vecT, y: spread) = Ext(Std::SMin);
        V130, UNSIGNED => genT (x: genT, y: genT) = Ext(Std::UMin);
        V130, UNSIGNED => vecT (x: vecT, y: spread) = Ext(Std::UMin);
    }
    /// The larger of two values, lane by lane.
    max {
        ALL, FLOATS => genT (x: genT, y: genT) = Ext(Std::FMax);
        ALL, FLOATS => vecT (x: vecT, y: spread) = Ext(Std::FMax);
        V130, SIGNED => genT (x: genT, y: genT) = Ext(Std::SMax);
        V130, SIGNED => vecT (x: vecT, y: spread) = Ext(Std::SMax);
        V130, UNSIGNED => genT (x: genT, y: genT) = Ext(Std::UMax);
        V130, UNSIGNED => vecT (x: vecT, y: spread) = Ext(Std::UMax);
    }
    /// Keeps `x` between two bounds.
    clamp {
        ALL, FLOATS => genT (x: genT, low: genT, high: genT) = Ext(Std::FClamp);
        ALL, FLOATS => vecT (x: vecT, low: spread, high: spread) = Ext(Std::FClamp);
        V130, SIGNED => genT (x: genT, low: genT, high: genT) = Ext(Std::SClamp);
        V130, SIGNED => vecT (x: vecT, low: spread, high: spread) = Ext(Std::SClamp);
        V130, UNSIGNED => genT (x: genT, low: genT, high: genT) = Ext(Std::UClamp);
        V130, UNSIGNED => vecT (x: vecT, low: spread, high: spread) = Ext(Std::UClamp);
    }
    /// Blends from `x` to `y` by `a`, or picks between them if `a` is Boolean.
    mix {
        ALL, FLOATS => genT (x: genT, y: genT, a: genT) = Ext(Std::FMix);
        ALL, FLOATS => vecT (x: vecT, y: vecT, a: spread) = Ext(Std::FMix);
        V130, FLOATS => genT (x: genT, y: genT, a: genB) = Select;
        Gate::since(450, 310).or(&[EXT_shader_integer_mix]), kinds(&[I32, U32, Bool]) => genT (x: genT, y: genT, a: genB) = Select;
        INT64.or(&[EXT_shader_explicit_arithmetic_types_int16, AMD_gpu_shader_int16, EXT_shader_explicit_arithmetic_types_int8]),
            kinds(&[I64, U64, I16, U16, I8, U8]) => genT (x: genT, y: genT, a: genB) = Select;
    }
    /// 0 below `edge`, else 1.
    step {
        ALL, FLOATS => genT (edge: genT, x: genT) = Ext(Std::Step);
        ALL, FLOATS => vecT (edge: spread, x: vecT) = Ext(Std::Step);
    }
    /// Rises smoothly from 0 at `edge0` to 1 at `edge1`.
    smoothstep {
        ALL, FLOATS => genT (edge0: genT, edge1: genT, x: genT) = Ext(Std::SmoothStep);
        ALL, FLOATS => vecT (edge0: spread, edge1: spread, x: vecT) = Ext(Std::SmoothStep);
    }
    /// Whether `x` is not a number.
    isnan { V130, FLOATS => genB (x: genT) = Core(Op::IsNan); }
    /// Whether `x` is infinite.
    isinf { V130, FLOATS => genB (x: genT) = Core(Op::IsInf); }
    /// `a * b + c`, as one operation where it is `precise`.
    fma {
        GPU_SHADER5, SHORT_FLOATS => genT (a: genT, b: genT, c: genT) = Ext(Std::Fma);
        FLOAT64, kinds(&[F64]) => genT (a: genT, b: genT, c: genT) = Ext(Std::Fma);
    }
    /// Splits `x` into a significand from 0.5 to 1 and a power of two.
    frexp {
        BIT_FUNCTIONS, SHORT_FLOATS => genT (x: genT, exponent: out(genI)) = Ext(Std::Frexp);
        FLOAT64, kinds(&[F64]) => genT (x: genT, exponent: out(genI)) = Ext(Std::Frexp);
        INT16, kinds(&[F16]) => genT (x: genT, exponent: out(sized(I16, Size::Any))) = Ext(Std::Frexp);
    }
    /// `x` times 2 to the power `exponent`.
    ldexp {
        BIT_FUNCTIONS, SHORT_FLOATS => genT (x: genT, exponent: genI) = Ext(Std::Ldexp);
        FLOAT64, kinds(&[F64]) => genT (x: genT, exponent: genI) = Ext(Std::Ldexp);
    }
    /// The length of a vector.
    length { ALL, FLOATS => T (x: genT) = Ext(Std::Length); }
    /// The distance between two points.
    distance { ALL, FLOATS => T (a: genT, b: genT) = Ext(Std::Distance); }
    /// The sum of the products of the lanes.
    dot {
        ALL, FLOATS => T (x: genT, y: genT) = Dot;
        values(BF16).needs(Cap::BFloat16DotProductKHR), kinds(&[BF16]) => T (x: genT, y: genT) = Dot;
    }
    /// The vector at right angles to both.
    cross { ALL, FLOATS => Tvec3 (x: Tvec3, y: Tvec3) = Ext(Std::Cross); }
    /// The same direction with length 1.
    normalize { ALL, FLOATS => genT (x: genT) = Ext(Std::Normalize); }
    /// `normal` if `reference` points against `incident`, else its negation.
    faceforward { ALL, FLOATS => genT (normal: genT, incident: genT, reference: genT) = Ext(Std::FaceForward); }
    /// Mirrors `incident` in the surface with this unit normal.
    reflect { ALL, FLOATS => genT (incident: genT, normal: genT) = Ext(Std::Reflect); }
    /// Bends `incident` at a surface, by the ratio of refractive indices `eta`.
    refract { ALL, FLOATS => genT (incident: genT, normal: genT, eta: T) = Ext(Std::Refract); }
    /// Multiplies two matrices entry by entry.
    matrixCompMult { ALL, FLOATS => matrix (x: matrix, y: matrix) = MatrixCompMult; }
    /// A column times a row.
    outerProduct { V120, FLOATS => matrix (column: of_t(Size::Rows), row: vecT) = Core(Op::OuterProduct); }
    /// Swaps rows and columns.
    transpose { V120, FLOATS => transposed (m: matrix) = Core(Op::Transpose); }
    /// The determinant of a square matrix.
    determinant { V150, FLOATS => T (m: square) = Ext(Std::Determinant); }
    /// The inverse of a square matrix.
    inverse { V140, FLOATS => square (m: square) = Ext(Std::MatrixInverse); }
    /// `x < y`, lane by lane.
    lessThan { ALL, NUMBERS => vecB (x: vecT, y: vecT) = Compare(Comparison::Less); }
    /// `x <= y`, lane by lane.
    lessThanEqual { ALL, NUMBERS => vecB (x: vecT, y: vecT) = Compare(Comparison::LessEqual); }
    /// `x > y`, lane by lane.
    greaterThan { ALL, NUMBERS => vecB (x: vecT, y: vecT) = Compare(Comparison::Greater); }
    /// `x >= y`, lane by lane.
    greaterThanEqual { ALL, NUMBERS => vecB (x: vecT, y: vecT) = Compare(Comparison::GreaterEqual); }
    /// `x == y`, lane by lane.
    equal { ALL, EVERY => vecB (x: vecT, y: vecT) = Compare(Comparison::Equal); }
    /// `x != y`, lane by lane.
    notEqual { ALL, EVERY => vecB (x: vecT, y: vecT) = Compare(Comparison::NotEqual); }
    /// Whether some lane is true.
    any { ALL, ONE => boolean (x: vecB) = Core(Op::Any); }
    /// Whether every lane is true.
    all { ALL, ONE => boolean (x: vecB) = Core(Op::All); }
    /// Negates each lane.
    not { ALL, ONE => vecB (x: vecB) = Core(Op::LogicalNot); }
    /// Deprecated; gives 0.
    noise1 { NOISE, ONE => float (x: genF) = Noise; }
    /// Deprecated; gives 0.
    noise2 { NOISE, ONE => vec2 (x: genF) = Noise; }
    /// Deprecated; gives 0.
    noise3 { NOISE, ONE => vec3 (x: genF) = Noise; }
    /// Deprecated; gives 0.
    noise4 { NOISE, ONE => vec4 (x: genF) = Noise; }
}

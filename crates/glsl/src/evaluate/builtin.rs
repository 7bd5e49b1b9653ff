//! Built-in functions on constants, by what they are in SPIR-V.

use smallvec::SmallVec;
use spirv::{GlslStd450Op as Std, Op};
use swizzle_core::{Arithmetic, Number};

use super::{Values, bits, dot, geometry, lane};
use crate::builtins::Lowering;
use crate::{Comparison, Type};

/// Leaves `result` empty for a function that has no constant value.
/// `ty` is the type of the result, and `first` that of the first argument.
pub fn builtin(
    lowering: Lowering,
    ty: Type,
    first: Type,
    arguments: &[&[Number]],
    result: &mut Values,
) {
    let (Some(kind), Some(&x)) = (ty.scalar(), arguments.first()) else { return };
    let mut each = |function: &dyn Fn(&[Number]) -> Option<Number>| {
        let operands =
            |at| arguments.iter().map(|argument| lane(argument, at)).collect::<SmallVec<[_; 4]>>();
        result.extend((0..x.len()).filter_map(|at| function(&operands(at))));
    };
    match lowering {
        Lowering::Compare(comparison) => {
            each(&|it| Some(Number::bool(comparison.holds(it[0], it[1]))))
        }
        Lowering::Select => each(&|it| Some(it[usize::from(it[2].to_bool())])),
        Lowering::MatrixCompMult => each(&|it| it[0].apply(Arithmetic::Multiply, it[1])),
        Lowering::Dot => result.extend(dot(x.iter().copied(), arguments[1])),
        Lowering::Core(Op::Any) => result.push(Number::bool(x.iter().any(|it| it.to_bool()))),
        Lowering::Core(Op::All) => result.push(Number::bool(x.iter().all(|it| it.to_bool()))),
        Lowering::Core(Op::Bitcast) => bits::cast(x, kind, result),
        Lowering::Core(Op::OuterProduct) => {
            result.extend(
                arguments[1]
                    .iter()
                    .flat_map(|&b| x.iter().filter_map(move |a| a.apply(Arithmetic::Multiply, b))),
            );
        }
        Lowering::Core(Op::Transpose) => {
            let Type::Matrix { rows, .. } = first else { return };
            result.extend(
                (0..rows.into()).flat_map(|row| x[row..].iter().step_by(rows.into()).copied()),
            );
        }
        Lowering::Core(op) => each(&|it| core(op, it)),
        Lowering::Ext(op) => {
            each(&|it| evaluate_lane(op, it));
            bits::pack(op, x, result);
            if result.is_empty() {
                result.extend(
                    geometry::evaluate(op, arguments)
                        .into_iter()
                        .map(|value| Number::from_f64(kind, value)),
                );
            }
        }
        _ => {}
    }
}

fn core(op: Op, operands: &[Number]) -> Option<Number> {
    let x = operands[0];
    Some(match op {
        Op::LogicalNot => x.complement(),
        Op::IsNan => Number::bool(x.to_f64().is_nan()),
        Op::IsInf => Number::bool(x.to_f64().is_infinite()),
        Op::FMod => {
            let whole = x.apply(Arithmetic::Divide, operands[1])?.map(f64::floor);
            x.apply(Arithmetic::Subtract, operands[1].apply(Arithmetic::Multiply, whole)?)?
        }
        // A constant is the same in every fragment.
        Op::DPdx
        | Op::DPdy
        | Op::Fwidth
        | Op::DPdxFine
        | Op::DPdyFine
        | Op::FwidthFine
        | Op::DPdxCoarse
        | Op::DPdyCoarse
        | Op::FwidthCoarse => x.map(|_| 0.0),
        _ => return bits::field(op, operands),
    })
}

/// One lane of an instruction of `GLSL.std.450`, if it works lane by lane.
pub fn evaluate_lane(op: Std, operands: &[Number]) -> Option<Number> {
    let x = operands[0];
    let real = |position: usize| operands[position].to_f64();
    let min = |a: Number, b| if Comparison::Less.holds(b, a) { b } else { a };
    let max = |a: Number, b| if Comparison::Less.holds(a, b) { b } else { a };
    Some(match op {
        Std::FMin | Std::SMin | Std::UMin => min(x, operands[1]),
        Std::FMax | Std::SMax | Std::UMax => max(x, operands[1]),
        Std::FClamp | Std::SClamp | Std::UClamp => min(max(x, operands[1]), operands[2]),
        Std::SAbs => Number::from_integer(x.kind(), x.to_integer().abs()),
        Std::SSign => Number::from_integer(x.kind(), x.to_integer().signum()),
        Std::FindILsb | Std::FindSMsb | Std::FindUMsb => bits::find(op, x),
        Std::Atan2 => x.map(|y| y.atan2(real(1))),
        Std::Pow => x.map(|base| base.powf(real(1))),
        // In two steps, since the power alone may overflow where the product does not.
        Std::Ldexp => x.map(|significand| {
            significand * (real(1) / 2.0).floor().exp2() * (real(1) / 2.0).ceil().exp2()
        }),
        Std::Fma => x.map(|a| a.mul_add(real(1), real(2))),
        Std::FMix => x.map(|from| from * (1.0 - real(2)) + real(1) * real(2)),
        Std::Step => x.map(|edge| if real(1) < edge { 0.0 } else { 1.0 }),
        Std::SmoothStep => x.map(|low| {
            let t = ((real(2) - low) / (real(1) - low)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }),
        _ => x.map(real_function(op)?),
    })
}

fn real_function(op: Std) -> Option<fn(f64) -> f64> {
    Some(match op {
        Std::Radians => f64::to_radians,
        Std::Degrees => f64::to_degrees,
        Std::Sin => f64::sin,
        Std::Cos => f64::cos,
        Std::Tan => f64::tan,
        Std::Asin => f64::asin,
        Std::Acos => f64::acos,
        Std::Atan => f64::atan,
        Std::Sinh => f64::sinh,
        Std::Cosh => f64::cosh,
        Std::Tanh => f64::tanh,
        Std::Asinh => f64::asinh,
        Std::Acosh => f64::acosh,
        Std::Atanh => f64::atanh,
        Std::Exp => f64::exp,
        Std::Log => f64::ln,
        Std::Exp2 => f64::exp2,
        Std::Log2 => f64::log2,
        Std::Sqrt => f64::sqrt,
        Std::InverseSqrt => |x| x.sqrt().recip(),
        Std::FAbs => f64::abs,
        Std::FSign => |x| if x == 0.0 { 0.0 } else { x.signum() },
        Std::Floor => f64::floor,
        Std::Ceil => f64::ceil,
        Std::Trunc => f64::trunc,
        // Either way is allowed for `round`; this is the way of GPUs.
        Std::Round | Std::RoundEven => f64::round_ties_even,
        Std::Fract => |x| x - x.floor(),
        _ => return None,
    })
}

//! Operations on constants, by the arithmetic that the front end uses.
//!
//! Only what has one right result is folded. What a driver may approximate, such as `sin`, is left
//! to it, and so is whatever is undefined, not a number, infinite or subnormal.

use std::cmp::Ordering;

use smallvec::SmallVec;
use spirv::{GlslStd450Op, Op};
use swizzle_core::{Arithmetic, Number, ScalarKind};

use super::Simplifier;
use crate::Id;
use crate::globals::Numbers;

impl Simplifier<'_> {
    #[inline]
    pub(super) fn fold(&mut self, id: Id) -> Option<Id> {
        let module = &*self.module;
        let op = module[id].op;
        let operands = &module.operands(id)[if op == Op::ExtInst { 2 } else { 0 }..];
        if operands.len() > 3
            || !operands.iter().all(|&it| crate::module::is_id(it) && module.is_constant(it))
        {
            return None;
        }
        let shape = module.shape_of(id)?;
        let operands: SmallVec<[Numbers; 3]> =
            operands.iter().map(|&it| module.numbers(it)).collect::<Option<_>>()?;
        let has_floats = shape.kind.is_float() || operands.first()?[0].kind().is_float();
        if has_floats && module.facts.keeps_float_operations && op != Op::Bitcast {
            return None;
        }
        let lanes: Numbers = match op {
            Op::Any => {
                [Number::bool(operands[0].iter().any(|it| it.to_bool()))].into_iter().collect()
            }
            Op::All => {
                [Number::bool(operands[0].iter().all(|it| it.to_bool()))].into_iter().collect()
            }
            _ if module.is_lanewise(id) => {
                let fold = |lane: usize| {
                    let operands: Numbers =
                        operands.iter().map(|it| it[lane.min(it.len() - 1)]).collect();
                    match module.standard_op(id) {
                        Some(op) => self.fold_standard_lane(op, shape.kind, &operands),
                        None => fold_lane(op, shape.kind, &operands),
                    }
                };
                (0..shape.width).map(fold).collect::<Option<_>>()?
            }
            _ => return None,
        };
        Some(self.module.constant(self.module[id].ty, &lanes))
    }

    fn fold_standard_lane(
        &self,
        op: GlslStd450Op,
        kind: ScalarKind,
        operands: &[Number],
    ) -> Option<Number> {
        use GlslStd450Op::*;
        let is_exact = match op {
            FAbs | SAbs | FSign | SSign | Floor | Ceil | Trunc | RoundEven | Fract | Step => true,
            FMin | SMin | UMin | FMax | SMax | UMax | FindILsb | FindSMsb | FindUMsb => true,
            FClamp | SClamp | UClamp => operands[1].compare(operands[2]) != Some(Ordering::Greater),
            _ => false,
        };
        if !is_exact || !operands.iter().copied().all(is_ordinary) {
            return None;
        }
        (self.evaluate_lane)(op, operands).filter(|&it| is_ordinary(it)).map(|it| it.convert(kind))
    }
}

/// Whether every device has this very value.
fn is_ordinary(number: Number) -> bool {
    let smallest = match number.kind() {
        ScalarKind::F16 => 2f64.powi(-14),
        ScalarKind::F32 => f32::MIN_POSITIVE.into(),
        ScalarKind::F64 => f64::MIN_POSITIVE,
        _ => return true,
    };
    let size = number.to_f64().abs();
    size == 0.0 || (smallest..f64::INFINITY).contains(&size)
}

/// One lane of a core instruction whose result has the type `kind`.
pub fn fold_lane(op: Op, kind: ScalarKind, operands: &[Number]) -> Option<Number> {
    let result = match *operands {
        _ if !operands.iter().copied().all(is_ordinary) => return None,
        [only] => fold_unary(op, kind, only)?,
        [left, right] => fold_binary(op, left, right)?,
        [condition, if_true, if_false] if op == Op::Select => {
            if condition.to_bool() {
                if_true
            } else {
                if_false
            }
        }
        _ => return None,
    };
    is_ordinary(result).then(|| result.convert(kind))
}

// In SPIR-V the opcode says whether an integer has a sign, and its type does not.
fn signed(number: Number) -> Number {
    number.convert(number.kind().signed())
}

fn unsigned(number: Number) -> Number {
    number.convert(number.kind().unsigned())
}

fn fold_unary(op: Op, kind: ScalarKind, value: Number) -> Option<Number> {
    use Op::*;
    Some(match op {
        SNegate | FNegate => value.negate(),
        Not | LogicalNot => value.complement(),
        Bitcast => Number::from_bits(kind, value.bits()),
        ConvertSToF | SConvert => signed(value).convert(kind),
        ConvertUToF | UConvert => unsigned(value).convert(kind),
        ConvertFToS | ConvertFToU => {
            let converted = value.convert(if op == ConvertFToS { kind.signed() } else { kind });
            if converted.to_integer() != value.to_integer() {
                return None;
            }
            converted
        }
        // A device may round either way, so only what loses nothing is folded.
        FConvert if value.convert(kind).to_f64() == value.to_f64() => value.convert(kind),
        IsNan | IsInf => Number::bool(false),
        _ => return None,
    })
}

fn fold_binary(op: Op, left: Number, right: Number) -> Option<Number> {
    use Arithmetic::*;
    use Op::*;
    let holds = |left: Number, right, wanted: fn(Ordering) -> bool| {
        left.compare(right).map(|it| Number::bool(wanted(it)))
    };
    let (left, right) = match op {
        SDiv | SMod | SRem | ShiftRightArithmetic => (signed(left), signed(right)),
        SLessThan | SLessThanEqual | SGreaterThan | SGreaterThanEqual => {
            (signed(left), signed(right))
        }
        _ => (unsigned(left), unsigned(right)),
    };
    let is_negative = |number: Number| number.to_integer() < 0;
    match op {
        IAdd | FAdd => left.apply(Add, right),
        ISub | FSub => left.apply(Subtract, right),
        IMul | FMul | VectorTimesScalar => left.apply(Multiply, right),
        UDiv | SDiv | FDiv => left.apply(Divide, right),
        // With a negative operand, Vulkan leaves it to the device.
        UMod | SMod | SRem if !is_negative(left) && !is_negative(right) => {
            left.apply(Remainder, right)
        }
        ShiftLeftLogical => left.apply(ShiftLeft, right),
        ShiftRightLogical | ShiftRightArithmetic => left.apply(ShiftRight, right),
        BitwiseAnd | LogicalAnd => left.apply(And, right),
        BitwiseOr | LogicalOr => left.apply(Or, right),
        BitwiseXor => left.apply(Xor, right),
        IEqual | LogicalEqual | FOrdEqual | FUnordEqual => holds(left, right, Ordering::is_eq),
        INotEqual | LogicalNotEqual | FOrdNotEqual | FUnordNotEqual => {
            holds(left, right, Ordering::is_ne)
        }
        ULessThan | SLessThan | FOrdLessThan => holds(left, right, Ordering::is_lt),
        ULessThanEqual | SLessThanEqual | FOrdLessThanEqual => holds(left, right, Ordering::is_le),
        UGreaterThan | SGreaterThan | FOrdGreaterThan => holds(left, right, Ordering::is_gt),
        UGreaterThanEqual | SGreaterThanEqual | FOrdGreaterThanEqual => {
            holds(left, right, Ordering::is_ge)
        }
        _ => None,
    }
}

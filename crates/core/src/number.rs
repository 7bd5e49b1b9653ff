//! Constant scalars and their arithmetic, exact in each type's own width.

use std::cmp::Ordering;
use std::fmt;

use half::{bf16, f16};

use crate::{ScalarKind, tiny_float};

/// A scalar constant. `==` and hashing go by bits; [`Number::compare`] goes by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    kind: ScalarKind,
    /// Zero above the type's width.
    bits: u64,
}

/// An operation on two numbers of one type. A shift's count may have another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Has the sign of the left operand.
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

impl Number {
    /// The number whose representation is the low bits of `bits`.
    #[inline]
    pub const fn from_bits(kind: ScalarKind, bits: u64) -> Number {
        Number { kind, bits: bits & (u64::MAX >> (64 - kind.bits())) }
    }

    pub const fn bool(value: bool) -> Number {
        Number::from_bits(ScalarKind::Bool, value as u64)
    }

    pub const fn i32(value: i32) -> Number {
        Number::from_bits(ScalarKind::I32, value as u64)
    }

    pub const fn f32(value: f32) -> Number {
        Number::from_bits(ScalarKind::F32, value.to_bits() as u64)
    }

    /// `value` as a `kind`: rounded to nearest for a float, toward zero for an integer.
    pub fn from_f64(kind: ScalarKind, value: f64) -> Number {
        match kind {
            ScalarKind::Bool => Number::bool(value != 0.0),
            ScalarKind::F16 => Number::from_bits(kind, f16::from_f64(value).to_bits().into()),
            ScalarKind::F32 => Number::f32(value as f32),
            ScalarKind::F64 => Number::from_bits(kind, value.to_bits()),
            ScalarKind::BF16 => Number::from_bits(kind, bf16::from_f64(value).to_bits().into()),
            _ if kind.is_float() => Number::from_bits(kind, tiny_float::encode(kind, value).into()),
            _ => Number::from_integer(kind, value as i128),
        }
    }

    /// `value` as a `kind`: wrapped for an integer, rounded to nearest for a float.
    pub fn from_integer(kind: ScalarKind, value: i128) -> Number {
        match kind {
            ScalarKind::Bool => Number::bool(value != 0),
            // Going through `f64` would round twice.
            ScalarKind::F32 => Number::f32(value as f32),
            _ if kind.is_float() => Number::from_f64(kind, value as f64),
            _ => Number::from_bits(kind, value as u64),
        }
    }

    pub const fn kind(self) -> ScalarKind {
        self.kind
    }

    pub const fn bits(self) -> u64 {
        self.bits
    }

    pub fn to_f64(self) -> f64 {
        match self.kind {
            ScalarKind::F16 => f16::from_bits(self.bits as u16).to_f64(),
            ScalarKind::F32 => f32::from_bits(self.bits as u32).into(),
            ScalarKind::F64 => f64::from_bits(self.bits),
            ScalarKind::BF16 => bf16::from_bits(self.bits as u16).to_f64(),
            kind if kind.is_float() => tiny_float::decode(kind, self.bits as u8),
            _ => self.to_integer() as f64,
        }
    }

    /// The value as an integer wide enough for every type; a float is cut toward zero.
    pub fn to_integer(self) -> i128 {
        if self.kind.is_float() {
            self.to_f64() as i128
        } else if self.kind.is_signed() {
            let unused = 64 - self.kind.bits();
            (((self.bits << unused) as i64) >> unused).into()
        } else {
            self.bits.into()
        }
    }

    pub fn to_bool(self) -> bool {
        self.to_f64() != 0.0
    }

    pub fn convert(self, to: ScalarKind) -> Number {
        if self.kind == to {
            self
        } else if self.kind.is_float() {
            Number::from_f64(to, self.to_f64())
        } else {
            Number::from_integer(to, self.to_integer())
        }
    }

    /// Applies a real function and rounds the result to this number's type.
    pub fn map(self, function: impl FnOnce(f64) -> f64) -> Number {
        Number::from_f64(self.kind, function(self.to_f64()))
    }

    pub fn negate(self) -> Number {
        if self.kind.is_float() {
            self.map(|value| -value)
        } else {
            Number::from_integer(self.kind, -self.to_integer())
        }
    }

    /// `!` of a `bool`, `~` of an integer.
    pub fn complement(self) -> Number {
        let flipped = if self.kind == ScalarKind::Bool { self.bits ^ 1 } else { !self.bits };
        Number::from_bits(self.kind, flipped)
    }

    /// `None` where a NaN makes the two unordered.
    pub fn compare(self, other: Number) -> Option<Ordering> {
        if self.kind.is_float() || other.kind.is_float() {
            self.to_f64().partial_cmp(&other.to_f64())
        } else {
            Some(self.to_integer().cmp(&other.to_integer()))
        }
    }

    /// `None` where the result is undefined: an integer divided by zero, a shift past the
    /// width, or a bit operation on floats. Integers wrap.
    pub fn apply(self, operation: Arithmetic, other: Number) -> Option<Number> {
        use Arithmetic::*;
        if self.kind.is_float() {
            // With 53 bits, rounding these results again to 24 or 11 equals rounding them once.
            let (a, b) = (self.to_f64(), other.to_f64());
            let value = match operation {
                Add => a + b,
                Subtract => a - b,
                Multiply => a * b,
                Divide => a / b,
                Remainder => a % b,
                ShiftLeft | ShiftRight | And | Or | Xor => return None,
            };
            return Some(Number::from_f64(self.kind, value));
        }
        let (a, b) = (self.to_integer(), other.to_integer());
        let count = || (0..self.kind.bits().into()).contains(&b).then_some(b);
        let value = match operation {
            Add => a + b,
            Subtract => a - b,
            Multiply => a.wrapping_mul(b),
            Divide => a.checked_div(b)?,
            Remainder => a.checked_rem(b)?,
            ShiftLeft => a << count()?,
            ShiftRight => a >> count()?,
            And => a & b,
            Or => a | b,
            Xor => a ^ b,
        };
        Some(Number::from_integer(self.kind, value))
    }
}

/// The shortest text that reads back as the same value, without a type suffix.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            ScalarKind::Bool => write!(f, "{}", self.to_bool()),
            ScalarKind::F64 => write!(f, "{:?}", self.to_f64()),
            kind if kind.is_float() => write!(f, "{:?}", self.to_f64() as f32),
            _ => write!(f, "{}", self.to_integer()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Arithmetic::*;

    #[test]
    fn floats_fold_in_their_own_width() {
        let sum = Number::f32(16777216.0).apply(Add, Number::f32(1.0));
        assert_eq!(sum.map(|sum| sum.convert(ScalarKind::F64).to_f64()), Some(16777216.0));
        assert_eq!(Number::from_f64(ScalarKind::F16, 2049.0).to_f64(), 2048.0);
    }

    #[test]
    fn integers_wrap_and_undefined_results_are_none() {
        let int = Number::i32;
        assert_eq!(int(i32::MAX).apply(Add, int(1)), Some(int(i32::MIN)));
        assert_eq!(int(i32::MIN).apply(Divide, int(-1)), Some(int(i32::MIN)));
        assert_eq!(int(-8).apply(ShiftRight, int(1)), Some(int(-4)));
        assert_eq!(int(1).apply(Divide, int(0)), None);
        assert_eq!(int(1).apply(ShiftLeft, int(32)), None);
        assert_eq!(int(-1).convert(ScalarKind::U64).bits(), u64::MAX);
    }
}

//! The values of numeric literals.

use swizzle_core::Number;
use swizzle_core::ScalarKind::{self, *};

use crate::Gate;
use crate::language::feature;

#[rustfmt::skip]
const FLOAT_SUFFIXES: [(&str, ScalarKind); 9] = [
    ("", F32), ("f", F32), ("lf", F64), ("hf", F16),
    ("fe3m2", E3M2), ("fe2m3", E2M3), ("fe2m1", E2M1), ("fue8m0", UE8M0), ("fmxint8", MxInt8),
];

pub struct Literal {
    pub value: Number,
    /// Where its suffix is allowed.
    pub gate: &'static Gate,
    /// An integer with more bits than its type; `value` has the low ones.
    pub overflows: bool,
}

/// Reads `text`, or says what is wrong with it.
pub fn parse(text: &str) -> Result<Literal, String> {
    let hexadecimal = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    let is_float =
        hexadecimal.is_none() && text.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
    match hexadecimal {
        Some(digits) => integer(digits, 16),
        None if is_float => float(text),
        None => integer(text, if text.starts_with('0') { 8 } else { 10 }),
    }
}

fn float(text: &str) -> Result<Literal, String> {
    let starts_suffix = |c: char| c == '_' || (c.is_ascii_alphabetic() && !matches!(c, 'e' | 'E'));
    let (digits, suffix) = text.split_at(text.find(starts_suffix).unwrap_or(text.len()));
    let Some(&(_, kind)) = FLOAT_SUFFIXES.iter().find(|row| row.0.eq_ignore_ascii_case(suffix))
    else {
        return Err(format!("`{suffix}` is no suffix of a floating-point number"));
    };
    let gate = if suffix.len() == 1 { &feature::V120 } else { feature::values(kind) };
    let value = match kind {
        // Reading it as a double first could round twice.
        F32 => digits.parse().map(Number::f32),
        _ => digits.parse().map(|value| Number::from_f64(kind, value)),
    };
    let value = value.map_err(|_| "its digits and exponent are out of order".to_owned())?;
    Ok(Literal { value, gate, overflows: false })
}

fn integer(text: &str, radix: u32) -> Result<Literal, String> {
    let length = text.find(|c: char| !c.is_digit(radix.max(10))).unwrap_or(text.len());
    let (digits, suffix) = text.split_at(length);
    let kind = match suffix {
        "" => I32,
        "u" | "U" => U32,
        "l" | "L" => I64,
        "ul" | "UL" => U64,
        "s" | "S" => I16,
        "us" | "US" => U16,
        "f" | "F" => return Err(format!("a float needs a decimal point: `{digits}.0`")),
        _ => return Err(format!("`{suffix}` is no suffix of an integer")),
    };
    if digits.is_empty() {
        return Err("it has no digits".into());
    }
    let (mut bits, mut overflows) = (0_u128, false);
    for digit in digits.chars() {
        let digit = digit
            .to_digit(radix)
            .ok_or("a number that starts with 0 is octal, with digits up to 7")?;
        bits = (bits & u128::from(u64::MAX)) * u128::from(radix) + u128::from(digit);
        overflows |= bits >> kind.bits() != 0;
    }
    Ok(Literal {
        value: Number::from_bits(kind, bits as u64),
        gate: feature::arithmetic(kind),
        overflows,
    })
}

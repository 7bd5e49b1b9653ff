//! The floating-point formats of at most 8 bits, from the OCP's specifications.

use crate::ScalarKind::{self, *};

/// The value that `bits` stand for.
pub(crate) fn decode(kind: ScalarKind, bits: u8) -> f64 {
    let (exponent_bits, fraction_bits) = match kind {
        MxInt8 => return f64::from(bits as i8) / 64.0,
        UE8M0 if bits == u8::MAX => return f64::NAN,
        UE8M0 => return 2_f64.powi(i32::from(bits) - 127),
        E5M2 => (5, 2),
        E4M3 => (4, 3),
        E3M2 => (3, 2),
        E2M3 => (2, 3),
        _ => (2, 1),
    };
    let fraction = bits & ((1 << fraction_bits) - 1);
    let exponent = i32::from(bits >> fraction_bits) & ((1 << exponent_bits) - 1);
    let bias = (1 << (exponent_bits - 1)) - 1;
    let magnitude = match (kind, exponent, fraction) {
        (E5M2, 31, 0) => f64::INFINITY,
        (E5M2, 31, _) | (E4M3, 15, 7) => f64::NAN,
        (_, 0, _) => f64::from(fraction) * 2_f64.powi(1 - bias - fraction_bits),
        _ => f64::from(fraction | 1 << fraction_bits) * 2_f64.powi(exponent - bias - fraction_bits),
    };
    if bits >> (exponent_bits + fraction_bits) == 1 { -magnitude } else { magnitude }
}

/// The bits of the nearest value; of two as near, the even ones. What is too large becomes
/// infinity or NaN where the format has that, and the largest value elsewhere.
pub(crate) fn encode(kind: ScalarKind, value: f64) -> u8 {
    let sign = u8::from(value.is_sign_negative()) << (kind.bits() - 1);
    let (magnitude, sign, largest) = match kind {
        MxInt8 => return (value * 64.0).round_ties_even().clamp(-127.0, 127.0) as i8 as u8,
        UE8M0 if value.is_nan() => return u8::MAX,
        UE8M0 => (value.abs(), 0, u8::MAX - 1),
        E5M2 | E4M3 if value.is_nan() => return 0x7f,
        E5M2 if value.abs() >= 61440.0 => return sign | 0x7c,
        E4M3 if value.abs() > 464.0 => return sign | 0x7f,
        E5M2 => (value.abs(), sign, 0x7b),
        E4M3 => (value.abs(), sign, 0x7e),
        _ => (value.abs(), sign, (1 << (kind.bits() - 1)) - 1),
    };
    let is_nearest = |&bits: &u8| {
        let midpoint = decode(kind, bits).midpoint(decode(kind, bits + 1));
        magnitude < midpoint || (magnitude == midpoint && bits.is_multiple_of(2))
    };
    sign | (0..largest).find(is_nearest).unwrap_or(largest)
}

#[test]
fn each_finite_value_has_its_own_bits_and_others_round_to_even() {
    for kind in [E5M2, E4M3, E3M2, E2M3, E2M1, UE8M0] {
        for bits in (0..=u8::MAX >> (8 - kind.bits())).filter(|&it| decode(kind, it).is_finite()) {
            assert_eq!(encode(kind, decode(kind, bits)), bits, "{kind:?}");
        }
    }
    let rounded = |kind, value| decode(kind, encode(kind, value));
    assert_eq!([0.25, 2.5, 3.5, -100.0].map(|it| rounded(E2M1, it)), [0.0, 2.0, 4.0, -6.0]);
    assert_eq!((rounded(E4M3, 460.0), rounded(E5M2, 1e6)), (448.0, f64::INFINITY));
    assert_eq!((rounded(UE8M0, 10.0), rounded(MxInt8, -0.51)), (8.0, -0.515625));
}

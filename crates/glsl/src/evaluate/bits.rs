//! Bit casts, bit fields and packing on constants.

use spirv::{GlslStd450Op as Std, Op};
use swizzle_core::{Number, ScalarKind};

use super::Values;

/// The bits of `lanes`, lowest first, as scalars of `kind`.
pub fn cast(lanes: &[Number], kind: ScalarKind, result: &mut Values) {
    if kind.bits() < 8 || lanes[0].kind().bits() < 8 {
        return;
    }
    let bytes: Vec<u8> = lanes
        .iter()
        .flat_map(|it| it.bits().to_le_bytes().into_iter().take(it.kind().bytes() as usize))
        .collect();
    let join = |bytes: &[u8]| bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
    result.extend(
        bytes.chunks(kind.bytes() as usize).map(|bytes| Number::from_bits(kind, join(bytes))),
    );
}

/// The packing functions; any other `op` adds nothing.
pub fn pack(op: Std, x: &[Number], result: &mut Values) {
    use ScalarKind::*;
    let stored = match op {
        Std::PackDouble2x32 => return cast(x, F64, result),
        Std::UnpackDouble2x32 => return cast(x, U32, result),
        Std::PackUnorm2x16 | Std::UnpackUnorm2x16 => U16,
        Std::PackSnorm2x16 | Std::UnpackSnorm2x16 => I16,
        Std::PackUnorm4x8 | Std::UnpackUnorm4x8 => U8,
        Std::PackSnorm4x8 | Std::UnpackSnorm4x8 => I8,
        Std::PackHalf2x16 | Std::UnpackHalf2x16 => F16,
        _ => return,
    };
    let scale = f64::from((1_u32 << (stored.bits() - u32::from(stored.is_signed()))) - 1);
    let lowest = if stored.is_signed() { -1.0 } else { 0.0 };
    if x[0].kind().is_float() {
        let quantize = |it: &Number| match stored {
            F16 => it.convert(F16),
            _ => it
                .map(|value| value.clamp(lowest, 1.0) * scale)
                .map(f64::round_ties_even)
                .convert(stored),
        };
        cast(&x.iter().map(quantize).collect::<Values>(), U32, result);
    } else {
        cast(x, stored, result);
        for it in result {
            *it = if stored == F16 {
                it.convert(F32)
            } else {
                Number::from_f64(F32, (it.to_f64() / scale).max(lowest))
            };
        }
    }
}

pub fn find(op: Std, x: Number) -> Number {
    let is_inverted = op == Std::FindSMsb && x.to_integer() < 0;
    let bits = if is_inverted { x.complement().bits() } else { x.bits() };
    let position = if op == Std::FindILsb {
        (bits != 0).then(|| bits.trailing_zeros())
    } else {
        bits.checked_ilog2()
    };
    Number::from_integer(x.kind().signed(), position.map_or(-1, i128::from))
}

/// The bit-field instructions, on one lane. A field outside the value is empty.
pub fn field(op: Op, operands: &[Number]) -> Option<Number> {
    let x = operands[0];
    let range = || match *operands {
        [.., offset, count]
            if offset.bits() + count.bits() <= x.kind().bits().into() && count.bits() > 0 =>
        {
            Some((offset.bits(), count.bits()))
        }
        _ => None,
    };
    let bits = match op {
        Op::BitReverse => x.bits().reverse_bits() >> (64 - x.kind().bits()),
        Op::BitCount => {
            return Some(Number::from_bits(x.kind().signed(), x.bits().count_ones().into()));
        }
        Op::BitFieldUExtract => {
            range().map_or(0, |(offset, count)| x.bits() << (64 - offset - count) >> (64 - count))
        }
        Op::BitFieldSExtract => range().map_or(0, |(offset, count)| {
            ((x.bits() << (64 - offset - count)) as i64 >> (64 - count)) as u64
        }),
        Op::BitFieldInsert => range().map_or(x.bits(), |(offset, count)| {
            let mask = ((1 << count) - 1) << offset;
            (x.bits() & !mask) | (operands[1].bits() << offset & mask)
        }),
        _ => return None,
    };
    Some(Number::from_bits(x.kind(), bits))
}

//! Literal numbers, spelled as `spirv-dis` spells them.

#[derive(Clone, Copy)]
pub enum NumberType {
    Signed { bits: u32 },
    Unsigned { bits: u32 },
    Float { bits: u32, exponent_bits: u32 },
}

impl NumberType {
    pub const FLOAT: NumberType = NumberType::Float { bits: 32, exponent_bits: 8 };

    /// From the operands of an `OpTypeInt` that follow its id.
    pub fn integer(operands: &[u32]) -> Option<NumberType> {
        match *operands {
            [bits @ 1..=64, 0] => Some(NumberType::Unsigned { bits }),
            [bits @ 1..=64, 1] => Some(NumberType::Signed { bits }),
            _ => None,
        }
    }

    /// From the operands of an `OpTypeFloat` that follow its id.
    pub fn float(operands: &[u32]) -> Option<NumberType> {
        use spirv::FPEncoding::{BFloat16KHR, Float8E4M3EXT, Float8E5M2EXT};
        let bits = *operands.first()?;
        let exponent_bits = match (bits, operands.get(1).map(|&it| spirv::FPEncoding::from_u32(it)))
        {
            (8, Some(Some(Float8E4M3EXT))) => 4,
            (16, None) | (8, Some(Some(Float8E5M2EXT))) => 5,
            (32, None) | (16, Some(Some(BFloat16KHR))) => 8,
            (64, None) => 11,
            _ => return None,
        };
        Some(NumberType::Float { bits, exponent_bits })
    }

    fn bits(self) -> u32 {
        let (Self::Signed { bits } | Self::Unsigned { bits } | Self::Float { bits, .. }) = self;
        bits
    }

    pub fn word_count(self) -> usize {
        self.bits().div_ceil(32) as usize
    }

    /// `None` if the bits above the number's own are not those that an assembler would write.
    pub fn spell(self, words: &[u32]) -> Option<String> {
        let value = words.iter().rev().fold(0, |value, &word| value << 32 | u64::from(word));
        let spare_bits = 64 - self.bits();
        match self {
            NumberType::Signed { .. } => {
                let signed = (value << spare_bits).cast_signed() >> spare_bits;
                let is_extended = words.len() == 2 || signed as u32 == words[0];
                is_extended.then(|| signed.to_string())
            }
            _ if value.leading_zeros() < spare_bits => None,
            NumberType::Unsigned { .. } => Some(value.to_string()),
            NumberType::Float { bits, exponent_bits } => {
                let (single, double) = (f32::from_bits(value as u32), f64::from_bits(value));
                Some(match bits {
                    32 if single.is_normal() || single == 0.0 => decimal(single.into(), 9),
                    64 if double.is_normal() || double == 0.0 => decimal(double, 17),
                    _ => hexadecimal(value, bits, exponent_bits),
                })
            }
        }
    }
}

/// As C's `%.{digits}g`.
fn decimal(value: f64, digits: i32) -> String {
    let trim = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    let scientific = format!("{value:.*e}", (digits - 1) as usize);
    let (mantissa, exponent) = scientific.split_once('e').expect("the format has an exponent");
    let exponent: i32 = exponent.parse().expect("an exponent is an integer");
    if (-4..digits).contains(&exponent) {
        trim(&format!("{value:.*}", (digits - 1 - exponent) as usize))
    } else {
        format!("{}e{exponent:+03}", trim(mantissa))
    }
}

/// An infinity or a NaN is written as if the highest exponent were an ordinary one.
fn hexadecimal(value: u64, bits: u32, exponent_bits: u32) -> String {
    let sign = if value >> (bits - 1) == 1 { "-" } else { "" };
    let magnitude = value << (65 - bits);
    if magnitude == 0 {
        return format!("{sign}0x0p+0");
    }
    let biased = (magnitude >> (64 - exponent_bits)) as i32;
    let mut exponent = biased - ((1 << (exponent_bits - 1)) - 1);
    let mut fraction = magnitude << exponent_bits;
    if biased == 0 {
        exponent -= fraction.leading_zeros() as i32;
        fraction <<= fraction.leading_zeros() + 1;
    }
    let digits = format!("1.{fraction:016x}");
    format!("{sign}0x{}p{exponent:+}", digits.trim_end_matches('0').trim_end_matches('.'))
}

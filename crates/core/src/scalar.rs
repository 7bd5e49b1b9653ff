//! The scalar types of both languages.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ScalarKind {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    /// `bfloat16_t`. It and those after it are the compact floats, which have no arithmetic.
    BF16,
    /// With this many bits of exponent and of mantissa.
    E5M2,
    E4M3,
    E3M2,
    E2M3,
    E2M1,
    /// A power of two.
    UE8M0,
    /// A signed count of sixty-fourths.
    MxInt8,
}

use ScalarKind::*;

impl ScalarKind {
    pub const ALL: [ScalarKind; 20] = [
        Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, BF16, E5M2, E4M3, E3M2, E2M3,
        E2M1, UE8M0, MxInt8,
    ];

    /// The size in memory. A `bool` is stored as 32 bits.
    pub const fn bytes(self) -> u32 {
        match self {
            I8 | U8 | E5M2 | E4M3 | E3M2 | E2M3 | E2M1 | UE8M0 | MxInt8 => 1,
            I16 | U16 | F16 | BF16 => 2,
            Bool | I32 | U32 | F32 => 4,
            I64 | U64 | F64 => 8,
        }
    }

    pub const fn bits(self) -> u32 {
        match self {
            E2M1 => 4,
            E3M2 | E2M3 => 6,
            _ => self.bytes() * 8,
        }
    }

    pub const fn is_float(self) -> bool {
        self as u8 >= F16 as u8
    }

    pub const fn is_compact_float(self) -> bool {
        self as u8 >= BF16 as u8
    }

    pub const fn is_signed(self) -> bool {
        matches!(self, I8 | I16 | I32 | I64)
    }

    pub const fn is_unsigned(self) -> bool {
        matches!(self, U8 | U16 | U32 | U64)
    }

    /// The unsigned kind of a signed one. Others stay as they are.
    pub const fn unsigned(self) -> ScalarKind {
        match self {
            I8 => U8,
            I16 => U16,
            I32 => U32,
            I64 => U64,
            other => other,
        }
    }

    /// The signed kind of an unsigned one. Others stay as they are.
    pub const fn signed(self) -> ScalarKind {
        match self {
            U8 => I8,
            U16 => I16,
            U32 => I32,
            U64 => I64,
            other => other,
        }
    }

    pub const fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }
}

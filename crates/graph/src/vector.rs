//! The value of a constant node.

use std::fmt;

use swizzle_core::{Number, ScalarKind, Swizzle};

/// One to four 32-bit floats. `==` and hashing go by bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vector {
    width: u8,
    bits: [u32; 4],
}

impl Vector {
    pub fn scalar(value: f32) -> Vector {
        Vector::splat(value, 1)
    }

    pub fn splat(value: f32, width: u8) -> Vector {
        (0..width).map(|_| value).collect()
    }

    pub fn width(self) -> u8 {
        self.width
    }

    /// A scalar has its value in every lane, as it does when a node reads it.
    pub fn get(self, lane: u8) -> f32 {
        f32::from_bits(self.bits[if self.width == 1 { 0 } else { usize::from(lane) }])
    }

    pub(crate) fn number(self, lane: u8) -> Number {
        Number::from_bits(ScalarKind::F32, self.get(lane).to_bits().into())
    }

    pub fn lanes(self) -> impl Iterator<Item = f32> + Clone {
        (0..self.width).map(move |lane| self.get(lane))
    }

    pub fn swizzle(self, swizzle: Swizzle) -> Vector {
        swizzle.lanes().map(|lane| self.get(lane)).collect()
    }

    /// The value that all lanes have, if they have one.
    pub fn uniform(self) -> Option<f32> {
        Some(self.get(0)).filter(|&first| self.lanes().all(|lane| lane == first))
    }

    /// As Unreal stores it in a colour: missing channels are 0, a missing alpha is 1.
    pub fn color(self) -> Vector {
        self.lanes().chain([0.0, 0.0, 0.0, 1.0].into_iter().skip(self.width.into())).collect()
    }
}

/// Takes at most four.
impl FromIterator<f32> for Vector {
    fn from_iter<I: IntoIterator<Item = f32>>(values: I) -> Vector {
        let mut vector = Vector { width: 0, bits: [0; 4] };
        for value in values.into_iter().take(4) {
            vector.bits[usize::from(vector.width)] = value.to_bits();
            vector.width += 1;
        }
        vector
    }
}

/// The lanes with commas between, never with an exponent.
impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (lane, value) in self.lanes().enumerate() {
            write!(f, "{}{value}", if lane == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

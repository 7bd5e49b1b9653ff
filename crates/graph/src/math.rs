//! The nodes whose meaning the compiler knows, and what each computes from constants.

use std::f64::consts::TAU;

use swizzle_core::{Arithmetic, Number};

use crate::Vector;

macro_rules! ops {
    ($($name:ident)*) => {
        /// A stock node that takes its operands in the order of its pins.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op { $($name),* }

        impl Op {
            /// Its class in the catalog.
            pub fn class_name(self) -> &'static str {
                match self { $(Op::$name => stringify!($name)),* }
            }
        }
    };
}

ops! {
    Add Subtract Multiply Divide Fmod Min Max Power Step SmoothStep Clamp LinearInterpolate
    Abs Ceil Floor Frac Round Truncate Sign Saturate OneMinus SquareRoot
    Exponential Exponential2 Logarithm Logarithm2 Logarithm10
    Sine Cosine Tangent Arcsine Arccosine Arctangent Arctangent2
    DotProduct CrossProduct Length Distance Normalize DDX DDY
    AppendVector If StaticSwitch
}

impl Op {
    /// The width of the result, given its operands'. An unknown width is 0.
    pub(crate) fn width(self, operands: &[u8]) -> u8 {
        let values = match self {
            Op::DotProduct | Op::Length | Op::Distance => return 1,
            Op::CrossProduct => return 3,
            Op::If => &operands[2..],
            Op::StaticSwitch => &operands[..2],
            _ => operands,
        };
        match self {
            _ if values.contains(&0) => 0,
            Op::AppendVector => Some(values.iter().sum()).filter(|&sum| sum <= 4).unwrap_or(0),
            _ => values.iter().copied().max().unwrap_or(0),
        }
    }

    /// What the node would compute. `None` leaves it to the node: where the result is not
    /// finite, or where graphics cards differ.
    pub fn fold(self, operands: &[Vector]) -> Option<Vector> {
        let width = operands.iter().map(|operand| operand.width()).max()?;
        let (a, b) = (operands[0], operands[operands.len().min(2) - 1]);
        let fits = |operand: &Vector| operand.width() == 1 || operand.width() == width;
        let result: Vector = match self {
            Op::AppendVector if a.width() + b.width() <= 4 => a.lanes().chain(b.lanes()).collect(),
            _ if !operands.iter().all(fits) => return None,
            Op::DotProduct => Vector::scalar(Op::Multiply.fold(operands)?.lanes().sum()),
            Op::Length => Op::SquareRoot.fold(&[Op::DotProduct.fold(&[a, a])?])?,
            Op::Distance => Op::Length.fold(&[Op::Subtract.fold(operands)?])?,
            Op::Normalize => Op::Divide.fold(&[a, Op::Length.fold(operands)?])?,
            Op::CrossProduct => [(1, 2), (2, 0), (0, 1)]
                .into_iter()
                .map(|(i, j)| a.get(i) * b.get(j) - a.get(j) * b.get(i))
                .collect(),
            _ => {
                let c = operands[operands.len() - 1];
                let lane = |lane| self.fold_lane(a.number(lane), b.number(lane), c.number(lane));
                (0..width).map(|i| Some(lane(i)?.to_f64() as f32)).collect::<Option<_>>()?
            }
        };
        result.lanes().all(f32::is_finite).then_some(result)
    }

    fn fold_lane(self, a: Number, b: Number, c: Number) -> Option<Number> {
        use Arithmetic::{Add, Divide, Multiply, Remainder, Subtract};
        let (y, z) = (b.to_f64(), c.to_f64());
        Some(match self {
            Op::Add => a.apply(Add, b)?,
            Op::Subtract => a.apply(Subtract, b)?,
            Op::Multiply => a.apply(Multiply, b)?,
            Op::Divide => a.apply(Divide, b)?,
            Op::Fmod => a.apply(Remainder, b)?,
            Op::Min => a.map(|x| x.min(y)),
            Op::Max => a.map(|x| x.max(y)),
            // The node clamps its base, and how has changed between engine versions.
            Op::Power if a.to_f64() > 1e-6 => a.map(|x| x.powf(y)),
            Op::Step => a.map(|edge| f64::from(y >= edge)),
            Op::SmoothStep if a.to_f64() < y => a.map(|x| {
                let t = ((z - x) / (y - x)).clamp(0.0, 1.0);
                t * t * (3.0 - 2.0 * t)
            }),
            Op::Clamp => a.map(|x| x.max(y).min(z)),
            Op::LinearInterpolate => a.apply(Add, b.apply(Subtract, a)?.apply(Multiply, c)?)?,
            Op::Abs => a.map(f64::abs),
            Op::Ceil => a.map(f64::ceil),
            Op::Floor => a.map(f64::floor),
            Op::Frac => a.map(|x| x - x.floor()),
            Op::Round if a.to_f64().fract().abs() != 0.5 => a.map(f64::round),
            Op::Truncate => a.map(f64::trunc),
            Op::Sign => a.map(|x| if x == 0.0 { 0.0 } else { x.signum() }),
            Op::Saturate => a.map(|x| x.clamp(0.0, 1.0)),
            Op::OneMinus => a.map(|x| 1.0 - x),
            Op::SquareRoot => a.map(f64::sqrt),
            Op::Exponential => a.map(f64::exp),
            Op::Exponential2 => a.map(f64::exp2),
            Op::Logarithm => a.map(f64::ln),
            Op::Logarithm2 => a.map(f64::log2),
            Op::Logarithm10 => a.map(f64::log10),
            // These three nodes take cycles, not radians.
            Op::Sine => a.map(|x| (x * TAU).sin()),
            Op::Cosine => a.map(|x| (x * TAU).cos()),
            Op::Tangent => a.map(|x| (x * TAU).tan()),
            Op::Arcsine => a.map(f64::asin),
            Op::Arccosine => a.map(f64::acos),
            Op::Arctangent => a.map(f64::atan),
            Op::Arctangent2 if a.to_f64() != 0.0 || y != 0.0 => a.map(|x| x.atan2(y)),
            _ => return None,
        })
    }
}

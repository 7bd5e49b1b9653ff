//! The values of operators, constructors and built-in functions on constants.

mod bits;
mod builtin;
mod geometry;

pub use builtin::{builtin, evaluate_lane};
use smallvec::SmallVec;
use swizzle_core::{Arithmetic, Number, ScalarKind};

use crate::{BinaryOp, Comparison, Type};

/// The scalars of one value.
pub type Values = SmallVec<[Number; 16]>;

/// Lane `lane` of an operand, where a scalar stands for every lane.
fn lane(operand: &[Number], lane: usize) -> Number {
    operand[lane.min(operand.len() - 1)]
}

/// The sum of the products, rounded at each step as a GPU would.
fn dot(left: impl IntoIterator<Item = Number>, right: &[Number]) -> Option<Number> {
    let mut products = left.into_iter().zip(right).map(|(a, &b)| a.apply(Arithmetic::Multiply, b));
    let first = products.next()??;
    products.try_fold(first, |sum, product| sum.apply(Arithmetic::Add, product?))
}

/// Returns whether the result is defined. Where it is not, it is 0.
pub fn binary(
    op: BinaryOp,
    (left, left_type): (&[Number], Type),
    (right, right_type): (&[Number], Type),
    result: &mut Values,
) -> bool {
    let all_equal = || left.iter().zip(right).all(|(&a, &b)| Comparison::Equal.holds(a, b));
    let truth = match op {
        BinaryOp::Arithmetic(Arithmetic::Multiply) if is_product(left_type, right_type) => {
            let inner = match right_type {
                Type::Matrix { rows, .. } => rows.into(),
                _ => right.len(),
            };
            let rows = left.len() / inner;
            for column in right.chunks(inner) {
                result.extend(
                    (0..rows)
                        .filter_map(|row| dot(left[row..].iter().step_by(rows).copied(), column)),
                );
            }
            return true;
        }
        BinaryOp::Arithmetic(op) => {
            let lanes = (0..left.len().max(right.len()))
                .map(|at| lane(left, at).apply(op, lane(right, at)));
            result.extend(
                lanes.clone().map(|value| value.unwrap_or(Number::from_bits(left[0].kind(), 0))),
            );
            return lanes.flatten().count() == result.len();
        }
        BinaryOp::Compare(Comparison::Equal) => all_equal(),
        BinaryOp::Compare(Comparison::NotEqual) => !all_equal(),
        BinaryOp::Compare(comparison) => comparison.holds(left[0], right[0]),
        BinaryOp::And => left[0].to_bool() && right[0].to_bool(),
        BinaryOp::Or => left[0].to_bool() || right[0].to_bool(),
        BinaryOp::Xor => left[0].to_bool() != right[0].to_bool(),
    };
    result.push(Number::bool(truth));
    true
}

/// Whether `*` on these is the product of linear algebra.
fn is_product(left: Type, right: Type) -> bool {
    matches!(
        (left, right),
        (Type::Matrix { .. }, Type::Matrix { .. } | Type::Vector(..))
            | (Type::Vector(..), Type::Matrix { .. })
    )
}

/// A constructor of `count` scalars of `kind`. `first` is the type of the first argument.
pub fn construct(
    ty: Type,
    kind: ScalarKind,
    count: usize,
    first: Type,
    arguments: &[&[Number]],
    result: &mut Values,
) {
    let scalars = arguments.iter().flat_map(|argument| argument.iter()).map(|it| it.convert(kind));
    let Type::Matrix { columns, rows, .. } = ty else {
        return result.extend(scalars.cycle().take(count));
    };
    let entries = (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)));
    let integer = |value: bool| Number::from_integer(kind, value.into());
    match (first, arguments) {
        (Type::Scalar(_), [[only]]) => {
            result.extend(entries.map(|(column, row)| {
                if column == row { only.convert(kind) } else { integer(false) }
            }))
        }
        (Type::Matrix { columns: width, rows: height, .. }, [source]) => {
            result.extend(entries.map(|(column, row)| {
                if column < width && row < height {
                    source[usize::from(column * height + row)].convert(kind)
                } else {
                    integer(column == row)
                }
            }))
        }
        _ => result.extend(scalars.take(count)),
    }
}

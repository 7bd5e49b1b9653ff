//! The functions of whole vectors and matrices, on constants. The caller rounds the results.

use spirv::GlslStd450Op as Std;
use swizzle_core::Number;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `a * x + b * y`
fn combine(a: f64, x: &[f64], b: f64, y: &[f64]) -> Vec<f64> {
    x.iter().zip(y).map(|(x, y)| a * x + b * y).collect()
}

/// The signed determinant of `matrix` without one column and one row.
fn cofactor(matrix: &[f64], column: usize, row: usize) -> f64 {
    let size = matrix.len().isqrt();
    let kept = matrix.iter().enumerate().filter(|(at, _)| at / size != column && at % size != row);
    let minor = determinant(&kept.map(|(_, &entry)| entry).collect::<Vec<_>>());
    if (column + row).is_multiple_of(2) { minor } else { -minor }
}

fn determinant(matrix: &[f64]) -> f64 {
    match matrix {
        [only] => *only,
        _ => (0..matrix.len().isqrt()).map(|row| matrix[row] * cofactor(matrix, 0, row)).sum(),
    }
}

/// Empty for an `op` that is none of these.
pub fn evaluate(op: Std, arguments: &[&[Number]]) -> Vec<f64> {
    let arguments: Vec<Vec<f64>> =
        arguments.iter().map(|it| it.iter().map(|lane| lane.to_f64()).collect()).collect();
    let length = |x: &[f64]| dot(x, x).sqrt();
    match (op, &arguments[..]) {
        (Std::Length, [x]) => vec![length(x)],
        (Std::Distance, [a, b]) => vec![length(&combine(1.0, a, -1.0, b))],
        (Std::Normalize, [x]) => x.iter().map(|lane| lane / length(x)).collect(),
        (Std::Cross, [a, b]) => {
            [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]).into()
        }
        (Std::FaceForward, [normal, incident, reference]) => normal
            .iter()
            .map(|&lane| if dot(reference, incident) < 0.0 { lane } else { -lane })
            .collect(),
        (Std::Reflect, [incident, normal]) => {
            combine(1.0, incident, -2.0 * dot(normal, incident), normal)
        }
        (Std::Refract, [incident, normal, eta]) => {
            let (eta, cosine) = (eta[0], dot(normal, incident));
            let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
            if k < 0.0 {
                vec![0.0; incident.len()]
            } else {
                combine(eta, incident, -(eta * cosine + k.sqrt()), normal)
            }
        }
        (Std::Determinant, [matrix]) => vec![determinant(matrix)],
        (Std::MatrixInverse, [matrix]) => {
            let (size, determinant) = (matrix.len().isqrt(), determinant(matrix));
            (0..matrix.len())
                .map(|at| cofactor(matrix, at % size, at / size) / determinant)
                .collect()
        }
        _ => Vec::new(),
    }
}

//! Which operations may run at reduced precision.
//!
//! An operation has the highest precision of its operands. A literal and a `bool` have none.

use spirv::{BuiltIn, GlslStd450Op, Op};
use swizzle_core::{Arithmetic, ScalarKind};
use swizzle_glsl::builtins::Lowering;
use swizzle_glsl::{BinaryOp, ExprId, ExprKind, Module, Precision, Type, Variable};

use super::{Marks, member_qualifiers};

const FULL: Option<Precision> = Some(Precision::High);

/// Whether the qualifier lets the driver use fewer bits. Desktop OpenGL gives it no meaning.
#[inline]
pub fn is_reduced(module: &Module, precision: Option<Precision>) -> bool {
    precision.is_some_and(|precision| precision < Precision::High)
        && (module.language.is_es() || module.language.target.is_vulkan())
}

/// The precision that the source gives a variable, or GLSL ES a built-in one. The built-ins of a
/// desktop shader stay exact, since its author has asked for nothing less.
#[inline]
pub fn variable_precision(module: &Module, variable: &Variable) -> Option<Precision> {
    use BuiltIn::*;
    match variable.builtin.and_then(|builtin| builtin.spirv) {
        Some(PointCoord | SamplePosition | SampleId | SubgroupSize | SubgroupLocalInvocationId)
            if module.language.is_es() =>
        {
            Some(Precision::Medium)
        }
        _ => variable.qualifiers.precision,
    }
}

pub fn mark(module: &Module, marks: &mut [Marks]) {
    let mut precisions = Vec::with_capacity(marks.len());
    for (expr, marks) in module.expressions.ids().zip(marks) {
        let precision = precision_of(module, expr, &precisions);
        marks.is_relaxed = is_reduced(module, precision);
        precisions.push(precision);
    }
}

fn precision_of(module: &Module, expr: ExprId, earlier: &[Option<Precision>]) -> Option<Precision> {
    let of = |operand: ExprId| earlier.get(operand.index()).copied().unwrap_or(FULL);
    let highest = |operands: &[ExprId]| operands.iter().filter_map(|&operand| of(operand)).max();
    match (module[expr].kind, module[expr].ty) {
        (_, ty) if ty.scalar() == Some(ScalarKind::Bool) => None,
        // Each member has its own.
        (_, Type::Struct(_)) => FULL,
        (ExprKind::Construct(operands), Type::Image(_)) => of(module[operands][0]),
        (kind, _) => match kind {
            ExprKind::Constant { source, .. } => source.and_then(of),
            ExprKind::Variable(variable) => variable_precision(module, &module[variable]).or(FULL),
            ExprKind::Member { .. } => {
                member_qualifiers(module, expr).and_then(|it| it.precision).or(FULL)
            }
            ExprKind::Call { function, .. } => module[function].precision.or(FULL),
            ExprKind::Specialized { source: operand, .. }
            | ExprKind::Swizzle { base: operand, .. }
            | ExprKind::Index { base: operand, .. }
            | ExprKind::Unary { operand, .. }
            | ExprKind::Step { target: operand, .. }
            | ExprKind::Sequence { right: operand, .. }
            | ExprKind::Assign { op: None, target: operand, .. }
            | ExprKind::Convert(operand)
            | ExprKind::NonUniform(operand) => of(operand),
            ExprKind::Binary { op: BinaryOp::Arithmetic(op), left, right }
            | ExprKind::Assign { op: Some(op), target: left, value: right } => match op {
                Arithmetic::ShiftLeft | Arithmetic::ShiftRight => of(left),
                _ => highest(&[left, right]),
            },
            ExprKind::Construct(operands) | ExprKind::Conditional { arms: operands, .. } => {
                highest(&module[operands])
            }
            ExprKind::Builtin { overload, arguments } => {
                deciding_arguments(module[overload].signature.lowering, &module[arguments])
                    .map_or(FULL, highest)
            }
            _ => FULL,
        },
    }
}

/// The arguments that give a built-in function its precision. `None` for one that always runs in
/// full, as those do that look at bits, give sizes or work on memory.
fn deciding_arguments(lowering: Lowering, arguments: &[ExprId]) -> Option<&[ExprId]> {
    use GlslStd450Op::*;
    match lowering {
        Lowering::Ext(Frexp | Ldexp | FindILsb | FindSMsb | FindUMsb) => None,
        Lowering::Ext(function)
            if (PackSnorm4x8 as u32..=UnpackDouble2x32 as u32).contains(&(function as u32)) =>
        {
            None
        }
        Lowering::Sample { .. }
        | Lowering::Fetch
        | Lowering::Gather
        | Lowering::Ext(InterpolateAtSample | InterpolateAtOffset)
        | Lowering::Core(Op::ImageRead | Op::BitFieldSExtract | Op::BitFieldUExtract) => {
            arguments.get(..1)
        }
        Lowering::Core(Op::BitFieldInsert) => arguments.get(..2),
        Lowering::Ext(_)
        | Lowering::Dot
        | Lowering::Select
        | Lowering::MatrixCompMult
        | Lowering::Core(Op::FMod | Op::Transpose | Op::OuterProduct) => Some(arguments),
        Lowering::Core(op) if swizzle_ssa::is_derivative(op) => Some(arguments),
        _ => None,
    }
}

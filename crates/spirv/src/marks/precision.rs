//! Which floating-point operations may run at reduced precision.
//!
//! An operation has the highest precision of its operands, and a literal has none.

use spirv::{Decoration, Op};
use swizzle_core::ScalarKind;
use swizzle_glsl::builtins::Lowering;
use swizzle_glsl::{BinaryOp, Expr, ExprId, ExprKind, Module, Precision, Type};

use crate::assembler::Id;
use crate::writer::Writer;

/// Whether the qualifier lets the driver use fewer bits. Desktop OpenGL gives it no meaning.
pub fn is_reduced(module: &Module, precision: Option<Precision>) -> bool {
    precision.is_some_and(|precision| precision < Precision::High)
        && (module.language.is_es() || module.language.target.is_vulkan())
}

/// The precision of each expression; empty if no variable has a reduced one.
pub fn precisions(module: &Module) -> Vec<Option<Precision>> {
    let mut all = Vec::new();
    if module
        .variables
        .as_slice()
        .iter()
        .any(|variable| is_reduced(module, variable.qualifiers.precision))
    {
        for expr in module.expressions.as_slice() {
            all.push(precision_of(module, expr, &all));
        }
    }
    all
}

fn precision_of(module: &Module, expr: &Expr, earlier: &[Option<Precision>]) -> Option<Precision> {
    const FULL: Option<Precision> = Some(Precision::High);
    let of = |operand: ExprId| earlier.get(operand.index()).copied().unwrap_or(FULL);
    let highest = |operands: &[ExprId]| operands.iter().filter_map(|&operand| of(operand)).max();
    let is_float = |operand: &ExprId| module[*operand].ty.scalar() == Some(ScalarKind::F32);
    match expr.kind {
        ExprKind::Constant { source, .. } => source.and_then(of),
        ExprKind::Variable(variable) => module[variable].qualifiers.precision.or(FULL),
        ExprKind::Member { base, index } => match module[base].ty {
            Type::Struct(id) => module[id].members[index as usize].qualifiers.precision.or(FULL),
            _ => FULL,
        },
        ExprKind::Swizzle { base: operand, .. }
        | ExprKind::Index { base: operand, .. }
        | ExprKind::Unary { operand, .. }
        | ExprKind::Convert(operand) => of(operand),
        ExprKind::Binary { op: BinaryOp::Arithmetic(_), left, right } => highest(&[left, right]),
        ExprKind::Construct(operands) | ExprKind::Conditional { arms: operands, .. } => {
            highest(&module[operands])
        }
        ExprKind::Builtin { overload, arguments } => match module[overload].signature.lowering {
            Lowering::Sample { .. } | Lowering::Fetch | Lowering::Gather => {
                of(module[arguments][0])
            }
            Lowering::Ext(_) | Lowering::Dot | Lowering::Core(Op::FMod)
                if module[arguments].iter().all(is_float) =>
            {
                highest(&module[arguments])
            }
            _ => FULL,
        },
        _ => FULL,
    }
}

impl Writer<'_> {
    /// Decorates `value`, which `expr` has just given, if the last instruction computed it and may be relaxed.
    #[inline(always)]
    pub fn relax(&mut self, expr: ExprId, value: Id) {
        if let Some(&precision) = self.body.precisions.get(expr.index())
            && is_reduced(self.module, precision)
            && self.module[expr].ty.scalar() == Some(ScalarKind::F32)
            && std::mem::take(&mut self.body.last_result) == value
        {
            self.out.decorate(value, Decoration::RelaxedPrecision, &[]);
        }
    }
}

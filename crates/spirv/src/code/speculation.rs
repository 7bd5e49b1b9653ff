//! Which operands of `&&`, `||` and `?:` may be evaluated whether or not they are needed.

use swizzle_core::Arithmetic;
use swizzle_glsl::{
    ArraySize, BinaryOp, ExprId, ExprKind, Holds, LayoutKey, Module, Stages, Storage, VariableId,
};

/// An operand with more nodes than this is worth a branch.
const CHEAP_NODES: u32 = 8;

/// Whether evaluating `expr` when it is not needed is harmless, and costs less than a branch.
pub fn is_cheap(module: &Module, expr: ExprId) -> bool {
    nodes_left(module, expr, CHEAP_NODES).is_some()
}

fn nodes_left(module: &Module, expr: ExprId, budget: u32) -> Option<u32> {
    let budget = budget.checked_sub(1)?;
    match module[expr].kind {
        ExprKind::Constant { .. } | ExprKind::Specialized { .. } => Some(budget),
        ExprKind::Variable(variable) => is_always_readable(module, variable).then_some(budget),
        ExprKind::Member { base: operand, .. }
        | ExprKind::Swizzle { base: operand, .. }
        | ExprKind::Unary { operand, .. }
        | ExprKind::Convert(operand) => nodes_left(module, operand, budget),
        ExprKind::Index { base, index } if is_always_in_bounds(module, base, index) => {
            nodes_left(module, base, budget)
        }
        ExprKind::Binary {
            op: BinaryOp::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder),
            ..
        } => None,
        ExprKind::Binary { left, right, .. } => {
            nodes_left(module, right, nodes_left(module, left, budget)?)
        }
        _ => None,
    }
}

/// A descriptor may be unbound, and its buffer too short. Memory that invocations share may be
/// racing, and a patch may have fewer vertices than its array.
fn is_always_readable(module: &Module, id: VariableId) -> bool {
    let variable = &module[id];
    match variable.storage {
        _ if module.types.holds(variable.ty).contains(Holds::OPAQUE) => false,
        Storage::Local | Storage::Private | Storage::Const | Storage::Parameter(_) => true,
        Storage::Input => !module.is_per_vertex(id),
        Storage::Output => !module.language.is_stage(Stages::TESS_CONTROL | Stages::MESH),
        Storage::Uniform => {
            module.types.block(variable.ty).is_none()
                || variable.qualifiers.layout.has(LayoutKey::PushConstant)
        }
        _ => false,
    }
}

/// The checker has held a constant index against the size, unless specialization can change that.
fn is_always_in_bounds(module: &Module, base: ExprId, index: ExprId) -> bool {
    let array = module.types.as_array(module[base].ty);
    module.value_of(index).is_some()
        && array.is_none_or(|array| matches!(array.size, ArraySize::Fixed(_)))
}

//! `precise` flows backwards, from what has the qualifier to the arithmetic that computes it.
//!
//! As GLSL says, it reaches neither conditions nor the body of a function that is called.

use swizzle_glsl::{Direction, ExprId, ExprKind, Flags, Module, Storage, Type};

use super::flow::{Extent, Flow, Node};
use super::reachable::{Object, Reachable};
use super::{Marks, declared_flags};

pub fn mark(module: &Module, code: &Reachable, marks: &mut [Marks]) {
    let mut flow = Flow::new(module, code);
    for &expr in &code.expressions {
        connect_operands(module, code, expr, &mut flow);
        mark_what_is_declared(module, code, expr, &mut flow);
    }
    for &(expr, object) in &code.uses {
        flow.connect(Node::Expression(expr), Node::AllOf(object));
    }
    for store in &code.stores {
        flow.connect(Node::SomeOf(store.target), Node::Expression(store.source));
        // A variable that is initialized and never named has no expression to be marked by.
        if let Object::Variable(variable) = code.objects[store.target]
            && module[variable].qualifiers.flags.contains(Flags::PRECISE)
        {
            flow.mark(Node::AllOf(store.target), Extent::Always);
        }
    }
    for &(function, value) in &code.returns {
        if module[function].flags.contains(Flags::PRECISE) {
            flow.mark(Node::Expression(value), Extent::Always);
        }
    }
    flow.spread();
    for &expr in &code.expressions {
        marks[expr.index()].is_precise = flow.is_marked(Node::Expression(expr));
    }
}

/// Leads from `expr` to the operands whose values become a part of its own.
fn connect_operands(module: &Module, code: &Reachable, expr: ExprId, flow: &mut Flow) {
    let mut connect = |operand| flow.connect(Node::Expression(expr), Node::Expression(operand));
    match module[expr].kind {
        _ if code.object_of(expr).is_some() => {}
        ExprKind::Index { base: operand, .. }
        | ExprKind::Sequence { right: operand, .. }
        | ExprKind::Assign { op: None, value: operand, .. } => connect(operand),
        ExprKind::Conditional { arms, .. } => module[arms].iter().copied().for_each(connect),
        _ => module.operands(expr).for_each(connect),
    }
}

/// Marks the `precise` variable or member that `expr` names, and the arguments that it gives to
/// `precise` parameters and members.
fn mark_what_is_declared(module: &Module, code: &Reachable, expr: ExprId, flow: &mut Flow) {
    if let Some(object) = code.object_of(expr)
        && declared_flags(module, expr).contains(Flags::PRECISE)
    {
        flow.mark(Node::AllOf(object), Extent::Always);
    }
    match (module[expr].kind, module[expr].ty) {
        (ExprKind::Call { function, arguments }, _) => {
            for (&parameter, &argument) in
                module[function].parameters.iter().zip(&module[arguments])
            {
                if module[parameter].qualifiers.flags.contains(Flags::PRECISE)
                    && module[parameter].storage != Storage::Parameter(Direction::Out)
                {
                    flow.mark(Node::Expression(argument), Extent::Always);
                }
            }
        }
        (ExprKind::Construct(arguments), Type::Struct(structure)) => {
            for (member, &argument) in module[structure].members.iter().zip(&module[arguments]) {
                if member.qualifiers.flags.contains(Flags::PRECISE) {
                    flow.mark(Node::Expression(argument), Extent::Always);
                }
            }
        }
        _ => {}
    }
}

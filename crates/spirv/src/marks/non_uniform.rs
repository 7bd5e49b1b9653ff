//! `nonuniformEXT` flows forwards: through operators, variables, members, arguments and results.

use spirv::{GroupOperation, Op};
use swizzle_core::ScalarKind;
use swizzle_glsl::builtins::Lowering;
use swizzle_glsl::{
    Direction, ExprId, ExprKind, Flags, FunctionId, Holds, Module, Storage, VariableId,
};

use super::flow::{Edge, Extent, Flow, Node};
use super::reachable::{Object, Reachable};
use super::{ModuleMarks, declared_flags};

pub fn mark(module: &Module, code: &Reachable, marks: &mut ModuleMarks) {
    let mut builder = Builder { module, code, flow: Flow::new(module, code) };
    for &expr in &code.expressions {
        builder.expression(expr);
    }
    builder.stores();
    let mut flow = builder.flow;
    for &(expr, object) in &code.uses {
        flow.connect(Node::SomeOf(object), Node::Expression(expr));
    }
    for &(function, value) in &code.returns {
        flow.connect(Node::Expression(value), Node::Result(function));
    }
    flow.spread();
    for &expr in &code.expressions {
        marks.by_expression[expr.index()].is_non_uniform = flow.is_marked(Node::Expression(expr));
    }
    for (id, &object) in code.objects.iter() {
        if let Object::Variable(variable) = object
            && matches!(module[variable].storage, Storage::Parameter(_))
            && flow.is_marked(Node::SomeOf(id))
        {
            marks.non_uniform_parameters.insert(variable);
        }
    }
}

struct Builder<'a> {
    module: &'a Module,
    code: &'a Reachable,
    flow: Flow,
}

impl Builder<'_> {
    fn expression(&mut self, expr: ExprId) {
        let (module, node) = (self.module, Node::Expression(expr));
        match module[expr].kind {
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::Member { .. } if declared_flags(module, expr).contains(Flags::NONUNIFORM) => {
                self.flow.mark(node, Extent::Always)
            }
            ExprKind::NonUniform(operand) => {
                self.flow.mark(node, Extent::Always);
                self.choice_of_resource(operand);
            }
            ExprKind::Builtin { overload, .. }
                if gives_all_one_value(module[overload].signature.lowering) => {}
            ExprKind::Sequence { right: operand, .. }
            | ExprKind::Assign { op: None, value: operand, .. } => {
                self.flow.connect(Node::Expression(operand), node)
            }
            kind => {
                for operand in module.operands(expr) {
                    self.flow.connect(Node::Expression(operand), node);
                }
                if let ExprKind::Call { function, arguments } = kind {
                    self.call(node, function, &module[arguments]);
                }
            }
        }
    }

    fn variable(&mut self, id: VariableId) {
        let variable = &self.module[id];
        if variable.qualifiers.flags.contains(Flags::NONUNIFORM)
            && let Some(object) = self.code.object_of_variable(id)
        {
            let extent = match variable.storage {
                Storage::Parameter(Direction::In) => Extent::InSomeCalls,
                _ => Extent::Always,
            };
            self.flow.mark(Node::AllOf(object), extent);
        }
    }

    fn call(&mut self, call: Node, id: FunctionId, arguments: &[ExprId]) {
        let function = &self.module[id];
        self.flow.connect_by(Edge::OutOfCallee, Node::Result(id), call);
        if function.flags.contains(Flags::NONUNIFORM) {
            self.flow.mark(call, Extent::Always);
        }
        for (&parameter, &argument) in function.parameters.iter().zip(arguments) {
            let Some(inner) = self.code.object_of_variable(parameter) else { continue };
            let storage = self.module[parameter].storage;
            if storage != Storage::Parameter(Direction::Out) {
                let argument = Node::Expression(argument);
                self.flow.connect_by(Edge::IntoCallee, argument, Node::AllOf(inner));
            }
            if storage != Storage::Parameter(Direction::In)
                && let Some(outer) = self.code.object_of(argument)
            {
                self.flow.connect_by(Edge::OutOfCallee, Node::SomeOf(inner), Node::AllOf(outer));
            }
        }
    }

    /// `nonuniformEXT` around a resource speaks of the indices, or the argument, that chose it.
    fn choice_of_resource(&mut self, resource: ExprId) {
        let (module, types) = (self.module, &self.module.types);
        let mut open = vec![resource];
        while let Some(expr) = open.pop() {
            let ty = module[expr].ty;
            if !types.holds(ty).contains(Holds::OPAQUE) && types.block(ty).is_none() {
                continue;
            }
            match module[expr].kind {
                ExprKind::Construct(parts) => open.extend(&module[parts]),
                ExprKind::Member { base, .. } => open.push(base),
                ExprKind::Index { base, index } => {
                    self.flow.mark(Node::Expression(index), Extent::Always);
                    open.push(base);
                }
                ExprKind::Variable(variable)
                    if matches!(module[variable].storage, Storage::Parameter(_)) =>
                {
                    if let Some(object) = self.code.object_of(expr) {
                        self.flow.mark(Node::AllOf(object), Extent::InSomeCalls);
                    }
                }
                _ => {}
            }
        }
    }

    /// Only an invocation's own variables pass the mark on. What it stores in a buffer is there for all.
    fn stores(&mut self) {
        let mut edges = Vec::with_capacity(self.code.objects.len());
        for &object in self.code.objects.as_slice() {
            edges.push(match object {
                Object::Variable(variable) => match self.module[variable].storage {
                    Storage::Local | Storage::Parameter(_) => Some(Edge::WithinFunction),
                    Storage::Private => Some(Edge::IntoGlobal),
                    _ => None,
                },
                Object::Referenced(_) => None,
                Object::Member(whole, _) => edges[whole.index()],
            });
        }
        for store in &self.code.stores {
            if let Some(edge) = edges[store.target.index()] {
                let source = Node::Expression(store.source);
                self.flow.connect_by(edge, source, Node::AllOf(store.target));
            }
        }
    }
}

/// Shaders call these to make an index uniform again.
fn gives_all_one_value(lowering: Lowering) -> bool {
    match lowering {
        Lowering::Group(_, Some(operation)) => operation == GroupOperation::Reduce,
        Lowering::Group(ops, None) => matches!(
            ops.for_kind(ScalarKind::U32),
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformBroadcastFirst
        ),
        _ => false,
    }
}

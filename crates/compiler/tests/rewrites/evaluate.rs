//! Runs a generated program for one vertex, to see what each input is fed and which colour results.
//!
//! It knows only the few kinds of statement and expression that the generator writes.

use std::collections::HashMap;

use swizzle_compiler::{Analysis, Module};
use swizzle_core::Arithmetic;
use swizzle_glsl::link::matching_output;
use swizzle_glsl::{BinaryOp, ExprId, ExprKind, FunctionId, StmtKind, Storage, Type, VariableId};

use crate::generator::Buffers;

type Lanes = Vec<f64>;

struct Invocation<'a> {
    module: &'a Module,
    buffers: &'a Buffers,
    defines: &'a [&'a str],
    variables: HashMap<VariableId, Lanes>,
}

/// The output of the last stage. It depends on every lane of every input and member that is read.
pub fn colour(analysis: &Analysis, buffers: &Buffers, defines: &[&str]) -> Lanes {
    let mut previous: Option<Invocation> = None;
    for shader in &analysis.shaders {
        let module = &shader.module;
        let mut invocation = Invocation { module, buffers, defines, variables: HashMap::new() };
        for input in module.declared(Storage::Input) {
            let lanes = match &previous {
                Some(producer) => {
                    let output = matching_output(producer.module, module, input);
                    output.map_or(Vec::new(), |it| producer.variables[&it].clone())
                }
                None => vec![0.3, 0.7, 0.0, 1.0],
            };
            invocation.variables.insert(input, lanes);
        }
        for global in &module.globals {
            invocation.initialize(global.variable);
        }
        invocation.call(module.main.unwrap());
        previous = Some(invocation);
    }
    let last = previous.unwrap();
    last.variables[&last.module.declared(Storage::Output).next().unwrap()].clone()
}

fn lane_by_lane(op: Arithmetic, left: &[f64], right: &[f64]) -> Lanes {
    let pairs = left.iter().cycle().zip(right.iter().cycle()).take(left.len().max(right.len()));
    match op {
        Arithmetic::Add => pairs.map(|(left, right)| left + right).collect(),
        Arithmetic::Multiply => pairs.map(|(left, right)| left * right).collect(),
        other => panic!("the generator writes no {other:?}"),
    }
}

impl Invocation<'_> {
    fn initialize(&mut self, variable: VariableId) {
        if let Some(initializer) = self.module[variable].initializer {
            let lanes = self.value(initializer);
            self.variables.insert(variable, lanes);
        }
    }

    fn call(&mut self, function: FunctionId) -> Lanes {
        let module = self.module;
        let StmtKind::Block(statements) = module[module[function].body.unwrap()].kind else {
            panic!("a body is a block");
        };
        for &statement in &module[statements] {
            match module[statement].kind {
                StmtKind::Declare(variable) => self.initialize(variable),
                StmtKind::Expr(expression) => _ = self.value(expression),
                StmtKind::Return(Some(result)) => return self.value(result),
                other => panic!("the generator writes no {other:?}"),
            }
        }
        Vec::new()
    }

    fn store(&mut self, target: ExprId, lanes: Lanes) {
        match self.module[target].kind {
            ExprKind::Variable(variable) => _ = self.variables.insert(variable, lanes),
            ExprKind::Swizzle { base, selector } => {
                let mut whole = self.value(base);
                whole.resize(self.module[base].ty.width().unwrap().into(), f64::NAN);
                for (lane, value) in selector.swizzle.lanes().zip(lanes) {
                    whole[usize::from(lane)] = value;
                }
                self.store(base, whole);
            }
            // `gl_Position`, which no later stage of ours computes with.
            ExprKind::Member { .. } => {}
            other => panic!("the generator assigns to no {other:?}"),
        }
    }

    fn value(&mut self, expression: ExprId) -> Lanes {
        let module = self.module;
        if let Some(numbers) = module.value_of(expression) {
            return numbers.iter().map(|number| number.to_f64()).collect();
        }
        match module[expression].kind {
            ExprKind::Variable(id) => self.variables.get(&id).cloned().unwrap_or_default(),
            ExprKind::Member { base, index } if let Type::Struct(block) = module[base].ty => {
                let member = &module[block].members[index as usize];
                match member.builtin {
                    Some(_) => Vec::new(),
                    None => self.buffers.lanes(&module[member.name], self.defines).unwrap(),
                }
            }
            ExprKind::Swizzle { base, selector } => {
                let whole = self.value(base);
                selector.swizzle.lanes().map(|lane| whole[usize::from(lane)]).collect()
            }
            // All the corners of a triangle are the one vertex.
            ExprKind::Index { base, .. } => self.value(base),
            ExprKind::Binary { op: BinaryOp::Arithmetic(op), left, right } => {
                lane_by_lane(op, &self.value(left), &self.value(right))
            }
            ExprKind::Assign { op, target, value } => {
                let mut lanes = self.value(value);
                if let Some(op) = op {
                    lanes = lane_by_lane(op, &self.value(target), &lanes);
                }
                self.store(target, lanes.clone());
                lanes
            }
            ExprKind::Construct(arguments) => {
                let lanes: Lanes =
                    module[arguments].iter().flat_map(|&it| self.value(it)).collect();
                lanes
                    .into_iter()
                    .cycle()
                    .take(module[expression].ty.width().unwrap().into())
                    .collect()
            }
            ExprKind::Call { function, arguments } => {
                for (&parameter, &argument) in
                    module[function].parameters.iter().zip(&module[arguments])
                {
                    let lanes = self.value(argument);
                    self.variables.insert(parameter, lanes);
                }
                self.call(function)
            }
            // `sin`, which would only blur a difference, or `EmitVertex`.
            ExprKind::Builtin { arguments, .. } => {
                module[arguments].iter().flat_map(|&it| self.value(it)).collect()
            }
            other => panic!("the generator writes no {other:?}"),
        }
    }
}

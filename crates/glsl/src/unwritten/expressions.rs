//! What expressions read and write. They are walked with a stack, since chains have any length.

use super::scalars::Part;
use super::{Read, Walk};
use crate::builtins::Role;
use crate::{
    BinaryOp, Direction, ExprId, ExprKind, Flags, ImageClass, Module, OverloadId, Storage, Type,
    UnaryOp,
};

/// What becomes of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// It reaches an operator, a built-in function, an output or memory.
    Computation,
    /// It goes where a part of it may never be looked at.
    Copy,
    /// It is dropped, or only its place is wanted.
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) enum Task {
    Evaluate(ExprId, Use),
    Read(ExprId, Use),
    Write(ExprId),
    SetDead(bool),
}

impl Walk<'_> {
    #[inline]
    pub(super) fn expression(&mut self, expr: ExprId, usage: Use) {
        if self.incomplete_count > 0 {
            self.tasks.push(Task::Evaluate(expr, usage));
            self.run_tasks();
        }
    }

    fn run_tasks(&mut self) {
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Evaluate(expr, usage) => self.evaluate(expr, usage),
                Task::Read(place, usage) => self.access(place, Some(usage)),
                Task::Write(place) => self.access(place, None),
                Task::SetDead(is_dead) => self.is_dead = is_dead,
            }
        }
    }

    /// What is scheduled last runs first.
    #[inline]
    fn schedule(&mut self, expr: ExprId, usage: Use) {
        match self.module[expr].kind {
            ExprKind::Constant { .. } => {}
            ExprKind::Variable(id) if self.states[id.index()].unwritten == 0 => {}
            _ => self.tasks.push(Task::Evaluate(expr, usage)),
        }
    }

    fn schedule_unless(&mut self, is_skipped: bool, expr: ExprId, usage: Use) {
        self.tasks.push(Task::SetDead(self.is_dead));
        self.schedule(expr, usage);
        self.tasks.push(Task::SetDead(self.is_dead || is_skipped));
    }

    fn evaluate(&mut self, expr: ExprId, usage: Use) {
        use ExprKind::*;
        let module = self.module;
        match module[expr].kind {
            Constant { .. } | Specialized { .. } | String(_) | Null => {}
            Error => (self.has_unseen_local_writes, self.has_unseen_global_writes) = (true, true),
            Function(function) => self.reach(function),
            Variable(_) | Member { .. } | Swizzle { .. } | Index { .. } => self.place(expr, usage),
            Length(array) => self.schedule(array, Use::Nothing),
            Convert(operand) | NonUniform(operand) => self.schedule(operand, usage),
            // `++` and `+=` make nothing defined out of what is undefined, so they are only reads.
            Dereference(operand) | Unary { operand, .. } | Step { target: operand, .. } => {
                self.schedule(operand, Use::Computation)
            }
            Binary { op: op @ (BinaryOp::And | BinaryOp::Or), .. } => {
                let is_decided = constant_truth(module, expr).is_some();
                for operand in operands_from_the_right(module, expr, op) {
                    self.schedule_unless(is_decided, operand, Use::Computation);
                }
            }
            Binary { left, right, .. } | Assign { op: Some(_), target: left, value: right } => {
                self.schedule(right, Use::Computation);
                self.schedule(left, Use::Computation);
            }
            Assign { op: None, target, value } => {
                let is_own = module.root_variable(target).is_some_and(|it| {
                    use Storage::*;
                    matches!(module[it].storage, Local | Private | Parameter(_))
                });
                self.tasks.push(Task::Write(target));
                self.schedule(value, if is_own { Use::Copy } else { Use::Computation });
                self.schedule(target, Use::Nothing);
            }
            Conditional { condition, arms } => {
                let truth = constant_truth(module, condition);
                self.schedule_unless(truth == Some(true), module[arms][1], usage);
                self.schedule_unless(truth == Some(false), module[arms][0], usage);
                self.schedule(condition, Use::Computation);
            }
            Sequence { left, right } => {
                self.schedule(right, usage);
                self.schedule(left, Use::Nothing);
            }
            Construct(arguments) => self.constructor(module[expr].ty, &module[arguments], usage),
            Call { function, arguments } => {
                self.reach(function);
                self.arguments(&module[arguments], |position| {
                    let parameter = &module[module[function].parameters[position]];
                    let is_input = parameter.storage == Storage::Parameter(Direction::In)
                        && !parameter.qualifiers.flags.contains(Flags::BY_REFERENCE);
                    if is_input { Use::Copy } else { Use::Nothing }
                });
            }
            Builtin { overload, arguments } => {
                let arguments = &module[arguments];
                self.arguments(arguments, |it| use_by_builtin(module, overload, arguments, it));
            }
            SubroutineCall { uniform, arguments } => {
                self.has_unseen_global_writes = true;
                self.arguments(&module[arguments], |_| Use::Nothing);
                self.schedule(uniform, Use::Computation);
            }
        }
    }

    /// An argument of which the callee uses [`Use::Nothing`] is one that it may write.
    fn arguments(&mut self, arguments: &[ExprId], use_at: impl Fn(usize) -> Use) {
        let written = (0..arguments.len()).filter(|&it| use_at(it) == Use::Nothing);
        self.tasks.extend(written.map(|it| Task::Write(arguments[it])));
        (0..arguments.len()).rev().for_each(|it| self.schedule(arguments[it], use_at(it)));
    }

    fn constructor(&mut self, ty: Type, arguments: &[ExprId], usage: Use) {
        let module = self.module;
        let Some((&last, others)) = arguments.split_last() else { return };
        // `vec3(v4)` drops a lane, and `mat4x2(m2x4)` drops rows.
        let given: u64 =
            arguments.iter().map(|&it| u64::from(module.types.components(module[it].ty))).sum();
        let may_drop = given > module.types.components(ty).into()
            || matches!(module[last].ty, Type::Matrix { .. });
        self.schedule(last, if may_drop { Use::Copy } else { usage });
        others.iter().rev().for_each(|&it| self.schedule(it, usage));
    }

    /// A variable, or a member, element or swizzle of anything.
    fn place(&mut self, place: ExprId, usage: Use) {
        let (module, mut expr) = (self.module, place);
        let after_indices = self.tasks.len();
        while let Some(whole) = module[expr].kind.whole() {
            if let ExprKind::Index { index, .. } = module[expr].kind {
                self.schedule(index, Use::Computation);
            }
            expr = whole;
        }
        match module[expr].kind {
            ExprKind::Variable(id) => {
                if usage != Use::Nothing && self.states[id.index()].unwritten != 0 {
                    self.tasks.insert(after_indices, Task::Read(place, usage));
                }
            }
            _ => self.schedule(expr, Use::Copy),
        }
    }

    /// Reads `place` for `usage`, or without one writes it.
    fn access(&mut self, place: ExprId, usage: Option<Use>) {
        let module = self.module;
        let Some(variable) = module.root_variable(place) else { return };
        let state = &mut self.states[variable.index()];
        if state.unwritten == 0 {
            return;
        }
        let Part { scalars, is_exact, letters } = Part::of(module, place);
        let letters = letters.unwrap_or(state.letters);
        state.letters = letters;
        if usage.is_none() {
            self.write(variable, scalars);
        } else if scalars & state.unwritten != 0 && !self.is_dead {
            let needs_every_scalar = is_exact && usage == Some(Use::Computation);
            self.read(Read {
                variable,
                span: module[place].span,
                scalars,
                needs_every_scalar,
                letters,
            });
        }
    }
}

fn use_by_builtin(module: &Module, id: OverloadId, arguments: &[ExprId], position: usize) -> Use {
    let overload = &module[id];
    match (overload.parameters.get(position).map(|it| it.role), module[arguments[0]].ty) {
        (Some(Role::Out | Role::Memory | Role::Destination), _) => Use::Nothing,
        // Some of these coordinates have a lane that is ignored.
        (_, Type::Image(image))
            if image.class == ImageClass::Shadow || overload.function.name.contains("Proj") =>
        {
            Use::Copy
        }
        _ => Use::Computation,
    }
}

/// The value of a condition that its constants decide, as in `false && x`.
pub(super) fn constant_truth(module: &Module, condition: ExprId) -> Option<bool> {
    match module[condition].kind {
        ExprKind::Constant { value, .. } => Some(module.numbers[value].to_bool()),
        ExprKind::Unary { op: UnaryOp::Not, operand } => Some(!constant_truth(module, operand)?),
        ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), .. } => {
            operands_from_the_right(module, condition, op)
                .filter_map(|it| constant_truth(module, it))
                .find(|&truth| truth == (op == BinaryOp::Or))
        }
        _ => None,
    }
}

/// `c`, `b` and `a` for `a op b op c`.
fn operands_from_the_right(
    module: &Module,
    chain: ExprId,
    op: BinaryOp,
) -> impl Iterator<Item = ExprId> {
    let mut rest = Some(chain);
    std::iter::from_fn(move || match module[rest?].kind {
        ExprKind::Binary { op: own, left, right } if own == op => {
            rest = Some(left);
            Some(right)
        }
        _ => rest.take(),
    })
}

//! The paths through statements.

use super::expressions::{Use, constant_truth};
use super::{Scalars, Walk};
use crate::{ExprId, Jump, LoopKind, StmtId, StmtKind, StmtList, VariableId};

/// One arm of an `if`, or the cases of a `switch` that fall into each other.
#[derive(Clone, Copy)]
struct Arm {
    first_write: usize,
    jumps_before: usize,
    starts_dead: bool,
}

impl Walk<'_> {
    pub(super) fn statement(&mut self, id: StmtId) {
        let module = self.module;
        match module[id].kind {
            StmtKind::Block(list) => module[list].iter().for_each(|&it| self.statement(it)),
            StmtKind::Declare(variable) => self.declare(variable),
            StmtKind::Expr(expr) => self.expression(expr, Use::Nothing),
            StmtKind::If { .. } => self.if_chain(id),
            StmtKind::Loop { kind, condition, step, body, .. } => {
                self.loop_statement(kind, condition, step, body)
            }
            StmtKind::Switch { selector, body, .. } => self.switch(selector, body),
            StmtKind::Label(_) | StmtKind::Jump(Jump::Demote) => {}
            StmtKind::Return(value) => {
                value.into_iter().for_each(|it| self.expression(it, Use::Copy));
                self.is_dead = true;
            }
            StmtKind::Jump(jump) => {
                self.jump_count += usize::from(matches!(jump, Jump::Break | Jump::Continue));
                self.is_dead = true;
            }
        }
    }

    fn if_chain(&mut self, first: StmtId) {
        let module = self.module;
        let (mut next, mut arm_writes, mut are_arms_dead) = (Some(first), Vec::new(), true);
        while let Some(StmtKind::If { condition, then, otherwise, .. }) =
            next.map(|it| module[it].kind)
        {
            self.expression(condition, Use::Computation);
            let (was_dead, truth) = (self.is_dead, constant_truth(module, condition));
            self.is_dead |= truth == Some(false);
            let arm = self.start_arm();
            self.statement(then);
            are_arms_dead &= self.is_dead;
            self.end_arm(arm, &mut arm_writes);
            self.is_dead = was_dead || truth == Some(true);
            next = otherwise;
        }
        if let Some(last) = next {
            let arm = self.start_arm();
            self.statement(last);
            self.end_arm(arm, &mut arm_writes);
        }
        self.is_dead &= are_arms_dead;
        arm_writes.into_iter().for_each(|(variable, scalars)| self.write(variable, scalars));
    }

    fn switch(&mut self, selector: ExprId, body: StmtList) {
        let (module, was_dead, jumps_before) = (self.module, self.is_dead, self.jump_count);
        self.expression(selector, Use::Computation);
        let (mut arm, mut arm_writes) = (self.start_arm(), Vec::new());
        self.is_dead = true;
        for &id in &module[body] {
            if let StmtKind::Label(label) = module[id].kind
                && self.is_dead
            {
                self.end_arm(arm, &mut arm_writes);
                let label = label.and_then(|it| module.value_of(it));
                self.is_dead =
                    was_dead || module.value_of(selector).is_some_and(|it| Some(it) != label);
                arm = self.start_arm();
            }
            self.statement(id);
        }
        self.end_arm(arm, &mut arm_writes);
        let always_leaves = self.is_dead
            && self.jump_count == jumps_before
            && module[body].iter().any(|&it| module[it].kind == StmtKind::Label(None));
        self.is_dead = was_dead || always_leaves;
        arm_writes.into_iter().for_each(|(variable, scalars)| self.write(variable, scalars));
    }

    fn start_arm(&self) -> Arm {
        let first_write = self.journal.len();
        Arm { first_write, jumps_before: self.jump_count, starts_dead: self.is_dead }
    }

    /// Undoes the arm's writes, which the other arms don't see. Unless it leaves the function,
    /// they go to `arm_writes`, for the place where the arms meet.
    fn end_arm(&mut self, arm: Arm, arm_writes: &mut Vec<(VariableId, Scalars)>) {
        let leaves_function =
            self.is_dead && !arm.starts_dead && self.jump_count == arm.jumps_before;
        while self.journal.len() > arm.first_write
            && let Some((variable, scalars)) = self.journal.pop()
        {
            self.set_unwritten(variable, self.states[variable.index()].unwritten | scalars);
            if !leaves_function {
                arm_writes.push((variable, scalars));
            }
        }
    }

    fn loop_statement(
        &mut self,
        kind: LoopKind,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    ) {
        let (was_dead, jumps_before) = (self.is_dead, self.jump_count);
        let truth = condition.map_or(Some(true), |it| constant_truth(self.module, it));
        let (before_body, after_body) =
            if kind == LoopKind::DoWhile { (None, condition) } else { (condition, step) };
        let is_body_dead = was_dead || (before_body.is_some() && truth == Some(false));
        self.waiting_reads.push(Vec::new());
        before_body.into_iter().for_each(|it| self.expression(it, Use::Computation));
        self.is_dead = is_body_dead;
        self.statement(body);
        self.is_dead = is_body_dead;
        after_body.into_iter().for_each(|it| self.expression(it, Use::Computation));
        self.is_dead = was_dead || (truth == Some(true) && self.jump_count == jumps_before);
        self.judge_waiting_reads(self.waiting_reads.len() - 1);
        self.waiting_reads.pop();
    }
}

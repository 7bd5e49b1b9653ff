//! Statements.

use smallvec::SmallVec;
use spirv::{Capability, Op};
use swizzle_core::ScalarKind;
use swizzle_glsl::{
    ExprId, Hint, Jump, LoopKind, StmtId, StmtKind, Storage, Type, Usage, VariableId,
};

use super::Place;
use super::control::Arm;
use crate::declare::literal;
use crate::writer::Writer;
use swizzle_ssa::Id;

impl Writer<'_> {
    /// Writes nothing for a statement that follows a jump.
    pub fn statement(&mut self, id: StmtId) {
        let statement = self.module[id];
        if self.body.block.is_none() {
            return;
        }
        if !matches!(statement.kind, StmtKind::Block(_)) {
            self.locate(statement.span);
        }
        match statement.kind {
            StmtKind::Block(list) => {
                self.enter_block(&self.module[list], statement.span);
                self.module[list].iter().for_each(|&inner| self.statement(inner));
                self.leave_location();
            }
            StmtKind::Declare(variable) => self.declare_local(variable),
            StmtKind::Expr(expr) => _ = self.place(expr),
            StmtKind::If { .. } => self.if_chain(id),
            StmtKind::Loop { kind, condition, step, body, hint } => {
                let (before, after) =
                    if kind == LoopKind::DoWhile { (None, condition) } else { (condition, None) };
                self.repetition(
                    (hint, self.module.loop_controls.get(&body).map_or(&[], Vec::as_slice)),
                    |writer| writer.clause(before),
                    |writer| writer.statement(body),
                    |writer| {
                        writer.clause(step);
                        writer.clause(after)
                    },
                );
            }
            StmtKind::Switch { selector, body, hint } => {
                self.enter_block(&self.module[body], statement.span);
                self.switch(selector, &self.module[body], hint);
                self.leave_location();
            }
            StmtKind::Label(_) => {}
            StmtKind::Return(value) => {
                match value.map(|value| (self.value(value), self.module[value].ty)) {
                    None | Some((_, Type::Void)) => self.return_nothing(),
                    Some((value, _)) => self.end_block(Op::ReturnValue, &[value]),
                }
            }
            StmtKind::Jump(jump) => self.jump(jump),
        }
    }

    /// The condition or the step of a loop.
    fn clause(&mut self, expr: Option<ExprId>) -> Option<Id> {
        self.locate(self.module[expr?].span);
        Some(self.value(expr?))
    }

    fn jump(&mut self, jump: Jump) {
        match jump {
            Jump::Break => self.end_block(Op::Branch, &[self.body.exits.leave]),
            Jump::Continue => self.end_block(Op::Branch, &[self.body.exits.repeat]),
            Jump::Discard if self.version >= 6 && self.options.discard_demotes => {
                self.jump(Jump::Demote)
            }
            Jump::TerminateInvocation => {
                self.require_extension("SPV_KHR_terminate_invocation", 6);
                self.end_block(Op::TerminateInvocation, &[]);
            }
            Jump::Discard => self
                .end_block(if self.version >= 6 { Op::TerminateInvocation } else { Op::Kill }, &[]),
            Jump::IgnoreIntersection => self.end_block(Op::IgnoreIntersectionKHR, &[]),
            Jump::TerminateRay => self.end_block(Op::TerminateRayKHR, &[]),
            Jump::Demote => {
                self.require(Capability::DemoteToHelperInvocation);
                self.effect(Op::DemoteToHelperInvocation, &[]);
            }
        }
    }

    fn declare_local(&mut self, id: VariableId) {
        self.declare_for_debugger(id);
        let variable = &self.module[id];
        if let (Some(initializer), false) =
            (variable.initializer, variable.storage == Storage::Const)
        {
            let value = self.value(initializer);
            self.initialize(id, value);
        }
    }

    /// Gives a local or a parameter its first value. One that never gets another needs no variable,
    /// unless a debugger wants one or it may be indexed at run time.
    pub fn initialize(&mut self, id: VariableId, value: Id) {
        let variable = &self.module[id];
        if variable.ty.scalar().is_some()
            && !variable.usage.contains(Usage::WRITTEN)
            && !self.is_for_debugger()
            && variable.qualifiers.layout.items().is_empty()
            && self.scope.get(id).is_none()
        {
            // Validators judge a constant index or count, and a variable's value is not one in GLSL.
            let is_count = self.out.is_constant(value)
                && variable.ty.scalar().is_some_and(ScalarKind::is_integer);
            let value =
                if is_count { self.op(Op::CopyObject, variable.ty, &[value]) } else { value };
            self.scope.add_local(id, Place::value(value, variable.ty));
        } else {
            let place = self.variable(id);
            self.store(place, value);
        }
    }

    fn if_chain(&mut self, first: StmtId) {
        let mut arms = SmallVec::<[_; 2]>::new();
        let mut rest = Some(first);
        while let Some(StmtKind::If { condition, then, otherwise, hint }) =
            rest.map(|id| self.module[id].kind)
        {
            arms.push(Arm { condition, hint, then });
            rest = otherwise;
        }
        self.alternatives(&arms, rest, Self::statement);
    }

    fn switch(&mut self, selector: ExprId, body: &[StmtId], hint: Hint) {
        let module = self.module;
        self.note_computed(module[selector].ty);
        let selector = self.value(selector);
        let merge = self.open_selection(hint);
        let is_label = |id: StmtId| matches!(module[id].kind, StmtKind::Label(_));
        // Each case is some labels and the statements after them.
        let cases: Vec<_> = body
            .chunk_by(|&a, &b| is_label(a) || !is_label(b))
            .map(|case| (self.out.id(), case))
            .collect();
        let mut operands = vec![selector, merge];
        for (block, &statement) in
            cases.iter().flat_map(|&(block, case)| case.iter().map(move |it| (block, it)))
        {
            match module[statement].kind {
                StmtKind::Label(None) => operands[1] = block,
                StmtKind::Label(Some(value)) => {
                    operands.extend(
                        module
                            .value_of(value)
                            .into_iter()
                            .flat_map(|value| literal(value[0]))
                            .chain([block]),
                    );
                }
                // A later case can see the variable without passing its declaration.
                StmtKind::Declare(variable) if module[variable].storage != Storage::Const => {
                    _ = self.variable(variable)
                }
                _ => {}
            }
        }
        self.limit(body.iter().filter(|&&it| is_label(it)).count(), 16_383, "cases in a `switch`");
        self.end_block(Op::Switch, &operands);
        let outer = std::mem::replace(&mut self.body.exits.leave, merge);
        for (block, statements) in cases {
            self.fall_into(block);
            statements.iter().for_each(|&statement| self.statement(statement));
        }
        self.body.exits.leave = outer;
        self.close_construct(merge);
    }
}

//! Structured control flow, for statements and expressions alike.

use spirv::{LoopControl, Op, SelectionControl};
use swizzle_core::Number;
use swizzle_glsl::{ExprId, Hint, Type, newer};

use super::body::Exits;
use crate::writer::Writer;
use swizzle_ssa::Id;

/// SPIR-V lets selections nest 1,023 deep, and each `else if` is one level. So a chain is cut into
/// runs of this many arms, or shorter ones inside other chains, that stand one after the other.
const ARMS_IN_A_RUN: usize = 64;
const DEPTH_FOR_RUNS: usize = 200;

/// A condition, and what to do if it is the first to hold.
#[derive(Clone, Copy)]
pub struct Arm<T> {
    pub condition: ExprId,
    pub hint: Hint,
    pub then: T,
}

impl Writer<'_> {
    /// Declares where the selection that the next instruction opens will end.
    pub fn open_selection(&mut self, hint: Hint) -> Id {
        let control = match hint {
            Hint::Flatten => SelectionControl::FLATTEN,
            Hint::DontFlatten => SelectionControl::DONT_FLATTEN,
            _ => SelectionControl::NONE,
        };
        let merge = self.out.id();
        self.effect(Op::SelectionMerge, &[merge, control.bits()]);
        self.body.depth += 1;
        merge
    }

    pub fn close_construct(&mut self, merge: Id) {
        self.body.depth -= 1;
        self.fall_into(merge);
    }

    /// Goes on in a new block if `condition` is `wanted`, and to `otherwise` if not.
    pub fn branch_unless(&mut self, condition: Id, wanted: bool, otherwise: Id) {
        let next = self.out.id();
        self.end_block(
            Op::BranchConditional,
            &if wanted { [condition, next, otherwise] } else { [condition, otherwise, next] },
        );
        self.begin_block(next);
    }

    /// `if … else if … else`, of any length. `run` writes the code of an arm.
    pub fn alternatives<T: Copy>(
        &mut self,
        arms: &[Arm<T>],
        last: Option<T>,
        mut run: impl FnMut(&mut Self, T),
    ) {
        let length = if self.body.depth < DEPTH_FOR_RUNS { ARMS_IN_A_RUN } else { 1 };
        if arms.len() <= length {
            return self.nested_arms(arms, last.is_some(), |writer, arm| {
                arm.or(last).into_iter().for_each(|it| run(writer, it))
            });
        }
        // Whether no condition has held so far.
        let undecided = self.temporary(Type::BOOL, None);
        let [no, yes] = [false, true].map(|value| self.number(Number::bool(value)));
        self.store(undecided, yes);
        for arms in arms.chunks(length).chain(last.map(|_| &[][..])) {
            let condition = self.load(undecided);
            let merge = self.open_selection(Hint::None);
            self.branch_unless(condition, true, merge);
            self.store(undecided, no);
            self.nested_arms(arms, true, |writer, arm| {
                match arm.or(last.filter(|_| arms.is_empty())) {
                    Some(arm) => run(writer, arm),
                    None => writer.store(undecided, yes),
                }
            });
            self.close_construct(merge);
        }
    }

    /// `run` gets `None` for the final `else`.
    fn nested_arms<T: Copy>(
        &mut self,
        arms: &[Arm<T>],
        has_else: bool,
        mut run: impl FnMut(&mut Self, Option<T>),
    ) {
        let Some((arm, rest)) = arms.split_first() else { return run(self, None) };
        self.locate(self.module[arm.condition].span);
        let condition = self.value(arm.condition);
        let merge = self.open_selection(arm.hint);
        let otherwise = if has_else || !rest.is_empty() { self.out.id() } else { merge };
        self.branch_unless(condition, true, otherwise);
        run(self, Some(arm.then));
        if otherwise != merge {
            self.end_block(Op::Branch, &[merge]);
            self.begin_block(otherwise);
            self.nested_arms(rest, has_else, run);
        }
        self.close_construct(merge);
    }

    /// A loop that runs `test` and `body`, and then `step`, each time round. The loop ends when
    /// `test` or `step` gives a condition that is false.
    pub fn repetition(
        &mut self,
        (hint, further): (Hint, &[swizzle_glsl::LoopControl]),
        test: impl FnOnce(&mut Self) -> Option<Id>,
        body: impl FnOnce(&mut Self),
        step: impl FnOnce(&mut Self) -> Option<Id>,
    ) {
        let control = match hint {
            Hint::Unroll => LoopControl::UNROLL,
            Hint::DontUnroll => LoopControl::DONT_UNROLL,
            _ => LoopControl::NONE,
        };
        let [header, first, repeat, leave] = [(); 4].map(|()| self.out.id());
        let mut merge =
            smallvec::SmallVec::<[u32; 4]>::from_slice(&[leave, repeat, control.bits()]);
        for control in further {
            if self.takes_loop_control(control.bit) {
                merge[2] |= control.bit;
                merge.extend(control.operand);
            }
        }
        self.fall_into(header);
        self.effect(Op::LoopMerge, &merge);
        self.body.depth += 1;
        self.fall_into(first);
        test(self).inspect(|&condition| self.branch_unless(condition, true, leave));
        let outer = std::mem::replace(&mut self.body.exits, Exits { leave, repeat });
        body(self);
        self.body.exits = outer;
        self.fall_into(repeat);
        match step(self) {
            Some(condition) => self.end_block(Op::BranchConditional, &[condition, header, leave]),
            None => self.end_block(Op::Branch, &[header]),
        }
        self.close_construct(leave);
    }

    /// A hint that the version lacks is dropped, which changes no result.
    fn takes_loop_control(&mut self, bit: u32) -> bool {
        if bit == newer::MULTIPLE_WAIT_QUEUES_CONTROL {
            self.require_number(newer::capability::MULTIPLE_WAIT_QUEUES.into());
            return true;
        }
        self.version >= if bit <= LoopControl::DEPENDENCY_LENGTH.bits() { 1 } else { 4 }
    }

    /// Runs `body` with each index below `length`.
    pub fn counted_loop(&mut self, length: Id, body: impl FnOnce(&mut Self, Id)) {
        let (counter, zero, one) = (self.temporary(Type::UINT, None), self.uint(0), self.uint(1));
        self.store(counter, zero);
        // The counter needs all its bits, whatever the precision of the elements.
        let marks = std::mem::take(&mut self.body.marks);
        let with_index = |writer: &mut Self, op, ty, other| {
            let index = writer.load(counter);
            writer.op(op, ty, &[index, other])
        };
        self.repetition(
            (Hint::None, &[]),
            |writer| Some(with_index(writer, Op::ULessThan, Type::BOOL, length)),
            |writer| {
                let index = writer.load(counter);
                body(writer, index);
            },
            |writer| {
                let next = with_index(writer, Op::IAdd, Type::UINT, one);
                writer.store(counter, next);
                None
            },
        );
        self.body.marks = marks;
    }
}

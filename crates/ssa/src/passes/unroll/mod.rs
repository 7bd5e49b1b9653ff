//! Unrolls a loop that runs a known number of times, where that is asked for or makes the code smaller.
//!
//! A loop that stays keeps its hint for the driver.

mod estimate;

use estimate::{Indexing, find_indexing};
use spirv::{LoopControl, Op};
use swizzle_core::Number;

use super::Context;
use super::simplify::fold_lane;
use crate::flow::Flow;
use crate::function::{Block, Construct, Function};
use crate::module::Module;
use crate::{Goal, Id};

const MOST_TURNS: usize = 256;
/// In words.
const SMALLEST_LOOP: usize = 40;

/// How many words unrolling may add to a module. More would cost compile time out of all
/// proportion to the source.
pub fn room(module: &Module) -> usize {
    4000 + module.bound() as usize
}

/// Takes only the innermost loops. Those around them have their turn in the next round.
pub fn unroll_loops(context: &mut Context, function: &mut Function) -> bool {
    if !function.blocks.iter().any(|block| block.is_loop_header(context.module)) {
        return false;
    }
    let flow = function.flow(context.module);
    let indexing = find_indexing(context.module, function);
    let mut chosen: Vec<CountedLoop> = Vec::new();
    for header in (0..function.blocks.len()).rev() {
        if context.room < SMALLEST_LOOP {
            break;
        }
        if let Some(counted) = CountedLoop::find(context.module, &flow, &function.blocks, header)
            && chosen.last().is_none_or(|inner| inner.header >= counted.merge)
            && counted.is_worth_unrolling(context, &function.blocks, &indexing)
        {
            chosen.push(counted);
        }
    }
    if chosen.is_empty() {
        return false;
    }
    let old_blocks = std::mem::take(&mut function.blocks);
    function.forget_flow();
    let mut next = 0;
    for counted in chosen.iter().rev() {
        function.blocks.extend_from_slice(&old_blocks[next..counted.header]);
        counted.unroll(context, &old_blocks, &mut function.blocks);
        next = counted.merge;
    }
    function.blocks.extend_from_slice(&old_blocks[next..]);
    true
}

/// A loop without `break` or `continue`, whose test compares a counter with a constant.
/// The test is the block after the header, and the last block goes back.
struct CountedLoop {
    header: usize,
    merge: usize,
    counter: Id,
    turns: usize,
}

impl CountedLoop {
    fn find(module: &Module, flow: &Flow, blocks: &[Block], header: usize) -> Option<CountedLoop> {
        let Construct::Loop { merge: merge_label, continuing } =
            blocks[header].construct(module)?
        else {
            return None;
        };
        let (test, merge) = (header + 1, module[merge_label].block as usize);
        let body_end = flow.only_predecessor(module[continuing].block as usize)?;
        let is_simple = flow.only_predecessor(merge) == Some(test)
            && blocks[test].opens.is_none()
            && module[blocks[test].terminator].op == Op::BranchConditional
            && flow.enclosing(body_end) == Some(header)
            && blocks[merge - 1].plain_jump(module) == Some(blocks[header].label);
        if !is_simple {
            return None;
        }
        let &[condition, if_true, ..] = module.operands(blocks[test].terminator) else {
            return None;
        };
        let counter = module.uses(condition).find(|used| blocks[header].phis.contains(used))?;
        let latch = blocks[merge - 1].label;
        let step = incoming(module, counter, latch, true);
        let mut value = module.number(incoming(module, counter, latch, false))?;
        if !value.kind().is_integer() {
            return None;
        }
        for turns in 0..=MOST_TURNS {
            if evaluate(module, condition, counter, value)?.to_bool() == (if_true == merge_label) {
                return Some(CountedLoop { header, merge, counter, turns });
            }
            value = evaluate(module, step, counter, value)?;
        }
        None
    }

    fn is_worth_unrolling(
        &self,
        context: &mut Context,
        blocks: &[Block],
        indexing: &Indexing,
    ) -> bool {
        let (module, blocks) = (&*context.module, &blocks[self.header..self.merge]);
        let control =
            LoopControl::from_bits_truncate(module.literal_at(blocks[0].opens.unwrap_or(0), 2));
        let size: usize = blocks.iter().map(|block| block.word_count(module)).sum();
        let growth = size * self.turns.saturating_sub(1);
        if control.contains(LoopControl::DONT_UNROLL) || growth > context.room {
            return false;
        }
        let is_asked = control.contains(LoopControl::UNROLL) && context.options.goal == Goal::Speed;
        let [fates] = context.scratch.maps();
        // A loop also needs constants for its bound and its step.
        if !is_asked && self.unrolled_word_count(module, blocks, indexing, fates) > size + 8 {
            return false;
        }
        context.room -= growth;
        true
    }

    /// Each turn is a copy of the blocks. The header and the test themselves come last, since
    /// what follows the loop uses their values.
    fn unroll(&self, context: &mut Context, all_blocks: &[Block], out: &mut Vec<Block>) {
        let (module, blocks) = (&mut *context.module, &all_blocks[self.header..self.merge]);
        let (header, latch) = (&blocks[0], blocks[blocks.len() - 1].label);
        let merge = all_blocks[self.merge].label;
        let mut values: Vec<Id> =
            header.phis.iter().map(|&it| incoming(module, it, latch, false)).collect();
        let stepped: Vec<Id> =
            header.phis.iter().map(|&it| incoming(module, it, latch, true)).collect();
        // The way into the loop keeps its label, and each turn is reached from the block before it.
        let mut entrance = Block::new(header.label);
        entrance.terminator = module.duplicate(header.terminator);
        out.push(entrance);
        for _ in 0..self.turns {
            let [copies] = context.scratch.maps();
            let mut turn = module.duplicate_blocks(blocks, copies);
            let body = turn[1].successors(module).find(|&label| label != merge).unwrap_or_default();
            begin_turn(module, out, &mut turn, &values, body);
            values = stepped.iter().map(|&value| copies.resolve(value)).collect();
            out.append(&mut turn);
        }
        let mut last = blocks[..2].to_vec();
        last[0].label = module.add_label();
        begin_turn(module, out, &mut last, &values, merge);
        out.append(&mut last);
    }
}

/// The value that a loop's phi takes from its last block, `latch`, or else on the way in.
fn incoming(module: &Module, phi: Id, latch: Id, is_from_latch: bool) -> Id {
    let pairs = module.operands(phi);
    pairs[if (pairs[1] == latch) == is_from_latch { 0 } else { 2 }]
}

/// Has `turn` follow the last block of `out`, with `values` for its phis, and its test go to `next`.
fn begin_turn(module: &mut Module, out: &mut [Block], turn: &mut [Block], values: &[Id], next: Id) {
    if let Some(before) = out.last_mut() {
        before.jump_to(module, turn[0].label);
    }
    for (&phi, &value) in turn[0].phis.iter().zip(values) {
        module.rewrite_as_copy(phi, value);
    }
    turn[0].code = std::mem::take(&mut turn[0].phis);
    turn[0].opens = None;
    turn[1].jump_to(module, next);
}

/// The value of `id`, which has two operands, where `counter` is `value`.
fn evaluate(module: &Module, id: Id, counter: Id, value: Number) -> Option<Number> {
    let &[left, right] = module.operands(id) else { return None };
    if !crate::nature::is_arithmetic(module[id].op) {
        return None;
    }
    let number = |operand| if operand == counter { Some(value) } else { module.number(operand) };
    fold_lane(module[id].op, module.shape_of(id)?.kind, &[number(left)?, number(right)?])
}

//! The last pass on control flow. It saves labels and branches by giving up the regular shapes
//! that the other passes rely on.

use spirv::Op;

use super::Context;
use crate::Id;
use crate::flow::Flow;
use crate::function::{Block, Construct, Function};
use crate::id_map::IdMap;
use crate::module::Module;

pub fn tighten_control_flow(context: &mut Context, function: &mut Function) -> bool {
    if function.blocks.len() == 1 {
        return false;
    }
    for step in [bypass_empty_arms, join_loop_blocks] {
        let module = &mut *context.module;
        let flow = function.flow(module);
        let [gone_into] = context.scratch.maps();
        step(module, &flow, &mut function.blocks, gone_into);
        if function.blocks.extract_if(.., |block| gone_into.has(block.label)).count() > 0 {
            function.forget_flow();
            function.rename_predecessors(module, |label| gone_into.resolve_fully(label));
        }
    }
    false
}

/// Has the header of an `if` go straight to where an empty arm goes. If that is a `break` or a
/// `continue`, and there is no other arm, the `if` needs no merge instruction.
fn bypass_empty_arms(
    module: &mut Module,
    flow: &Flow,
    blocks: &mut [Block],
    gone_into: &mut IdMap,
) {
    for header in 0..blocks.len() {
        let Some(Construct::If { merge }) = blocks[header].construct(module) else { continue };
        let terminator = blocks[header].terminator;
        for position in [1, 2] {
            let (label, other) =
                (module.operand(terminator, position), module.operand(terminator, 3 - position));
            let arm = &blocks[module[label].block as usize];
            let Some(target) = arm.plain_jump(module) else { continue };
            if label == merge || !arm.code.is_empty() || target == other {
                continue;
            }
            let has_hint = module.literal_at(blocks[header].opens.unwrap_or_default(), 1) != 0;
            let leaves_loop = other == merge
                && !has_hint
                && is_exit_of_nearest_loop(module, flow, blocks, header, target);
            if target == merge || leaves_loop {
                module.operands_mut(terminator)[position] = target;
                gone_into.set(label, blocks[header].label);
                blocks[header].opens.take_if(|_| leaves_loop);
                break;
            }
        }
    }
}

/// Whether `target` is the merge block or the continue target of the loop that `block` is directly in.
fn is_exit_of_nearest_loop(
    module: &Module,
    flow: &Flow,
    blocks: &[Block],
    block: usize,
    target: Id,
) -> bool {
    let construct = flow.enclosing(block).and_then(|header| blocks[header].construct(module));
    matches!(construct, Some(Construct::Loop { merge, continuing }) if target == merge || target == continuing)
}

/// Joins a loop's header with the block after it, and its continue target with the one before it.
fn join_loop_blocks(module: &mut Module, flow: &Flow, blocks: &mut [Block], gone_into: &mut IdMap) {
    for header in 0..blocks.len() {
        let Some(Construct::Loop { continuing, .. }) = blocks[header].construct(module) else {
            continue;
        };
        let (first, mut continuing) = (header + 1, module[continuing].block as usize);
        if let Some(last) = flow.only_predecessor(continuing)
            && last != header
            && blocks[last].plain_jump(module).is_some()
            && flow.enclosing(last) == Some(header)
            // A block can't be both a continue target and where a construct merges.
            && flow.only_predecessor(last).is_some_and(|it| it + 1 == last && flow.enclosing(it).is_some_and(|it| it == header) && blocks[it].opens.is_none())
        {
            absorb(blocks, last, continuing, gone_into);
            let opens = blocks[header].opens.unwrap_or_default();
            module.operands_mut(opens)[1] = blocks[last].label;
            continuing = last;
        }
        let ends_in_branch =
            matches!(module[blocks[first].terminator].op, Op::Branch | Op::BranchConditional);
        if first != continuing && blocks[first].opens.is_none() && ends_in_branch {
            let opens = blocks[header].opens;
            absorb(blocks, header, first, gone_into);
            blocks[header].opens = opens;
        }
    }
}

fn absorb(blocks: &mut [Block], earlier: usize, later: usize, gone_into: &mut IdMap) {
    let mut code = std::mem::take(&mut blocks[later].code);
    blocks[earlier].code.append(&mut code);
    (blocks[earlier].opens, blocks[earlier].terminator) =
        (blocks[later].opens.take(), blocks[later].terminator);
    gone_into.set(blocks[later].label, blocks[earlier].label);
}

//! Removes the blocks that nothing reaches.
//!
//! A construct's merge block and continue target have to stay even so. They are left empty.

use spirv::Op;

use super::Context;
use crate::Id;
use crate::flow::Flow;
use crate::function::{Block, Construct, Function};
use crate::module::{Module, Operands};

pub fn remove_unreachable_blocks(context: &mut Context, function: &mut Function) -> bool {
    let module = &mut *context.module;
    // `headers` has the header of each merge block and continue target.
    let [reached, headers] = context.scratch.maps();
    reached.set(function.blocks[0].label, 1);
    let mut last_loop_of = Vec::new();
    function.blocks.retain_mut(|block| {
        let continued = last_loop_of.pop_if(|(continuing, _)| *continuing == block.label);
        if reached.has(block.label) {
            block.successors(module).for_each(|label| reached.set(label, 1));
            if let Some(construct) = block.construct(module) {
                construct.targets().for_each(|label| headers.set(label, block.label));
                if let Construct::Loop { continuing, .. } = construct {
                    last_loop_of.push((continuing, block.label));
                }
            }
            return true;
        }
        if headers.has(block.label) {
            *block = Block { terminator: block.terminator, ..Block::new(block.label) };
            match continued {
                Some((_, header)) => block.jump_to(module, header),
                None => module.rewrite(block.terminator, Op::Unreachable, &[]),
            }
        }
        headers.has(block.label)
    });
    function.forget_flow();
    if function.blocks.iter().any(|block| !block.phis.is_empty()) {
        let flow = function.flow(module);
        for index in 0..function.blocks.len() {
            mend_phis(module, &flow, &mut function.blocks, index);
        }
    }
    false
}

/// Leaves each phi one pair for each predecessor. With one predecessor, it becomes a copy.
fn mend_phis(module: &mut Module, flow: &Flow, blocks: &mut [Block], index: usize) {
    let stub = flow.predecessors(index).next_back().filter(|&last| !flow.is_reachable(last));
    let count = flow.predecessors(index).len();
    // No edge is ever added, so as many as before are the same ones.
    let is_whole = |&phi: &Id| module.operands(phi).len() == 2 * count;
    if stub.is_none() && count > 1 && blocks[index].phis.iter().all(is_whole) {
        return;
    }
    for &phi in &blocks[index].phis {
        let is_edge = |pair: &&[u32]| {
            let from = module[pair[1]].block as usize;
            blocks.get(from).is_some_and(|block| block.label == pair[1])
                && flow.is_reachable(from)
                && flow.position_among_predecessors(from, index).is_some()
        };
        let mut kept: Operands =
            module.operands(phi).chunks(2).filter(is_edge).flatten().copied().collect();
        if let Some(stub) = stub {
            kept.extend([module.undefined(module[phi].ty), blocks[stub].label]);
        }
        match kept[..] {
            [value, _] => module.rewrite_as_copy(phi, value),
            _ => module.rewrite(phi, Op::Phi, &kept),
        }
    }
    if count == 1 {
        let Block { phis, code, .. } = &mut blocks[index];
        code.splice(..0, phis.drain(..));
    }
}

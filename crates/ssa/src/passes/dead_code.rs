//! Removes what no effect depends on: values, variables that are never read, and whole branches and loops.

use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use super::Context;
use super::unreachable::remove_unreachable_blocks;
use crate::Id;
use crate::flow::Flow;
use crate::function::{Block, Function};
use crate::id_map::IdMap;
use crate::module::{Marks, Module};
use crate::nature::{Memory, Nature};

pub fn remove_dead_code(context: &mut Context, function: &mut Function) -> bool {
    let module = &mut *context.module;
    let flow = function.flow(module);
    let [live, earlier_stores] = context.scratch.maps();
    let roots = find_roots(module, function, &flow, earlier_stores);
    let mut marker = Marker {
        module,
        flow: &flow,
        blocks: &function.blocks,
        live,
        earlier_stores,
        open: Vec::new(),
    };
    for root in roots {
        marker.mark(root);
        marker.follow_uses();
    }
    function.variables.retain(|&variable| live.has(variable));
    let mut has_dead_construct = false;
    for block in &mut function.blocks {
        block.phis.retain(|&phi| live.has(phi));
        block.code.retain(|&id| {
            live.has(id) || module.has(id, Marks::NOTE) && mend_note(module, live, id)
        });
        if let Some(construct) = block.construct(module)
            && !live.has(block.terminator)
        {
            block.jump_to(module, construct.merge());
            has_dead_construct = true;
        }
    }
    if has_dead_construct {
        remove_unreachable_blocks(context, function);
    }
    false
}

/// Also notes each instruction's block. A store to a local variable is no root, but is linked in
/// `earlier_stores`, which leads from the variable through all its stores.
fn find_roots(
    module: &mut Module,
    function: &Function,
    flow: &Flow,
    earlier_stores: &mut IdMap,
) -> Vec<Id> {
    let mut roots = Vec::new();
    for &id in function.parameters.iter().chain(&function.variables) {
        module[id].block = 0;
    }
    for (index, block) in (0..).zip(&function.blocks) {
        for &id in block.phis.iter().chain([&block.terminator]) {
            module[id].block = index;
        }
        for &id in &block.code {
            module[id].block = index;
            match module.nature(id) {
                Nature::Store(Memory::Own(variable)) if !module.has(variable, Marks::GLOBAL) => {
                    earlier_stores.set(id, earlier_stores.get(variable));
                    earlier_stores.set(variable, id);
                }
                Nature::Store(_) | Nature::Effect | Nature::Load(Memory::Shared) => roots.push(id),
                _ => {}
            }
        }
        // A construct that is never left can't be skipped.
        let is_left = |opens| flow.is_reachable(module[module.operand(opens, 0)].block as usize);
        if block.successors(module).next().is_none() || !block.opens.is_none_or(is_left) {
            roots.push(block.terminator);
        }
    }
    roots
}

/// Returns whether the note stays. A debugger is told that a dead value is unknown.
fn mend_note(module: &mut Module, live: &IdMap, note: Id) -> bool {
    let holder = module.operand(note, 3);
    if live.has(holder)
        || module.has(holder, Marks::GLOBAL)
        || module[holder].op == Op::FunctionParameter
    {
        return true;
    }
    let is_value = module.debug_op(note) == Some(DebugOp::DebugValue);
    if is_value {
        module.operands_mut(note)[3] = module.undefined(module[holder].ty);
    }
    is_value
}

/// A construct is live if its header's terminator is.
struct Marker<'a> {
    module: &'a Module,
    flow: &'a Flow,
    blocks: &'a [Block],
    live: &'a mut IdMap,
    earlier_stores: &'a IdMap,
    open: Vec<Id>,
}

impl Marker<'_> {
    #[inline]
    fn mark(&mut self, id: Id) {
        if !self.module.has(id, Marks::GLOBAL) && !self.live.has(id) {
            self.live.set(id, 1);
            self.open.push(id);
        }
    }

    fn follow_uses(&mut self) {
        let (module, blocks) = (self.module, self.blocks);
        while let Some(id) = self.open.pop() {
            let (op, index) = (module[id].op, module[id].block as usize);
            for used in module.uses(id) {
                match module[used].op {
                    Op::Label if op == Op::Phi => {
                        self.mark(blocks[module[used].block as usize].terminator)
                    }
                    Op::Label => {}
                    _ => self.mark(used),
                }
            }
            if let Some(header) = self.flow.enclosing(index) {
                self.mark(blocks[header].terminator);
            }
            if matches!(op, Op::Variable | Op::Store) && self.earlier_stores.has(id) {
                self.mark(self.earlier_stores.get(id));
            }
            if id == blocks[index].terminator {
                self.mark_exits(&blocks[index]);
            }
        }
    }

    /// Each `break` and `continue` of a live construct decides what runs in it.
    fn mark_exits(&mut self, header: &Block) {
        for label in header.construct(self.module).into_iter().flat_map(|it| it.targets()) {
            for predecessor in self.flow.predecessors(self.module[label].block as usize) {
                self.mark(self.blocks[predecessor].terminator);
            }
        }
    }
}

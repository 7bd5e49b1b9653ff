//! One sweep in the order of the blocks that propagates constants, follows only the branches that
//! can be taken, fuses lane moves, numbers values and drops redundant loads.
//!
//! These feed each other, so doing them at once finds more than repeating them in turn would.

mod aggregates;
mod algebra;
mod branches;
mod fold;
mod lanes;
mod loads;
mod numbering;

use branches::Taken;
pub use fold::fold_lane;
use loads::KnownMemory;
use numbering::Numbering;
use spirv::Op;

use super::Context;
use super::unreachable::remove_unreachable_blocks;
use crate::flow::Flow;
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::{Marks, Module, Operand};
use crate::nature::Nature;
use crate::{EvaluateLane, Id};

pub fn simplify(context: &mut Context, function: &mut Function) -> bool {
    let module = &mut *context.module;
    let flow = function.flow(module);
    let [replaced, written_at, first_users] = context.scratch.maps();
    function.parameters.iter().for_each(|&parameter| module[parameter].block = 0);
    let mut simplifier = Simplifier {
        module,
        flow: &flow,
        evaluate_lane: context.options.evaluate_lane,
        replaced,
        numbering: Numbering::new(first_users),
        memory: KnownMemory::new(written_at),
        taken: vec![Taken::Nothing; function.blocks.len()],
        block: 0,
        code: Vec::new(),
        has_folded_branch: false,
        is_open: false,
    };
    for (index, block) in function.blocks.iter_mut().enumerate() {
        if !simplifier.is_reached(index, block.label) {
            continue;
        }
        simplifier.block = index;
        simplifier.numbering.end_run();
        let is_loop_header = block.is_loop_header(simplifier.module);
        if is_loop_header {
            simplifier.memory.forget_all();
        }
        block.phis.retain(|&phi| simplifier.keeps_phi(phi, block.label, is_loop_header));
        for &id in &block.code {
            let value = simplifier.visit(id);
            if value != id {
                simplifier.replaced.set(id, value);
            }
        }
        block.code.clear();
        block.code.append(&mut simplifier.code);
        simplifier.visit_terminator(block);
    }
    simplifier.finish_loop_phis(function);
    let Simplifier { has_folded_branch, is_open, .. } = simplifier;
    if has_folded_branch {
        remove_unreachable_blocks(context, function);
    }
    is_open
}

struct Simplifier<'a> {
    module: &'a mut Module,
    /// From before any branch was folded, which can only have added to what dominates what.
    flow: &'a Flow,
    evaluate_lane: EvaluateLane,
    /// What stands for each value that is gone.
    replaced: &'a mut IdMap,
    numbering: Numbering<'a>,
    memory: KnownMemory<'a>,
    /// For each block so far.
    taken: Vec<Taken>,
    /// The block in hand, and what stays in it.
    block: usize,
    code: Vec<Id>,
    has_folded_branch: bool,
    /// Whether another round can do more.
    is_open: bool,
}

impl Simplifier<'_> {
    /// Returns the value that stands for `id`, which is itself if it stays.
    #[inline]
    fn visit(&mut self, id: Id) -> Id {
        self.resolve_operands(id);
        let nature = self.module.nature(id);
        if self.module[id].op == Op::FunctionCall {
            // Inlining it later may split the block here.
            self.numbering.end_run();
        }
        let is_plain = !self.module.has(id, Marks::SPECIAL | Marks::NON_UNIFORM);
        match nature {
            Nature::Pure if is_plain && let Some(value) = self.simplified(id) => value,
            Nature::Pure | Nature::Local => self.number(id, nature),
            Nature::Load(memory) => self.load(id, memory),
            Nature::Store(memory) => self.store(id, memory),
            Nature::Query | Nature::Note => self.keep(id),
            Nature::Effect => {
                self.numbering.end_run();
                self.memory.forget_all();
                self.keep(id)
            }
        }
    }

    /// Another value that equals `id`. If there is none, `id` itself may have been rewritten.
    #[inline]
    fn simplified(&mut self, id: Id) -> Option<Id> {
        match self.module[id].op {
            Op::CopyObject => Some(self.module.operand(id, 0)),
            Op::AccessChain => self.simplify_access_chain(id),
            Op::CompositeExtract => self.simplify_extract(id),
            Op::VectorExtractDynamic | Op::VectorInsertDynamic => self.simplify_dynamic_lane(id),
            Op::CompositeConstruct | Op::CompositeInsert | Op::VectorShuffle => {
                match self.module.shape_of(id) {
                    Some(shape) => self.fuse_lanes(id, shape),
                    None => self.simplify_aggregate(id),
                }
            }
            Op::FunctionCall => None,
            _ => self.fold(id).or_else(|| self.apply_identities(id)),
        }
    }

    #[inline]
    fn resolve_operands(&mut self, id: Id) {
        use Op::*;
        let replaced = &*self.replaced;
        match self.module[id].op {
            AccessChain
            | BitFieldInsert
            | BitFieldSExtract
            | BitFieldUExtract
            | SetMeshOutputsEXT
            | EmitMeshTasksEXT
            | TraceRayKHR
            | RayQueryInitializeKHR => self.resolve_judged_operands(id),
            _ => self.module.map_operands(id, |operand| replaced.resolve(operand)),
        }
    }

    /// Validators refuse a constant here that is out of range, even in code that never runs. One
    /// that the source does not have as a constant stays behind a copy, unless it is in range.
    fn resolve_judged_operands(&mut self, id: Id) {
        for position in 0..self.module.operands(id).len() {
            let before = self.module.operand(id, position);
            let mut after = self.replaced.resolve(before);
            if after != before && self.module.is_constant(after) {
                if self.is_in_range(id, position, after) {
                    // The variable may now be split or promoted.
                    let root = self.module.root(id);
                    self.is_open |= self.module[root].op == Op::Variable
                        && !self.module.has(root, Marks::GLOBAL);
                } else {
                    after = self.module.add(Op::CopyObject, self.module[after].ty, &[after], id);
                    self.module[after].marks |= Marks::SPECIAL;
                    self.keep(after);
                }
            }
            self.module.operands_mut(id)[position] = after;
        }
    }

    /// The operands before `position` are resolved.
    fn is_in_range(&self, id: Id, position: usize, constant: Id) -> bool {
        let (module, operands) = (&*self.module, self.module.operands(id));
        match module[id].op {
            Op::AccessChain => {
                let ty = module
                    .pointee(operands[0])
                    .and_then(|ty| module.type_after(ty, &operands[1..position]));
                let count = ty.and_then(|ty| module.part_count(ty));
                module
                    .index_value(constant)
                    .is_some_and(|index| count.is_none_or(|count| index < count))
            }
            Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract => {
                let value = |&it: &Id| match self.replaced.resolve(it) {
                    it if module.is_constant(it) => module.index_value(it),
                    _ => Some(0),
                };
                let end = operands[operands.len() - 2..].iter().map(value).sum::<Option<u32>>();
                end.zip(module.shape_of(id)).is_some_and(|(end, shape)| end <= shape.kind.bits())
            }
            _ => false,
        }
    }

    #[inline]
    fn keep(&mut self, id: Id) -> Id {
        self.module[id].block = self.block as u32;
        self.code.push(id);
        id
    }

    /// The value of a new instruction, which is simplified in its turn.
    fn emit(&mut self, op: Op, ty: Id, operands: &[Operand], model: Id) -> Id {
        let id = self.module.add(op, ty, operands, model);
        self.visit(id)
    }

    /// The operands of `id`, if it is an `op` that may be seen through.
    #[inline]
    fn operands_of(&self, id: Id, op: Op) -> Option<&[Operand]> {
        let is_it =
            self.module[id].op == op && !self.module.has(id, Marks::SPECIAL | Marks::NON_UNIFORM);
        is_it.then(|| self.module.operands(id))
    }
}

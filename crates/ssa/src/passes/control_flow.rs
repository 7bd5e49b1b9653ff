//! Simple control flow: constructs that decide nothing go, short `if`s become selects, and blocks
//! that follow each other are joined.

use spirv::{Op, SelectionControl};

use super::Context;
use super::unreachable::remove_unreachable_blocks;
use crate::Id;
use crate::flow::Flow;
use crate::function::{Block, Construct, Function};
use crate::id_map::IdMap;
use crate::module::{Marks, Module, small_literal};
use crate::nature::{Memory, Nature};

/// How much work an arm may have for it to be done whether or not it is needed.
const MOST_SPECULATED_COST: usize = 4;

pub fn simplify_control_flow(context: &mut Context, function: &mut Function) -> bool {
    if function.blocks.len() == 1 {
        return false;
    }
    let mut flow = function.flow(context.module);
    let mut is_open = false;
    // A loop that never repeats becomes a `switch`, which may then go too.
    for _ in 0..2 {
        if !dissolve_constructs(context.module, function, &flow) {
            break;
        }
        remove_unreachable_blocks(context, function);
        flow = function.flow(context.module);
        is_open = true;
    }
    let module = &mut *context.module;
    let [joined_into, targets] = context.scratch.maps();
    let block_count = function.blocks.len();
    let done = Vec::with_capacity(block_count);
    let mut joiner = Joiner { module, joined_into, done, has_new_selects: false };
    for (index, block) in std::mem::take(&mut function.blocks).into_iter().enumerate() {
        let construct = block.construct(joiner.module);
        construct.into_iter().flat_map(Construct::targets).for_each(|label| targets.set(label, 1));
        let is_only_successor = flow.only_predecessor(index).is_some() && !targets.has(block.label);
        joiner.add(block, is_only_successor);
    }
    let Joiner { module, joined_into, done, has_new_selects } = joiner;
    function.blocks = done;
    if function.blocks.len() < block_count {
        function.forget_flow();
        function.rename_predecessors(module, |label| joined_into.resolve_fully(label));
    }
    is_open || has_new_selects
}

/// Returns whether it has changed any.
fn dissolve_constructs(module: &mut Module, function: &mut Function, flow: &Flow) -> bool {
    let mut has_changed = false;
    let blocks = &mut function.blocks;
    for header in 0..blocks.len() {
        // Whether at most one block goes to `label`, and from outside any inner construct.
        let is_reached_plainly = |label: Id| {
            let mut predecessors = flow.predecessors(module[label].block as usize);
            let is_plain = |it: usize| {
                it == header
                    || flow.enclosing(it) == Some(header) && blocks[it].plain_jump(module).is_some()
            };
            predecessors.len() <= 1 && predecessors.all(is_plain)
        };
        let terminator = blocks[header].terminator;
        match blocks[header].construct(module) {
            Some(Construct::Switch { merge }) => {
                let &[_, default] = module.operands(terminator) else { continue };
                if is_reached_plainly(merge) {
                    blocks[header].jump_to(module, default);
                    has_changed = true;
                }
            }
            Some(Construct::Loop { merge, continuing }) => {
                let Some(latch) = flow.predecessors(header).next_back() else { continue };
                let condition = match module[blocks[latch].terminator].op {
                    Op::BranchConditional => {
                        module.number(module.operand(blocks[latch].terminator, 0))
                    }
                    _ => None,
                };
                let leaves = condition.is_some_and(|it| {
                    module.operand(blocks[latch].terminator, 2 - usize::from(it.to_bool())) == merge
                });
                if !flow.is_reachable(latch) || leaves && is_reached_plainly(continuing) {
                    blocks[latch].jump_to(module, merge);
                    let (first, zero) = (module.operand(terminator, 0), module.int(0));
                    let opens = blocks[header].opens.unwrap_or_default();
                    module.rewrite(opens, Op::SelectionMerge, &[merge, small_literal(0)]);
                    module.rewrite(terminator, Op::Switch, &[zero, first]);
                    has_changed = true;
                }
            }
            _ => {}
        }
    }
    has_changed
}

struct Joiner<'a> {
    module: &'a mut Module,
    /// For the label of a block that is gone, that of the one which has its terminator.
    joined_into: &'a mut IdMap,
    done: Vec<Block>,
    has_new_selects: bool,
}

impl Joiner<'_> {
    fn add(&mut self, mut block: Block, is_only_successor: bool) {
        let follows = is_only_successor
            && self.done.last().and_then(|last| last.plain_jump(self.module)) == Some(block.label);
        if (follows || self.flatten_selection(&mut block))
            && let Some(last) = self.done.last_mut()
        {
            last.code.append(&mut block.code);
            (last.opens, last.terminator) = (block.opens, block.terminator);
            self.joined_into.set(block.label, last.label);
        } else {
            self.done.push(block);
        }
    }

    /// If `merge` ends an `if` with short arms, moves them into its header, which is then the last
    /// block, and turns the phis into selects.
    fn flatten_selection(&mut self, merge: &mut Block) -> bool {
        let module = &mut *self.module;
        let is_arm = |block: &&Block| block.plain_jump(module) == Some(merge.label);
        let arm_count = self.done.iter().rev().take(2).take_while(is_arm).count();
        let Some((header, arms)) =
            self.done.len().checked_sub(arm_count + 1).and_then(|it| self.done[it..].split_first())
        else {
            return false;
        };
        if header.construct(module) != Some(Construct::If { merge: merge.label }) {
            return false;
        }
        let control = module.literal_at(header.opens.unwrap_or_default(), 1);
        let is_short = |arm: &Block| {
            let costs = arm.code.iter().map(|&id| speculation_cost(module, id));
            arm.code.len() <= 4 * MOST_SPECULATED_COST
                && costs.sum::<Option<usize>>().is_some_and(|cost| cost <= MOST_SPECULATED_COST)
        };
        let can_be_selected =
            |&phi: &Id| module.shape_of(phi).is_some() && !module.has(phi, Marks::SPECIAL);
        if control == SelectionControl::DONT_FLATTEN.bits()
            || !arms.iter().all(is_short)
            || !merge.phis.iter().all(can_be_selected)
        {
            return false;
        }
        let &[condition, then, _, ..] = module.operands(header.terminator) else { return false };
        let true_source = if then == merge.label { header.label } else { then };
        let arms = self.done.split_off(self.done.len() - arm_count);
        let mut code: Vec<Id> = arms.into_iter().flat_map(|arm| arm.code).collect();
        for phi in merge.phis.drain(..) {
            let &[first, first_source, second, _] = module.operands(phi) else { continue };
            let is_first_true = self.joined_into.resolve_fully(first_source) == true_source;
            let (if_true, if_false) = if is_first_true { (first, second) } else { (second, first) };
            let condition = spread_condition(module, condition, phi, &mut code);
            module.rewrite(phi, Op::Select, &[condition, if_true, if_false]);
            code.push(phi);
            // Only those are likely to fold, and so worth another round.
            self.has_new_selects |= module[module[phi].ty].op == Op::TypeBool;
        }
        merge.code.splice(..0, code);
        true
    }
}

/// Before SPIR-V 1.4, a select of vectors needs a condition for each lane.
fn spread_condition(module: &mut Module, condition: Id, select: Id, code: &mut Vec<Id>) -> Id {
    let width = module.shape_of(select).map_or(1, |shape| shape.width);
    if width == 1 || module.facts.version >= 4 {
        return condition;
    }
    let ty = module.vector_type(module[condition].ty, width);
    let spread = module.add(Op::CompositeConstruct, ty, &[condition; 4][..width], condition);
    module[spread].location = module[select].location;
    code.push(spread);
    spread
}

/// `None` for what must not run unless it is reached, since it may fault or is slow.
fn speculation_cost(module: &Module, id: Id) -> Option<usize> {
    use Op::*;
    use spirv::GlslStd450Op::{FAbs, FClamp, FMax, FMin, Floor, SAbs, SMax, SMin, UMax, UMin};
    if module.has(id, Marks::SPECIAL | Marks::NON_UNIFORM) {
        return None;
    }
    // Inputs and push constants are always there, which a descriptor need not be.
    let is_always_readable = |pointer: Id| {
        use spirv::StorageClass::{Input, PushConstant};
        let indices =
            if module[pointer].op == AccessChain { &module.operands(pointer)[1..] } else { &[] };
        matches!(module.class_of(pointer), Some(Input | PushConstant))
            && (indices.is_empty() || module[module.operand(pointer, 0)].op == Variable)
            && indices.iter().all(|&index| module.is_constant(index))
    };
    match module[id].op {
        AccessChain => is_always_readable(id).then_some(0),
        Load if module.nature(id) == Nature::Load(Memory::Constant) => {
            is_always_readable(module.operand(id, 0)).then_some(1)
        }
        _ if module.shape_of(id).is_none_or(|shape| shape.kind.bits() == 64) => None,
        CompositeExtract | CompositeConstruct | CompositeInsert | VectorShuffle | CopyObject
        | Bitcast => Some(0),
        UDiv | SDiv | UMod | SMod | SRem | FDiv | FMod | FRem | ConvertFToU | ConvertFToS => None,
        BitFieldInsert | BitFieldSExtract | BitFieldUExtract => None,
        ExtInst => {
            let op = module.standard_op(id)?;
            matches!(op, FAbs | SAbs | Floor | FMin | SMin | UMin | FMax | SMax | UMax | FClamp)
                .then_some(1)
        }
        _ => module.is_lanewise(id).then_some(1),
    }
}

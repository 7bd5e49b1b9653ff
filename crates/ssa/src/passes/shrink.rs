//! The last pass on instructions. Where a value has a single use, two instructions become one.
//! These forms would hide equal values from the other passes.

use spirv::Op;

use super::Context;
use crate::Id;
use crate::demand::count_uses;
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::{Marks, Module, Operands, small_literal};
use crate::nature::{Memory, Nature, ignores_sign_of_result};

/// In place of its count, for a value that now stands where its operand stood.
const HAS_MOVED: u32 = 1 << 31;

pub fn shrink_instructions(context: &mut Context, function: &mut Function) -> bool {
    let module = &mut *context.module;
    let [use_counts, absorbed_by] = context.scratch.maps();
    count_uses(module, function, use_counts);
    for id in function.code() {
        let op @ (Op::CompositeExtract | Op::Bitcast) = module[id].op else { continue };
        let inner = module.operand(id, 0);
        let is_plain = |id| !module.has(id, Marks::SPECIAL | Marks::NON_UNIFORM | Marks::GLOBAL);
        if use_counts.get(inner) & !HAS_MOVED != 1 || !is_plain(id) || !is_plain(inner) {
            continue;
        }
        let has_absorbed = match (op, module[inner].op) {
            (Op::CompositeExtract, Op::CompositeExtract) => {
                let operands = [module.operands(inner), &module.operands(id)[1..]].concat();
                module.rewrite(id, op, &operands);
                true
            }
            (Op::CompositeExtract, Op::Load) => load_only_the_part(module, use_counts, id, inner),
            (Op::Bitcast, inner_op)
                if ignores_sign_of_result(inner_op) && module.changes_only_sign(id) =>
            {
                module.rewrite(id, inner_op, &Operands::from_slice(module.operands(inner)));
                true
            }
            _ => false,
        };
        if has_absorbed {
            module[id].location = module[inner].location;
            absorbed_by.set(inner, id);
            use_counts.set(id, use_counts.get(id) | HAS_MOVED);
        }
    }
    for block in &mut function.blocks {
        block.code.retain(|&id| use_counts.get(id) & HAS_MOVED == 0);
        block.code.iter_mut().for_each(|id| *id = absorbed_by.resolve_fully(*id));
    }
    false
}

/// Has `extract` load its part through the access chain of `load`, if nothing else uses that.
fn load_only_the_part(module: &mut Module, use_counts: &IdMap, extract: Id, load: Id) -> bool {
    let &[chain] = module.operands(load) else { return false };
    if module[chain].op != Op::AccessChain
        || use_counts.get(chain) != 1
        || module.nature(load) == Nature::Load(Memory::Shared)
        || !module.is_plain_data(module[load].ty)
    {
        return false;
    }
    let mut operands = Operands::from_slice(module.operands(chain));
    for position in 1..module.operands(extract).len() {
        operands.push(module.int(module.literal_at(extract, position)));
    }
    module.rewrite(chain, Op::AccessChain, &operands);
    module[chain].ty = module.pointer_type(module.operand(module[chain].ty, 0), module[extract].ty);
    module.rewrite(extract, Op::Load, &[chain]);
    true
}

/// An index may be an `int` or a `uint`. This gives each constant one the type that is there anyway.
pub fn share_constants(context: &mut Context, functions: &[Function]) {
    let module = &mut *context.module;
    let [needed] = context.scratch.maps();
    let mut chains = Vec::new();
    for id in functions.iter().flat_map(Function::instructions) {
        needed.set(module[id].ty, 1);
        if module[id].op == Op::AccessChain {
            chains.push(id);
        } else {
            module
                .uses(id)
                .filter(|&used| module[used].op == Op::Constant)
                .for_each(|used| needed.set(used, 1));
        }
    }
    for &id in
        module.globals.iter().filter(|&&id| matches!(module[id].op, Op::TypeArray | Op::TypeStruct))
    {
        module.uses(id).for_each(|used| needed.set(used, 1));
    }
    let [uint, int] = [0, 1]
        .map(|sign| module.find_unique(Op::TypeInt, 0, &[small_literal(32), small_literal(sign)]));
    let (Some(uint), Some(int)) = (uint, int) else { return };
    let is_needed_type = |ty| {
        needed.has(ty) || module.globals.iter().any(|&id| module[id].ty == ty && needed.has(id))
    };
    let preferred = if is_needed_type(int) { int } else { uint };
    for chain in chains {
        for position in 1..module.operands(chain).len() {
            let index = module.operand(chain, position);
            if module.index_value(index).is_none() || ![int, uint].contains(&module[index].ty) {
                continue;
            }
            let value = [module.operand(index, 0)];
            let shared = [int, uint]
                .into_iter()
                .filter_map(|ty| module.find_unique(Op::Constant, ty, &value))
                .find(|&it| needed.has(it));
            module.operands_mut(chain)[position] =
                shared.unwrap_or_else(|| module.unique(Op::Constant, preferred, &value));
        }
    }
}

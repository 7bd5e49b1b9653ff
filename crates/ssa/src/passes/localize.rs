//! Turns the private variables that only the entry point uses into variables of that function,
//! which runs once.

use spirv::{Op, StorageClass};

use super::Context;
use super::calls::Functions;
use crate::function::Function;
use crate::module::{Marks, small_literal};

pub fn localize_globals(context: &mut Context, entry: &mut Function, others: &Functions) -> bool {
    let module = &mut *context.module;
    let [owners, kept] = context.scratch.maps();
    let mut candidates = module.globals.clone();
    candidates.retain(|&id| {
        module[id].op == Op::Variable
            && module.class_of(id) == Some(StorageClass::Private)
            && module.pointee(id).is_some_and(|ty| module.is_plain_data(ty))
            && !module.has(id, Marks::SPECIAL | Marks::PINNED)
    });
    // A debugger is told where each global is.
    if candidates.is_empty() || module.facts.debug_set != 0 {
        return false;
    }
    candidates.iter().for_each(|&variable| owners.set(variable, variable));
    for id in others.all().flat_map(Function::code) {
        module.uses(id).filter(|&used| owners.has(used)).for_each(|used| kept.set(used, 1));
    }
    let mut pointers = candidates.clone();
    for id in entry.code() {
        match module[id].op {
            Op::Load | Op::Store => {}
            Op::AccessChain if owners.has(module.operand(id, 0)) => {
                owners.set(id, owners.get(module.operand(id, 0)));
                pointers.push(id);
            }
            _ => {
                let escaping = module.uses(id).filter(|&used| owners.has(used));
                escaping.for_each(|used| kept.set(owners.get(used), 1));
            }
        }
    }
    let class = small_literal(StorageClass::Function as u32);
    for pointer in pointers.into_iter().filter(|&pointer| !kept.has(owners.get(pointer))) {
        module[pointer].ty = module.pointer_type(class, module.operand(module[pointer].ty, 1));
        if module[pointer].op == Op::Variable {
            module.operands_mut(pointer)[0] = class;
            module[pointer].marks.remove(Marks::GLOBAL);
            entry.variables.push(pointer);
        }
    }
    let mut globals = std::mem::take(&mut module.globals);
    globals.retain(|&id| module.has(id, Marks::GLOBAL));
    module.globals = globals;
    false
}

//! Private variables. One that nothing writes is a constant, the stores to one that nothing reads
//! go, and one that only the entry point uses becomes a variable of that function, which runs once.

use spirv::{Op, StorageClass};

use super::Context;
use super::calls::Functions;
use crate::Id;
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::{Marks, Module, small_literal};

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Usage: u32 {
        const READ = 1;
        const WRITTEN = 1 << 1;
        /// It has to stay a global.
        const SHARED = 1 << 2;
    }
}

/// The private variables that the passes may change, and how each is used.
struct Survey<'a> {
    /// The variables, and then the access chains into them.
    pointers: Vec<Id>,
    owners: &'a mut IdMap,
    usage: &'a mut IdMap,
}

impl<'a> Survey<'a> {
    /// `None` if there are none.
    fn new(module: &Module, [owners, usage]: [&'a mut IdMap; 2]) -> Option<Survey<'a>> {
        let is_candidate = |&id: &Id| {
            module[id].op == Op::Variable
                && module.class_of(id) == Some(StorageClass::Private)
                && module.pointee(id).is_some_and(|ty| module.is_plain_data(ty))
                && !module.has(id, Marks::SPECIAL | Marks::PINNED)
        };
        let pointers: Vec<Id> = module.globals.iter().copied().filter(is_candidate).collect();
        // A debugger is told where each global is.
        if pointers.is_empty() || module.facts.debug_set != 0 {
            return None;
        }
        pointers.iter().for_each(|&variable| owners.set(variable, variable));
        Some(Survey { pointers, owners, usage })
    }

    /// Any use in `function` also counts as `extra`.
    fn add(&mut self, module: &Module, function: &Function, extra: Usage) {
        for id in function.code() {
            for &operand in module.operands(id) {
                let owner = self.owners.get(operand);
                if owner == 0 {
                    continue;
                }
                let usage = match module[id].op {
                    Op::Load => Usage::READ,
                    Op::Store => Usage::WRITTEN,
                    Op::AccessChain => {
                        self.owners.set(id, owner);
                        self.pointers.push(id);
                        Usage::empty()
                    }
                    _ => Usage::all(),
                };
                self.usage.set(owner, self.usage.get(owner) | (usage | extra).bits());
            }
        }
    }

    /// Whether `pointer` is into one of the variables, which is never used in that way.
    fn is_never(&self, pointer: Id, usage: Usage) -> bool {
        self.owners.has(pointer) && self.usage.get(self.owners.get(pointer)) & usage.bits() == 0
    }
}

pub fn settle_globals(context: &mut Context, functions: &mut Functions) {
    let module = &mut *context.module;
    let Some(mut survey) = Survey::new(module, context.scratch.maps()) else { return };
    functions.all().for_each(|function| survey.add(module, function, Usage::empty()));
    for &pointer in &survey.pointers {
        if module[pointer].op == Op::Variable && survey.is_never(pointer, Usage::WRITTEN) {
            module[pointer].marks |= Marks::NEVER_WRITTEN;
        }
    }
    for block in functions.all_mut().flat_map(|function| &mut function.blocks) {
        block.code.retain(|&id| {
            module[id].op != Op::Store || !survey.is_never(module.operand(id, 0), Usage::READ)
        });
    }
}

pub fn localize_globals(context: &mut Context, entry: &mut Function, others: &Functions) -> bool {
    let module = &mut *context.module;
    let Some(mut survey) = Survey::new(module, context.scratch.maps()) else { return false };
    others.all().for_each(|function| survey.add(module, function, Usage::SHARED));
    survey.add(module, entry, Usage::empty());
    let class = small_literal(StorageClass::Function as u32);
    for &pointer in survey.pointers.iter().filter(|&&it| survey.is_never(it, Usage::SHARED)) {
        module[pointer].ty = module.pointer_type(class, module.operand(module[pointer].ty, 1));
        if module[pointer].op == Op::Variable {
            module.operands_mut(pointer)[0] = class;
            module[pointer].marks.remove(Marks::GLOBAL | Marks::NEVER_WRITTEN);
            entry.variables.push(pointer);
        }
    }
    let mut globals = std::mem::take(&mut module.globals);
    globals.retain(|&id| module.has(id, Marks::GLOBAL));
    module.globals = globals;
    false
}

//! Drops a parameter to which every call gives the same constant or the same resource.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::calls::Functions;
use crate::Id;
use crate::module::{Marks, Module, Operands};

/// `callers_first` has the functions that are not about to be inlined.
pub fn fix_constant_arguments(
    module: &mut Module,
    functions: &mut Functions,
    callers_first: &[Id],
) {
    // A debugger is told each function's parameters.
    if callers_first.len() == 1 || module.facts.debug_set != 0 {
        return;
    }
    let mut calls = FxHashMap::<Id, Vec<Id>>::default();
    for function in functions.all() {
        for call in function.code().filter(|&id| module[id].op == Op::FunctionCall) {
            calls.entry(module.operand(call, 0)).or_default().push(call);
        }
    }
    for &id in callers_first {
        let (Some(calls), Some(function)) = (calls.get(&id), functions.only_called_mut(id)) else {
            continue;
        };
        // From the last, so that the positions of the others hold.
        for position in (1..=function.parameters.len()).rev() {
            let parameter = function.parameters[position - 1];
            let argument_of = |&call: &Id| global_behind(module, module.operand(call, position));
            let Some(argument) = argument_of(&calls[0]) else { continue };
            if module.has(parameter, Marks::SPECIAL | Marks::NON_UNIFORM)
                || calls.iter().any(|call| argument_of(call) != Some(argument))
            {
                continue;
            }
            for &call in calls {
                module.rewrite(call, Op::FunctionCall, &without_operand(module, call, position));
            }
            let signature = without_operand(module, module.operand(id, 1), position);
            module.operands_mut(id)[1] = module.unique(Op::TypeFunction, 0, &signature);
            module.rewrite_as_copy(parameter, argument);
            function.blocks[0].code.insert(0, function.parameters.remove(position - 1));
        }
    }
}

fn global_behind(module: &Module, mut value: Id) -> Option<Id> {
    while module[value].op == Op::CopyObject && !module.has(value, Marks::NON_UNIFORM) {
        value = module.operand(value, 0);
    }
    module.has(value, Marks::GLOBAL).then_some(value)
}

fn without_operand(module: &Module, id: Id, position: usize) -> Operands {
    let mut operands = Operands::from_slice(module.operands(id));
    operands.remove(position);
    operands
}

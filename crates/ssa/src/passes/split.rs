//! Splits a struct, an array or a matrix that is written part by part into a variable for each part.
//!
//! One that is only written whole is left to `promote`, which takes it as a single value.

use rustc_hash::FxHashMap;
use spirv::{Op, StorageClass};

use super::Context;
use super::accesses::{Accesses, find_accesses};
use crate::Id;
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::{Marks, Module, Operands, small_literal};

/// How deep in nested aggregates one run goes.
const MOST_LEVELS: usize = 4;

pub fn split_aggregates(context: &mut Context, function: &mut Function) -> bool {
    let module = &mut *context.module;
    for _ in 0..MOST_LEVELS {
        if !function.variables.iter().any(|&it| aggregate_part_count(module, it).is_some()) {
            break;
        }
        let [owners, replaced] = context.scratch.maps();
        let accesses = find_accesses(module, function, owners);
        let chosen = owners.cleared();
        for (&variable, accesses) in function.variables.iter().zip(&accesses) {
            chosen.set(variable, is_worth_splitting(module, variable, accesses).into());
        }
        if function.variables.extract_if(.., |&mut it| chosen.has(it)).count() == 0 {
            break;
        }
        let (variables, blocks) = (&mut function.variables, &mut function.blocks);
        let parts = FxHashMap::default();
        let mut splitter =
            Splitter { module, chosen, replaced, variables, parts, code: Vec::new() };
        for block in blocks {
            block.code.iter().for_each(|&id| splitter.visit(id));
            std::mem::swap(&mut block.code, &mut splitter.code);
            splitter.code.clear();
        }
    }
    false
}

fn aggregate_part_count(module: &Module, variable: Id) -> Option<usize> {
    let ty = module.pointee(variable).filter(|&ty| module.has(ty, Marks::PLAIN_DATA))?;
    module.part_count(ty).map(|count| count as usize)
}

fn is_worth_splitting(module: &Module, variable: Id, accesses: &Accesses) -> bool {
    let Some(part_count) = aggregate_part_count(module, variable) else { return false };
    let initializer = module.operands(variable).get(1);
    let partial_count = accesses.partial_load_count + accesses.partial_store_count;
    !accesses.escapes
        && !accesses.has_open_first_index
        && (accesses.partial_store_count > 0 || accesses.has_open_index)
        && initializer.is_none_or(|&it| module[it].op == Op::ConstantComposite)
        // Each whole access becomes one for each part.
        && accesses.whole_count * part_count <= 16 + 4 * partial_count
        && (accesses.whole_count == 0 || part_count <= 1024)
}

struct Splitter<'a> {
    module: &'a mut Module,
    chosen: &'a IdMap,
    /// The variable for each access chain that led to just a part.
    replaced: &'a mut IdMap,
    variables: &'a mut Vec<Id>,
    /// By the variable and the index. Only the parts that are used get one.
    parts: FxHashMap<(Id, u32), Id>,
    code: Vec<Id>,
}

impl Splitter<'_> {
    fn visit(&mut self, id: Id) {
        let module = &mut *self.module;
        match module[id].op {
            Op::Load | Op::Store | Op::AccessChain => {}
            _ if module.has(id, Marks::NOTE) && self.chosen.has(module.operand(id, 3)) => return,
            _ => return self.code.push(id),
        }
        let pointer = self.replaced.resolve(module.operand(id, 0));
        module.operands_mut(id)[0] = pointer;
        match module[id].op {
            _ if !self.chosen.has(pointer) => self.code.push(id),
            Op::Load => self.load_parts(id, pointer),
            Op::Store => self.store_parts(id, pointer),
            _ => {
                let mut operands = Operands::from_slice(&module.operands(id)[1..]);
                let index = module.index_value(operands[0]).unwrap_or_default();
                operands[0] = self.part(pointer, index).0;
                if operands.len() == 1 {
                    return self.replaced.set(id, operands[0]);
                }
                self.module.rewrite(id, Op::AccessChain, &operands);
                self.code.push(id);
            }
        }
    }

    /// The variable for a part, and its type.
    fn part(&mut self, whole: Id, index: u32) -> (Id, Id) {
        let module = &mut *self.module;
        let ty =
            module.pointee(whole).and_then(|ty| module.part_type(ty, index)).unwrap_or_default();
        let part = self.parts.entry((whole, index)).or_insert_with(|| {
            let mut operands =
                Operands::from_slice(&[small_literal(StorageClass::Function as u32)]);
            operands.extend(
                module.uses(whole).map(|initializer| module.operand(initializer, index as usize)),
            );
            let pointer_type = module.pointer_type(operands[0], ty);
            let part = module.add(Op::Variable, pointer_type, &operands, whole);
            self.variables.push(part);
            part
        });
        (*part, ty)
    }

    fn load_parts(&mut self, load: Id, whole: Id) {
        let mut values = Operands::new();
        for index in 0..aggregate_part_count(self.module, whole).unwrap_or_default() as u32 {
            let (part, ty) = self.part(whole, index);
            values.push(self.module.add(Op::Load, ty, &[part], load));
        }
        self.module.rewrite(load, Op::CompositeConstruct, &values);
        self.code.extend(values.into_iter().chain([load]));
    }

    fn store_parts(&mut self, store: Id, whole: Id) {
        let value = self.module.operand(store, 1);
        for index in 0..aggregate_part_count(self.module, whole).unwrap_or_default() as u32 {
            let (part, ty) = self.part(whole, index);
            let piece =
                self.module.add(Op::CompositeExtract, ty, &[value, small_literal(index)], store);
            self.code.extend([piece, self.module.add(Op::Store, 0, &[part, piece], store)]);
        }
    }
}

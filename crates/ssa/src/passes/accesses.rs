//! How a function uses its variables.

use spirv::Op;

use crate::Id;
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::{Marks, Module};

/// One for each of [`Function::variables`].
#[derive(Clone, Default)]
pub struct Accesses {
    /// Something other than a plain load or store has a pointer into it.
    pub escapes: bool,
    /// The index that picks its part is not always a constant within the bounds.
    pub has_open_first_index: bool,
    /// Nor is every index, other than one that picks a lane.
    pub has_open_index: bool,
    pub whole_count: usize,
    pub partial_load_count: usize,
    pub partial_store_count: usize,
}

/// `owners` gets, for each pointer into a variable, the variable's position plus one.
pub fn find_accesses(module: &Module, function: &Function, owners: &mut IdMap) -> Vec<Accesses> {
    let mut all = vec![Accesses::default(); function.variables.len()];
    for (position, &variable) in function.variables.iter().enumerate() {
        owners.set(variable, position as u32 + 1);
        let is_plain = module.pointee(variable).is_some_and(|ty| module.is_plain_data(ty));
        all[position].escapes = !is_plain || module.has(variable, Marks::SPECIAL);
    }
    for id in function.code() {
        let (op, operands) = (module[id].op, module.operands(id));
        if !matches!(op, Op::Load | Op::Store | Op::AccessChain) {
            for &operand in operands {
                if owners.has(operand) && !module.has(id, Marks::NOTE) {
                    all[owners.get(operand) as usize - 1].escapes = true;
                }
            }
            continue;
        }
        let (pointer, owner) = (operands[0], owners.get(operands[0]));
        let Some(accesses) = all.get_mut((owner as usize).wrapping_sub(1)) else { continue };
        let is_whole = module[pointer].op == Op::Variable;
        match op {
            Op::AccessChain => {
                owners.set(id, owner);
                let fixed = fixed_index_count(module, id);
                accesses.has_open_first_index |= is_whole && fixed == 0;
                accesses.has_open_index |=
                    fixed < operands.len() - 1 && !ends_in_lane(module, id, fixed);
            }
            _ if operands.len() > 1 + usize::from(op == Op::Store) => accesses.escapes = true,
            _ if is_whole => accesses.whole_count += 1,
            Op::Load => accesses.partial_load_count += 1,
            _ => accesses.partial_store_count += 1,
        }
    }
    all
}

/// How many of the indices of `chain`, from the first, are constants within the bounds.
fn fixed_index_count(module: &Module, chain: Id) -> usize {
    let mut ty = module.pointee(module.operand(chain, 0));
    let is_fixed = |index: &&Id| {
        ty = ty.and_then(|ty| module.part_type(ty, module.fixed_part(ty, **index)?));
        ty.is_some()
    };
    module.operands(chain)[1..].iter().take_while(is_fixed).count()
}

/// Whether the index after the `fixed` ones picks a lane of a vector.
fn ends_in_lane(module: &Module, chain: Id, fixed: usize) -> bool {
    let operands = module.operands(chain);
    let ty = module.pointee(operands[0]).and_then(|ty| module.type_after(ty, &operands[1..=fixed]));
    ty.is_some_and(|ty| module[ty].op == Op::TypeVector)
}

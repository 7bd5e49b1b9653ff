//! What is left of a shader once it is optimized.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Op, StorageClass};

use crate::Id;
use crate::demand::{ALL_LANES, find_demand, mask_of_width};
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::Module;
use crate::nature::{is_arithmetic, is_derivative, moves_lanes, reads_texture};

/// Instructions are counted as a driver meets them: those of a function once for each call, and
/// those of a loop once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub arithmetic: u64,
    /// Shuffles, extracts, inserts and constructors.
    pub shuffles: u64,
    pub texture_reads: u64,
    pub loops: u64,
    /// The uniforms with a texture that the code still uses. An array or a struct is one.
    pub samplers: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub counts: Counts,
    /// The lanes that are read of each input, by its id in the lowered module and the member that is
    /// picked from it, if any. The elements of an array are taken together. What is not read is missing.
    pub input_lanes: InputLanes,
}

pub type InputLanes = FxHashMap<(Id, Option<u32>), u32>;

pub fn count(module: &Module, functions: &[Function]) -> Statistics {
    let (mut statistics, mut samplers) = (Statistics::default(), FxHashSet::default());
    let mut demand = IdMap::default();
    for (function, times) in functions.iter().zip(call_counts(module, functions)) {
        find_demand(module, function, demand.cleared());
        for id in function.instructions() {
            let counter = match module[id].op {
                Op::Bitcast => None,
                op if is_arithmetic(op)
                    || is_derivative(op)
                    || module.standard_op(id).is_some() =>
                {
                    Some(&mut statistics.counts.arithmetic)
                }
                op if moves_lanes(op) => Some(&mut statistics.counts.shuffles),
                op if reads_texture(op) || matches!(op, Op::ImageRead | Op::ImageSparseRead) => {
                    Some(&mut statistics.counts.texture_reads)
                }
                Op::LoopMerge => Some(&mut statistics.counts.loops),
                _ => None,
            };
            if let Some(counter) = counter {
                *counter = counter.saturating_add(times);
            }
            if module[id].op == Op::AccessChain {
                continue;
            }
            for pointer in module.uses(id).filter(|&used| module.pointee(used).is_some()) {
                let root = module.root(pointer);
                if module.class_of(root) == Some(StorageClass::Input) {
                    let member = first_member(module, pointer);
                    *statistics.input_lanes.entry((root, member)).or_default() |=
                        lanes_read(module, &demand, id, pointer);
                } else if module[root].op == Op::Variable && holds_sampler(module, module[root].ty)
                {
                    samplers.insert(root);
                }
            }
        }
    }
    statistics.counts.samplers = samplers.len() as u64;
    statistics
}

/// How often each function is called, directly or not.
fn call_counts(module: &Module, functions: &[Function]) -> Vec<u64> {
    let positions: FxHashMap<Id, usize> = functions.iter().map(|it| it.id).zip(0..).collect();
    let callees = |function: &Function| {
        let named =
            function.code().flat_map(|id| module.uses(id)).filter(|&used| used != function.id);
        named.filter_map(|used| positions.get(&used).copied()).collect::<Vec<_>>()
    };
    let callees: Vec<_> = functions.iter().map(callees).collect();
    let (mut counts, mut waits_for) = (vec![0u64; functions.len()], vec![0; functions.len()]);
    callees.iter().flatten().for_each(|&callee| waits_for[callee] += 1);
    counts[0] = 1;
    let mut ready = vec![0];
    while let Some(caller) = ready.pop() {
        for &callee in &callees[caller] {
            counts[callee] = counts[callee].saturating_add(counts[caller]);
            waits_for[callee] -= 1;
            if waits_for[callee] == 0 {
                ready.push(callee);
            }
        }
    }
    counts
}

/// The member that `pointer` picks from the first struct on its way from its variable.
fn first_member(module: &Module, mut pointer: Id) -> Option<u32> {
    let mut member = None;
    while let (Op::AccessChain, [base, indices @ ..]) =
        (module[pointer].op, module.operands(pointer))
    {
        let is_in_struct = |&position: &usize| {
            let whole =
                module.pointee(*base).and_then(|ty| module.type_after(ty, &indices[..position]));
            whole.is_some_and(|ty| module[ty].op == Op::TypeStruct)
        };
        let position = (0..indices.len()).find(is_in_struct);
        member = position.and_then(|position| module.index_value(indices[position])).or(member);
        pointer = *base;
    }
    member
}

/// Of the input that `user` reads through `pointer`.
fn lanes_read(module: &Module, demand: &IdMap, user: Id, pointer: Id) -> u32 {
    if module[user].op != Op::Load {
        return ALL_LANES;
    }
    if let Some(shape) = module.shape_of(user).filter(|shape| shape.width > 1) {
        return demand.get(user) & mask_of_width(shape.width);
    }
    if module[pointer].op != Op::AccessChain {
        return ALL_LANES;
    }
    module.lane_picked_by(module.operands(pointer)).map_or(ALL_LANES, |(_, lane)| 1 << lane)
}

fn holds_sampler(module: &Module, ty: Id) -> bool {
    match module[ty].op {
        Op::TypePointer if module.literal_at(ty, 0) == StorageClass::UniformConstant as u32 => {
            holds_sampler(module, module.operand(ty, 1))
        }
        Op::TypeArray | Op::TypeRuntimeArray | Op::TypeStruct => {
            module.uses(ty).any(|part| holds_sampler(module, part))
        }
        Op::TypeSampledImage => true,
        // The sixth operand is 1 for a texture, and 2 for a storage image.
        Op::TypeImage => module.literal_at(ty, 5) == 1,
        _ => false,
    }
}

//! Where a variable needs phis: at the iterated dominance frontier of its stores, within its scope.

use smallvec::SmallVec;
use spirv::Op;

use crate::flow::Flow;
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::Module;

/// A phi with more would be too long to encode.
const MOST_PREDECESSORS: usize = 16_000;

#[derive(Clone, Default)]
struct Usage {
    access_count: usize,
    /// The blocks that store to it, in order.
    stored_in: SmallVec<[u32; 4]>,
    /// The last block that has replaced all of it.
    replaced_in: Option<usize>,
    /// Whether any block uses what another has stored.
    crosses_blocks: bool,
    /// The block whose store comes before every other access, on every path.
    born_in: Option<usize>,
}

/// Returns the position of a variable and a block, for each phi. A variable whose phis would be
/// larger than its loads and stores is taken out of `is_promoted`, which keeps the work linear.
pub fn place_phis(
    module: &Module,
    function: &Function,
    flow: &Flow,
    owners: &IdMap,
    is_promoted: &mut [bool],
) -> Vec<(usize, usize)> {
    let mut phis = Vec::new();
    if function.blocks.len() == 1 {
        return phis;
    }
    let frontiers = dominance_frontiers(flow, function.blocks.len());
    // The last variable that got a phi in each block.
    let mut latest = vec![usize::MAX; function.blocks.len()];
    for (variable, usage) in find_usage(module, function, flow, owners).into_iter().enumerate() {
        if !is_promoted[variable] || !usage.crosses_blocks {
            continue;
        }
        let (first, mut room) = (phis.len(), 4 + 2 * usage.access_count);
        let mut open = usage.stored_in;
        'placing: while let Some(block) = open.pop() {
            for join in frontiers[block as usize].iter().map(|&join| join as usize) {
                let is_in_scope =
                    usage.born_in.is_none_or(|it| it != join && flow.dominates(it, join));
                if !is_in_scope || std::mem::replace(&mut latest[join], variable) == variable {
                    continue;
                }
                let cost = flow.predecessors(join).len();
                if cost > room.min(MOST_PREDECESSORS) {
                    is_promoted[variable] = false;
                    phis.truncate(first);
                    break 'placing;
                }
                room -= cost;
                phis.push((variable, join));
                open.push(join as u32);
            }
        }
    }
    phis
}

fn find_usage(module: &Module, function: &Function, flow: &Flow, owners: &IdMap) -> Vec<Usage> {
    let mut all = vec![Usage::default(); function.variables.len()];
    for (index, block) in function.blocks.iter().enumerate() {
        for &id in &block.code {
            let op @ (Op::Load | Op::Store) = module[id].op else { continue };
            let pointer = module.operand(id, 0);
            let Some(usage) = all.get_mut((owners.get(pointer) as usize).wrapping_sub(1)) else {
                continue;
            };
            if op == Op::Store && module[pointer].op == Op::Variable {
                usage.replaced_in = Some(index);
            }
            if usage.access_count == 0 {
                usage.born_in = usage.replaced_in;
            }
            usage.access_count += 1;
            usage.born_in.take_if(|born_in| !flow.dominates(*born_in, index));
            usage.crosses_blocks |= usage.replaced_in != Some(index);
            if op == Op::Store && usage.stored_in.last() != Some(&(index as u32)) {
                usage.stored_in.push(index as u32);
            }
        }
    }
    all
}

/// For each block, the joins that it reaches first without strictly dominating them.
fn dominance_frontiers(flow: &Flow, block_count: usize) -> Vec<SmallVec<[u32; 4]>> {
    let mut frontiers = vec![SmallVec::new(); block_count];
    for join in (1..block_count).filter(|&join| flow.is_reachable(join)) {
        for mut runner in flow.predecessors(join).filter(|&it| flow.is_reachable(it)) {
            while runner != flow.dominator(join) && frontiers[runner].last() != Some(&(join as u32))
            {
                frontiers[runner].push(join as u32);
                runner = flow.dominator(runner);
            }
        }
    }
    frontiers
}

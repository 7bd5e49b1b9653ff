//! How often each value is used, and which of its lanes.

use spirv::Op;

use crate::Id;
use crate::function::Function;
use crate::id_map::IdMap;
use crate::module::Module;

/// A bit for each lane. A value that is no vector is wanted whole if any bit is set.
pub type LaneMask = u32;
pub const ALL_LANES: LaneMask = 0b1111;

pub fn count_uses(module: &Module, function: &Function, counts: &mut IdMap) {
    for id in function.instructions() {
        module.uses(id).for_each(|used| counts.set(used, counts.get(used) + 1));
    }
}

/// Gives `demand` the lanes of each value that something reads.
pub fn find_demand(module: &Module, function: &Function, demand: &mut IdMap) {
    let want = |demand: &mut IdMap, value: Id, lanes: LaneMask| {
        demand.set(value, demand.get(value) | lanes)
    };
    // What goes round a loop is defined after its phi, and is taken to be wanted whole.
    for block in function.blocks.iter().filter(|block| block.is_loop_header(module)) {
        block
            .phis
            .iter()
            .flat_map(|&phi| module.uses(phi))
            .for_each(|used| want(demand, used, ALL_LANES));
    }
    for block in function.blocks.iter().rev() {
        for &id in [block.terminator].iter().chain(block.code.iter().rev()).chain(&block.phis) {
            let lanes = demand.get(id);
            pass_on_demand(module, id, lanes, |value, lanes| want(demand, value, lanes));
        }
    }
}

/// Tells `want` which lanes of each operand go into the `lanes` of `id`.
#[inline]
fn pass_on_demand(module: &Module, id: Id, lanes: LaneMask, mut want: impl FnMut(Id, LaneMask)) {
    let width_of = |value| module.width_of(value);
    let bit = |index| 1 << module.literal_value(index);
    match (module[id].op, module.operands(id)) {
        (Op::CompositeExtract, &[vector, index]) if width_of(vector) > 0 => {
            want(vector, bit(index))
        }
        (Op::CompositeInsert, &[scalar, base, index]) if width_of(id) > 0 => {
            want(scalar, lanes & bit(index));
            want(base, lanes & !bit(index));
        }
        (Op::VectorShuffle, &[first, second, ref indices @ ..])
            if [id, first, second].iter().all(|&it| width_of(it) > 0) =>
        {
            let wanted = (0..).zip(indices).filter(|(lane, _)| lanes >> lane & 1 == 1);
            let both = wanted.fold(0, |both, (_, &index)| both | bit(index));
            want(first, both & mask_of_width(width_of(first)));
            want(second, both >> width_of(first));
        }
        (Op::CompositeConstruct, parts) if width_of(id) > 0 => {
            let mut rest = lanes;
            for &part in parts {
                want(part, rest & mask_of_width(width_of(part)));
                rest >>= width_of(part);
            }
        }
        // Even an unread lane must not come to divide by zero.
        (Op::UDiv | Op::SDiv | Op::UMod | Op::SMod | Op::SRem, operands) => {
            operands.iter().for_each(|&operand| want(operand, ALL_LANES));
        }
        (op, _) => {
            let follows_lanes = lanes != ALL_LANES
                && lanes != 0
                && width_of(id) > 1
                && (op == Op::Phi || module.is_lanewise(id));
            module
                .uses(id)
                .for_each(|used| want(used, if follows_lanes { lanes } else { ALL_LANES }));
        }
    }
}

pub fn mask_of_width(width: usize) -> LaneMask {
    (1 << width) - 1
}

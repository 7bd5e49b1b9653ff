//! About how large a loop would be once it is unrolled and simplified.

use std::ops::Range;

use rustc_hash::FxHashMap;
use spirv::Op;

use super::{CountedLoop, incoming};
use crate::Id;
use crate::function::{Block, Function};
use crate::id_map::IdMap;
use crate::module::{Marks, Module};
use crate::nature::{Memory, Nature};

// What becomes of a value in the loop. One that is neither is the same in every turn.
const FOLDS: u32 = 1;
const VARIES: u32 = 2;

/// The labels and branches of an inner construct. The other blocks run on as one.
const WORDS_IN_A_CONSTRUCT: usize = 15;

/// For each local variable that is indexed at run time, the blocks between which that happens.
pub type Indexing = FxHashMap<Id, Range<usize>>;

pub fn find_indexing(module: &Module, function: &Function) -> Indexing {
    let mut indexing = Indexing::default();
    for (index, block) in function.blocks.iter().enumerate() {
        for &chain in block.code.iter().filter(|&&id| module[id].op == Op::AccessChain) {
            let root = module.root(chain);
            let is_fixed = module.operands(chain)[1..].iter().all(|&it| module.is_constant(it));
            if !is_fixed && module[root].op == Op::Variable && !module.has(root, Marks::GLOBAL) {
                indexing.entry(root).or_insert(index..index).end = index + 1;
            }
        }
    }
    indexing
}

impl CountedLoop {
    /// `blocks` are the loop's own.
    pub(super) fn unrolled_word_count(
        &self,
        module: &Module,
        blocks: &[Block],
        indexing: &Indexing,
        fates: &mut IdMap,
    ) -> usize {
        let (phis, latch) = (&blocks[0].phis, blocks[blocks.len() - 1].label);
        // Other phis that start as constants may stay so. That is tried first, for all at once.
        let starts_constant = |&phi: &Id| module.is_constant(incoming(module, phi, latch, false));
        let hopeful: Vec<Id> = phis.iter().copied().filter(starts_constant).collect();
        let words = self.word_count_with(module, blocks, &hopeful, indexing, fates);
        let folds = |value| fates.get(value) == FOLDS || module.is_constant(value);
        if hopeful.iter().all(|&phi| folds(incoming(module, phi, latch, true))) {
            return words;
        }
        self.word_count_with(module, blocks, &[self.counter], indexing, fates.cleared())
    }

    /// If the phis `constants` are such in each turn.
    fn word_count_with(
        &self,
        module: &Module,
        blocks: &[Block],
        constants: &[Id],
        indexing: &Indexing,
        fates: &mut IdMap,
    ) -> usize {
        blocks.iter().flat_map(|block| &block.phis).for_each(|&phi| fates.set(phi, VARIES));
        constants.iter().for_each(|&phi| fates.set(phi, FOLDS));
        // Unrolling lets such a variable leave memory.
        let is_freed = |id| {
            indexing.get(&id).is_some_and(|it| self.header <= it.start && it.end <= self.merge)
        };
        let (mut once, mut in_each_turn) = (0, 0);
        for block in &blocks[1..] {
            in_each_turn += block.opens.map_or(0, |_| WORDS_IN_A_CONSTRUCT);
            in_each_turn += block.phis.iter().map(|&phi| module.word_count(phi)).sum::<usize>();
            for &id in &block.code {
                let folds = |it: Id| fates.get(it) == FOLDS;
                match module.nature(id) {
                    Nature::Note => {}
                    Nature::Pure | Nature::Load(Memory::Constant)
                        if !module.uses(id).any(|it| fates.has(it)) =>
                    {
                        once += module.word_count(id);
                    }
                    Nature::Pure
                        if module
                            .uses(id)
                            .all(|it| folds(it) || module.is_constant(it) || is_freed(it)) =>
                    {
                        fates.set(id, FOLDS)
                    }
                    Nature::Load(Memory::Own(_)) | Nature::Store(Memory::Own(_))
                        if folds(module.operand(id, 0)) =>
                    {
                        fates.set(id, VARIES)
                    }
                    _ => {
                        // Each turn may need a constant of its own.
                        in_each_turn +=
                            module.word_count(id) + 2 * usize::from(module.uses(id).any(folds));
                        fates.set(id, VARIES);
                    }
                }
            }
        }
        once + self.turns * in_each_turn
    }
}

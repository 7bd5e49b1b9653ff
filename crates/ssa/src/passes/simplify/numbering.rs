//! Value numbering: an instruction that an equal one dominates takes that one's value.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Simplifier;
use crate::Id;
use crate::module::Marks;
use crate::nature::Nature;

pub struct Numbering {
    /// The latest of each kind of instruction, with its run.
    latest: HashTable<(Id, u32)>,
    /// Counts the stretches of code that have neither a label nor an effect in them.
    run: u32,
}

impl Numbering {
    pub fn with_capacity(instruction_count: usize) -> Numbering {
        Numbering { latest: HashTable::with_capacity(instruction_count / 2), run: 0 }
    }

    #[inline]
    pub fn end_run(&mut self) {
        self.run += 1;
    }
}

impl Simplifier<'_> {
    #[inline]
    pub(super) fn number(&mut self, id: Id, nature: Nature) -> Id {
        self.earlier_equal(id, nature).unwrap_or_else(|| self.keep(id))
    }

    /// If there is none, `id` is remembered.
    #[inline]
    pub(super) fn earlier_equal(&mut self, id: Id, nature: Nature) -> Option<Id> {
        let (module, Numbering { latest, run }) = (&*self.module, &mut self.numbering);
        let (instruction, operands) = (module[id], module.operands(id));
        if instruction.marks.contains(Marks::SPECIAL) {
            return None;
        }
        let is_equal = |&(other, _): &(Id, u32)| {
            module.is_instruction(other, instruction.op, instruction.ty, operands)
                && !(module[other].marks ^ instruction.marks).intersects(Marks::DECORATIONS)
        };
        match latest.entry(module.hash_of(id), is_equal, |&(other, _)| module.hash_of(other)) {
            Entry::Occupied(mut entry) => {
                let (other, its_run) = *entry.get();
                let is_available = match nature {
                    Nature::Local => its_run == *run,
                    _ => self.flow.dominates(module[other].block as usize, self.block),
                };
                if is_available {
                    return Some(other);
                }
                *entry.get_mut() = (id, *run);
            }
            Entry::Vacant(entry) => _ = entry.insert((id, *run)),
        }
        None
    }
}

//! Value numbering: an instruction that an equal one dominates takes that one's value.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Simplifier;
use crate::Id;
use crate::id_map::IdMap;
use crate::module::Marks;
use crate::nature::Nature;

/// Has the latest of each kind of instruction.
pub struct Numbering<'a> {
    /// A pure instruction is kept with its highest operand, if it is the first to come there. Most
    /// values have one user, so this keeps the table small, and in the cache.
    first_users: &'a mut IdMap,
    others: HashTable<Numbered>,
    /// Counts the stretches of code that have neither a label nor an effect in them.
    run: u32,
}

#[derive(Clone, Copy)]
struct Numbered {
    id: Id,
    run: u32,
    hash: u64,
}

impl<'a> Numbering<'a> {
    pub fn new(first_users: &'a mut IdMap) -> Numbering<'a> {
        Numbering { first_users, others: HashTable::new(), run: 0 }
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
        let (module, Numbering { first_users, others, run }) = (&*self.module, &mut self.numbering);
        let (instruction, operands) = (module[id], module.operands(id));
        if instruction.marks.contains(Marks::SPECIAL) {
            return None;
        }
        let is_equal = |other: Id| {
            module.is_instruction(other, instruction.op, instruction.ty, operands)
                && !(module[other].marks ^ instruction.marks).intersects(Marks::DECORATIONS)
        };
        let dominates = |other: Id| self.flow.dominates(module[other].block as usize, self.block);
        if nature == Nature::Pure {
            let highest = module.uses(id).max()?;
            let first = first_users.get(highest);
            if first == 0 || is_equal(first) {
                if first != 0 && dominates(first) {
                    return Some(first);
                }
                first_users.set(highest, id);
                return None;
            }
        }
        let numbered = Numbered { id, run: *run, hash: module.hash_of(id) };
        let is_it = |other: &Numbered| other.hash == numbered.hash && is_equal(other.id);
        match others.entry(numbered.hash, is_it, |other| other.hash) {
            Entry::Occupied(mut entry) => {
                let other = *entry.get();
                if other.run == *run || nature == Nature::Pure && dominates(other.id) {
                    return Some(other.id);
                }
                *entry.get_mut() = numbered;
            }
            Entry::Vacant(entry) => _ = entry.insert(numbered),
        }
        None
    }
}

//! A table by id that is emptied in constant time, so that a pass costs what its function does,
//! however large the module is.

use crate::Id;

/// Every id has the value 0 until it is set.
#[derive(Default)]
pub struct IdMap {
    /// An entry counts only if it is of this generation.
    generation: u32,
    entries: Vec<(u32, u32)>,
}

impl IdMap {
    pub fn cleared(&mut self) -> &mut IdMap {
        self.generation += 1;
        self
    }

    /// Takes any operand: a literal has no entry.
    #[inline]
    pub fn get(&self, id: Id) -> u32 {
        match self.entries.get(id as usize) {
            Some(&(generation, value)) if generation == self.generation => value,
            _ => 0,
        }
    }

    #[inline]
    pub fn has(&self, id: Id) -> bool {
        self.get(id) != 0
    }

    /// What stands for `id`, which is itself unless it is set.
    #[inline]
    pub fn resolve(&self, id: Id) -> Id {
        match self.get(id) {
            0 => id,
            other => other,
        }
    }

    /// The same, where what stands for an id may have been replaced in its turn.
    pub fn resolve_fully(&self, mut id: Id) -> Id {
        while self.has(id) {
            id = self.get(id);
        }
        id
    }

    #[inline]
    pub fn set(&mut self, id: Id, value: u32) {
        if id as usize >= self.entries.len() {
            self.grow(id);
        }
        self.entries[id as usize] = (self.generation, value);
    }

    #[cold]
    fn grow(&mut self, id: Id) {
        self.entries.resize(id as usize + 256, (0, 0));
    }
}

/// The tables that the passes share. Each pass clears those that it uses.
#[derive(Default)]
pub struct Scratch([IdMap; 3]);

impl Scratch {
    pub fn maps<const COUNT: usize>(&mut self) -> [&mut IdMap; COUNT] {
        let maps = self.0.first_chunk_mut().expect("no pass needs more tables than there are");
        maps.each_mut().map(IdMap::cleared)
    }
}

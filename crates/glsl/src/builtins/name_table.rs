//! A hash table of names that is filled at compile time.

/// Maps a name to the positions in a static table that may hold it. `SLOTS` is a power of two.
pub(super) struct NameTable<const SLOTS: usize>([(u8, u8); SLOTS]);

const EMPTY: (u8, u8) = (u8::MAX, u8::MAX);

/// FNV-1a, which is simple enough to run at compile time.
const fn hash(name: &str) -> usize {
    let (mut hash, mut rest) = (0x811c_9dc5_u32, name.as_bytes());
    while let [byte, tail @ ..] = rest {
        hash = (hash ^ *byte as u32).wrapping_mul(0x0100_0193);
        rest = tail;
    }
    hash as usize
}

impl<const SLOTS: usize> NameTable<SLOTS> {
    pub const fn new() -> Self {
        NameTable([EMPTY; SLOTS])
    }

    pub const fn insert(&mut self, name: &str, group: usize, index: usize) {
        assert!(index < EMPTY.1 as usize, "split this group of built-ins");
        let mut slot = hash(name) % SLOTS;
        while self.0[slot].0 != EMPTY.0 {
            slot = (slot + 1) % SLOTS;
        }
        self.0[slot] = (group as u8, index as u8);
    }

    /// Each `(group, index)` that may be `name`'s, in order of insertion.
    pub fn candidates(&self, name: &str) -> impl Iterator<Item = (usize, usize)> + use<'_, SLOTS> {
        let slots = (hash(name)..).map(|slot| self.0[slot % SLOTS]);
        slots.take_while(|&slot| slot != EMPTY).map(|(group, index)| (group.into(), index.into()))
    }
}

/// The [`NameTable`] of a slice of slices of entries that have a `name`.
macro_rules! name_table {
    ($groups:expr) => {{
        let mut table = NameTable::new();
        let mut group = 0;
        while group < $groups.len() {
            let mut index = 0;
            while index < $groups[group].len() {
                table.insert($groups[group][index].name, group, index);
                index += 1;
            }
            group += 1;
        }
        table
    }};
}

pub(super) use name_table;

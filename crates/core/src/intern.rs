//! Names stored once, so that comparing them is comparing integers.

use std::hash::Hasher;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use crate::Id;

/// An interned name. Symbols are numbered from 0 without gaps, so side tables are vectors.
pub type Symbol = Id<Box<str>>;

#[derive(Clone, Debug, Default)]
pub struct Interner {
    text: String,
    ranges: Vec<(u32, u32)>,
    table: HashTable<Symbol>,
}

#[inline]
fn hash(name: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(name);
    hasher.finish()
}

impl Interner {
    pub fn with_capacity(names: usize) -> Self {
        Interner {
            text: String::with_capacity(names * 8),
            ranges: Vec::with_capacity(names),
            table: HashTable::with_capacity(names),
        }
    }

    #[inline]
    pub fn intern(&mut self, name: &str) -> Symbol {
        self.get(name).unwrap_or_else(|| self.insert(name))
    }

    /// The symbol of `name`, if it has been interned.
    #[inline]
    pub fn get(&self, name: &str) -> Option<Symbol> {
        let name = name.as_bytes();
        // Names are short: a loop beats a call to `memcmp`.
        let same =
            |known: &[u8]| known.len() == name.len() && known.iter().zip(name).all(|(a, b)| a == b);
        self.table.find(hash(name), |&known| same(bytes(&self.text, &self.ranges, known))).copied()
    }

    fn insert(&mut self, name: &str) -> Symbol {
        let Interner { text, ranges, table } = self;
        let symbol = Symbol::new(ranges.len());
        ranges.push((text.len() as u32, (text.len() + name.len()) as u32));
        text.push_str(name);
        table.insert_unique(hash(name.as_bytes()), symbol, |&known| {
            hash(bytes(text, ranges, known))
        });
        symbol
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Symbol, &str)> {
        (0..self.len()).map(Symbol::new).map(|symbol| (symbol, &self[symbol]))
    }
}

#[inline]
fn bytes<'a>(text: &'a str, ranges: &[(u32, u32)], symbol: Symbol) -> &'a [u8] {
    let (start, end) = ranges[symbol.index()];
    &text.as_bytes()[start as usize..end as usize]
}

impl Index<Symbol> for Interner {
    type Output = str;

    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        let (start, end) = self.ranges[symbol.index()];
        &self.text[start as usize..end as usize]
    }
}

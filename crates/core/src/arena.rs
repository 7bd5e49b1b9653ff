//! Flat storage addressed by typed 32-bit handles.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// A handle to a `T` in an [`Arena`]. `Option<Id<T>>` is 32 bits too.
pub struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Id(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

/// A vector that is indexed by [`Id`].
#[derive(Clone, Debug)]
pub struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena(Vec::new())
    }
}

impl<T> Arena<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Arena(Vec::with_capacity(capacity))
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Id<T> {
        let id = Id::new(self.0.len());
        self.0.push(item);
        id
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Forgets the items and keeps their memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps the first `len` items.
    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + use<T> {
        (0..self.0.len()).map(Id::new)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> + ExactSizeIterator {
        self.ids().zip(&self.0)
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A handle to a sequence of [`Id`]s in a [`ListArena`].
pub type List<T> = Id<Box<[T]>>;

/// Sequences of handles, each stored after its length, so that a node needs 32 bits for one.
#[derive(Clone, Debug)]
pub struct ListArena<T>(Vec<Id<T>>);

impl<T> Default for ListArena<T> {
    fn default() -> Self {
        ListArena(Vec::new())
    }
}

impl<T> ListArena<T> {
    #[inline]
    pub fn push(&mut self, items: &[Id<T>]) -> List<T> {
        let list = Id::new(self.0.len());
        self.0.push(Id::new(items.len()));
        self.0.extend_from_slice(items);
        list
    }

    /// Forgets the lists and keeps their memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<T> Index<List<T>> for ListArena<T> {
    type Output = [Id<T>];

    #[inline]
    fn index(&self, list: List<T>) -> &[Id<T>] {
        &self.0[list.index() + 1..][..self.0[list.index()].index()]
    }
}

impl<T> IntoIterator for Arena<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

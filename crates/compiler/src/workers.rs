//! How work on many files is shared out. The library starts no thread of its own for it.

use std::sync::{Mutex, PoisonError};

/// Runs independent pieces of work, in any order and on any threads.
pub trait Workers: Send + Sync {
    /// Calls `work` once with each number below `count`, and returns when all calls have.
    fn run(&self, count: usize, work: &(dyn Fn(usize) + Sync));
}

/// Does all work on the caller's thread.
pub(crate) struct CallingThread;

impl Workers for CallingThread {
    fn run(&self, count: usize, work: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(work);
    }
}

impl dyn Workers {
    /// `work` on each item, with the results in the order of the items.
    pub(crate) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
        self.run(items.len(), &|position| {
            let result = work(&items[position]);
            *results[position].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        });
        let result_of = |slot: Mutex<Option<T>>| {
            let result = slot.into_inner().unwrap_or_else(PoisonError::into_inner);
            result.expect("`Workers::run` calls the work once for each item")
        };
        results.into_iter().map(result_of).collect()
    }
}

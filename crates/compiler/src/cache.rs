//! What has been worked out about each path, shared between threads.

use std::convert::Infallible;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// Keyed by a path's bytes, which hash far faster than its components.
pub(crate) struct Cache<T>(Mutex<FxHashMap<OsString, T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Cache(Mutex::default())
    }
}

impl<T: Clone> Cache<T> {
    fn entries(&self) -> MutexGuard<'_, FxHashMap<OsString, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `compute` runs without the lock, so it may use the cache, and two threads may both run it.
    /// A failure is not kept.
    pub fn get_or_try<E>(
        &self,
        path: &Path,
        compute: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(known) = self.entries().get(path.as_os_str()) {
            return Ok(known.clone());
        }
        let value = compute()?;
        self.entries().insert(path.into(), value.clone());
        Ok(value)
    }

    pub fn get_or(&self, path: &Path, compute: impl FnOnce() -> T) -> T {
        let Ok(value) = self.get_or_try(path, || Ok::<_, Infallible>(compute()));
        value
    }

    pub fn forget_where(&self, mut is_stale: impl FnMut(&Path, &T) -> bool) {
        self.entries().retain(|path, value| !is_stale(Path::new(path), value));
    }
}

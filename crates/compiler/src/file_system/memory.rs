//! A file system that lives in memory, for tests and for hosts without a disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{EntryKind, FileSystem, Replacement, read_bytes};
use crate::Error;

/// Relative paths start at `/`. It has no links, and gives `.gitignore` no meaning.
#[derive(Debug, Default)]
pub struct MemoryFileSystem {
    files: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
}

impl MemoryFileSystem {
    pub fn new<P: AsRef<Path>, C: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, C)>) -> Self {
        let file_system = MemoryFileSystem::default();
        for (path, content) in files {
            file_system.set(path, content);
        }
        file_system
    }

    /// Makes or replaces a file.
    pub fn set(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        self.files().insert(self.absolute(path.as_ref()), content.as_ref().to_vec());
    }

    pub fn remove(&self, path: impl AsRef<Path>) {
        self.files().remove(&self.absolute(path.as_ref()));
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What `select` makes of the paths in `folder`, which it gets from that folder on.
    fn inside<T>(
        &self,
        folder: &Path,
        select: impl FnOnce(&mut dyn Iterator<Item = &Path>) -> T,
    ) -> T {
        let (files, folder) = (self.files(), self.absolute(folder));
        let following = files.range(folder.clone()..);
        select(&mut following.map_while(|(path, _)| path.strip_prefix(&folder).ok()))
    }
}

impl FileSystem for MemoryFileSystem {
    fn base_folder(&self) -> &Path {
        Path::new("/")
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        self.inside(path, |paths| {
            let is_itself = paths.next()?.as_os_str().is_empty();
            Some(if is_itself { EntryKind::File } else { EntryKind::Folder })
        })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let files = self.files();
        let bytes = files.get(&self.absolute(path)).ok_or(io::ErrorKind::NotFound)?;
        read_bytes(&bytes[..], bytes.len() as u64)
    }

    fn is_read_only(&self, _: &Path) -> bool {
        false
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.absolute(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries: BTreeSet<_> = self.inside(folder, |paths| {
            paths.filter_map(|path| Some(folder.join(path.iter().next()?))).collect()
        });
        entries.into_iter().collect()
    }

    fn walk(&self, folder: &Path) -> Vec<io::Result<PathBuf>> {
        let is_left_out = |part: &std::ffi::OsStr| {
            part == "node_modules" || part.as_encoded_bytes().starts_with(b".")
        };
        self.inside(folder, |paths| {
            let kept = paths.filter(|path| !path.iter().any(is_left_out));
            kept.map(|path| Ok(folder.join(path))).collect()
        })
    }

    fn write_product(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.set(path, bytes);
        Ok(())
    }

    fn replace_sources(
        &self,
        files: &[Replacement],
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<(), Error> {
        if is_interrupted() {
            return Err(Error::Cancelled);
        }
        self.files().extend(files.iter().map(|file| (self.absolute(file.path), file.new.clone())));
        Ok(())
    }
}

//! The one way to the outside world: every file is read, listed and written through [`FileSystem`].

mod disk;
mod memory;

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub use disk::Disk;
pub use memory::MemoryFileSystem;
use swizzle_core::limits;

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// A pipe or a device.
    Special,
}

/// Where a [`Compiler`](crate::Compiler) finds its files. Links are followed everywhere but in
/// [`walk`](FileSystem::walk).
pub trait FileSystem: Send + Sync {
    /// The absolute folder at which relative paths start.
    fn base_folder(&self) -> &Path;

    /// `None` if there is nothing at `path`.
    fn kind(&self, path: &Path) -> Option<EntryKind>;

    /// Fails with [`io::ErrorKind::FileTooLarge`] past 64 MiB.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn is_read_only(&self, path: &Path) -> bool;

    /// The one absolute path of a file, which need not exist yet.
    fn real_path(&self, path: &Path) -> PathBuf;

    /// What lies directly in `folder`, in the order of the names. Each path starts with `folder`.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The files at any depth in `folder`, in the order of their names, without hidden files,
    /// `node_modules` and what the project ignores. Each path starts with `folder`.
    fn walk(&self, folder: &Path) -> Vec<io::Result<PathBuf>>;

    /// Replaces a file that can be made again in one step, making its folder if need be.
    fn write_product(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Replaces all of these files or none, and so that a power cut loses no content.
    /// It gives up with [`Error::Cancelled`] if `is_interrupted` says so before the first is replaced.
    fn replace_sources(
        &self,
        files: &[Replacement],
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<(), Error>;

    /// `path` from the root, without `.` and `..`. Links are not followed.
    fn absolute(&self, path: &Path) -> PathBuf {
        without_dots(&self.base_folder().join(path))
    }

    /// The deepest folder that holds all of these folders, as an absolute path.
    fn common_folder(&self, folders: &[PathBuf]) -> PathBuf {
        let shared_start = |a: PathBuf, b: PathBuf| {
            a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(part, _)| part).collect()
        };
        folders.iter().map(|it| self.absolute(it)).reduce(shared_start).unwrap_or_default()
    }
}

/// A file's content as it is, and as it should be.
#[derive(Clone, Debug)]
pub struct Replacement<'a> {
    pub path: &'a Path,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match (part, plain.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than 64 MiB")
}

fn read_bytes(reader: impl io::Read, expected_size: u64) -> io::Result<Vec<u8>> {
    use io::Read;
    let limit = limits::SOURCE_BYTES as u64;
    let mut bytes = Vec::with_capacity(expected_size.min(limit) as usize + 1);
    if expected_size > limit || reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Text is UTF-8 unless a byte-order mark says otherwise.
pub(crate) fn decode(bytes: &[u8]) -> Arc<str> {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

/// All of a stream as the text of a source, for [`Compiler::set_text`](crate::Compiler::set_text).
pub fn read_text(reader: impl io::Read) -> io::Result<Arc<str>> {
    read_bytes(reader, 0).map(|bytes| decode(&bytes))
}

//! Editing the user's files: all of them or none, with every byte outside the edits kept.
//!
//! A rewrite is made only if it is right for every configuration and every reader in the project.

mod advice;
mod copies;
mod edits;
mod fix;
mod foreign;
mod host_file;
mod host_index;
mod literals;
mod pack;
mod proposals;
mod readers;
mod rename;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use advice::PackAdvice;
pub(crate) use edits::keep_words_apart;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
pub use fix::{Fixes, Unfixed};
pub use pack::Packing;
pub(crate) use readers::ProjectReaders;
pub use rename::{NameReach, Renaming};

use crate::{Error, FileSystem, Replacement};

/// A file's text as it was read, and as it should be.
#[derive(Clone)]
pub struct Rewrite {
    pub path: PathBuf,
    pub old: Arc<str>,
    pub new: String,
    /// Where it was read from.
    file_system: Arc<dyn FileSystem>,
}

impl fmt::Debug for Rewrite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rewrite { path, old, new, .. } = self;
        f.debug_struct("Rewrite").field("path", path).field("old", old).field("new", new).finish()
    }
}

/// Writes every file, in the encoding that it has, or fails and leaves all as they were.
pub fn write_all(rewrites: &[Rewrite]) -> Result<(), Error> {
    write_all_unless(rewrites, &|| false)
}

/// Like [`write_all`], but changes nothing if `is_interrupted` says so while the new texts are
/// being put on the disk. Replacing the old ones, which takes a moment, is not interrupted.
pub fn write_all_unless(
    rewrites: &[Rewrite],
    is_interrupted: &dyn Fn() -> bool,
) -> Result<(), Error> {
    let Some(first) = rewrites.first() else { return Ok(()) };
    let replacements = rewrites.iter().map(Rewrite::replacement).collect::<Result<Vec<_>, _>>()?;
    first.file_system.replace_sources(&replacements, is_interrupted)
}

impl Rewrite {
    /// Fails if writing this file would, as far as can be told beforehand.
    pub fn ensure_writable(&self) -> Result<(), Error> {
        self.replacement().map(drop)
    }

    /// The new text with the file's byte-order mark and in its encoding.
    fn replacement(&self) -> Result<Replacement<'_>, Error> {
        let path: &Path = &self.path;
        let refuse = |why: &str| Err(Error::Rewrite { path: path.to_owned(), reason: why.into() });
        let old = self.file_system.read(path).map_err(Error::reading(path))?;
        let (text, encoding, malformed) = UTF_8.decode(&old);
        if malformed {
            return refuse("it has bytes that are not UTF-8, and they would be lost");
        } else if text != *self.old {
            return refuse("it changed after it was read");
        } else if self.file_system.is_read_only(path) {
            return refuse("it is read-only");
        }
        let mut new = old[..Encoding::for_bom(&old).map_or(0, |(_, length)| length)].to_vec();
        if encoding == UTF_16LE {
            new.extend(self.new.encode_utf16().flat_map(u16::to_le_bytes));
        } else if encoding == UTF_16BE {
            new.extend(self.new.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            new.extend(self.new.bytes());
        }
        Ok(Replacement { path, old, new })
    }
}

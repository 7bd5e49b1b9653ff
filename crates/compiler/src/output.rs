//! Writing files so that a reader sees the old content or the new, and never a part.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// New content that is on the disk beside its file, and has not yet replaced it.
pub(crate) struct Staged {
    temporary: TempPath,
    destination: PathBuf,
}

impl Staged {
    /// A link is followed, and a file that exists keeps its permissions.
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Staged> {
        let destination = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
        let folder = destination.parent().unwrap_or(Path::new(""));
        let create = || {
            tempfile::Builder::new()
                .prefix(".swizzle-")
                .make_in(folder, |path| fs::File::create_new(path))
        };
        let mut file = match create() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                fs::create_dir_all(folder).and_then(|()| create())
            }
            other => other,
        }?;
        file.as_file_mut().write_all(bytes)?;
        if let Ok(old) = destination.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Staged { temporary: file.into_temp_path(), destination })
    }

    pub fn commit(self) -> io::Result<()> {
        self.temporary.persist(self.destination).map_err(|failure| failure.error)
    }

    /// Like [`Self::commit`], for a file that can be made again. Linux starts writing a file to the
    /// disk when it is renamed over another, which takes longer than compiling it. An exchange is
    /// as atomic, and leaves the old content under the temporary name, which is then removed.
    fn commit_product(self) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{CWD, RenameFlags, renameat_with};
            if renameat_with(CWD, &*self.temporary, CWD, &self.destination, RenameFlags::EXCHANGE)
                .is_ok()
            {
                return Ok(());
            }
        }
        self.commit()
    }
}

/// Replaces the file at `path` in one step, making its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let result = match path.metadata() {
        // A device or a pipe is written to, not replaced.
        Ok(metadata) if !metadata.is_file() => fs::write(path, bytes),
        _ => Staged::new(path, bytes).and_then(Staged::commit_product),
    };
    result.map_err(Error::writing(path))
}

/// The rule that tells Make or Ninja which files `targets` were made from.
pub fn dependency_rule(targets: &[impl AsRef<Path>], sources: &[impl AsRef<Path>]) -> String {
    fn list(paths: &[impl AsRef<Path>]) -> String {
        let escape = |path: &Path| {
            path.to_string_lossy().replace('$', "$$").replace('#', "\\#").replace(' ', "\\ ")
        };
        paths.iter().map(|path| escape(path.as_ref())).collect::<Vec<_>>().join(" ")
    }
    format!("{}: {}\n", list(targets), list(sources))
}

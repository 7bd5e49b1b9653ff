//! The machine's own file system.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::{EntryKind, FileSystem, Replacement, read_bytes};
use crate::Error;

#[derive(Clone, Debug)]
pub struct Disk {
    base_folder: PathBuf,
}

impl Disk {
    /// Relative paths start at `base_folder`, which is absolute.
    pub fn new(base_folder: impl Into<PathBuf>) -> Disk {
        Disk { base_folder: base_folder.into() }
    }

    /// Relative paths start at what is now the process's current folder.
    pub fn in_current_folder() -> Disk {
        Disk::new(std::env::current_dir().unwrap_or_default())
    }

    fn locate(&self, path: &Path) -> PathBuf {
        self.base_folder.join(path)
    }

    /// Puts a source's new content on the disk for good, without replacing the source yet.
    fn stage_source(&self, path: &Path, bytes: &[u8]) -> Result<(TempPath, PathBuf), Error> {
        let stage_and_flush = || {
            let (file, destination) = stage(self.locate(path), bytes)?;
            file.as_file().sync_all()?;
            Ok((file.into_temp_path(), destination))
        };
        stage_and_flush().map_err(Error::writing(path))
    }
}

/// Writes `bytes` to a temporary file, and returns it with the file that it is to replace.
/// A link is followed, and a file that exists keeps its permissions.
fn stage(path: PathBuf, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    let destination = if path.is_symlink() { path.canonicalize()? } else { path };
    let folder = destination.parent().unwrap_or(Path::new(""));
    let create = || {
        tempfile::Builder::new().prefix(".swizzle-").make_in(folder, |path| File::create_new(path))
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
    Ok((file, destination))
}

impl FileSystem for Disk {
    fn base_folder(&self) -> &Path {
        &self.base_folder
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        Some(match self.locate(path).metadata().ok()? {
            metadata if metadata.is_file() => EntryKind::File,
            metadata if metadata.is_dir() => EntryKind::Folder,
            _ => EntryKind::Special,
        })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(self.locate(path))?;
        let size = file.metadata()?.len();
        read_bytes(file, size)
    }

    fn is_read_only(&self, path: &Path) -> bool {
        self.locate(path).metadata().is_ok_and(|metadata| metadata.permissions().readonly())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let path = self.locate(path);
        let through_ancestor = |ancestor: &Path| {
            let mut real = ancestor.canonicalize().ok()?;
            real.extend(path.strip_prefix(ancestor).ok()?);
            Some(real)
        };
        super::without_dots(&path.ancestors().find_map(through_ancestor).unwrap_or(path.clone()))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = self.locate(folder).read_dir().into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
        names.sort();
        names.into_iter().map(|name| folder.join(name)).collect()
    }

    fn walk(&self, folder: &Path) -> Vec<io::Result<PathBuf>> {
        let root = self.real_path(folder);
        let mut builder = ignore::WalkBuilder::new(&root);
        builder
            .require_git(false)
            .git_global(false)
            .filter_entry(|entry| entry.file_name() != "node_modules")
            .sort_by_file_name(Ord::cmp);
        let is_file = |entry: &ignore::DirEntry| match entry.file_type() {
            Some(kind) if kind.is_symlink() => entry.path().is_file(),
            kind => kind.is_some_and(|kind| kind.is_file()),
        };
        let found = builder.build().filter_map(|entry| match entry {
            Ok(entry) if is_file(&entry) => {
                Some(Ok(folder.join(entry.path().strip_prefix(&root).ok()?)))
            }
            Ok(_) => None,
            Err(error) => Some(Err(io::Error::other(error))),
        });
        found.collect()
    }

    fn write_product(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // A device, a pipe or a stream of the process is written to, not replaced.
        let is_stream =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|it| path.starts_with(it));
        if is_stream || self.kind(path).is_some_and(|kind| kind != EntryKind::File) {
            return fs::write(self.locate(path), bytes);
        }
        let (file, destination) = stage(self.locate(path), bytes)?;
        file.persist(destination).map(drop).map_err(|failure| failure.error)
    }

    fn replace_sources(
        &self,
        files: &[Replacement],
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<(), Error> {
        let mut staged = Vec::new();
        for file in files {
            staged.push(self.stage_source(file.path, &file.new)?);
            if is_interrupted() {
                return Err(Error::Cancelled);
            }
        }
        for (done, (temporary, destination)) in staged.into_iter().enumerate() {
            let Err(failure) = temporary.persist(destination) else { continue };
            for file in &files[..done] {
                let (temporary, destination) = self.stage_source(file.path, &file.old)?;
                temporary.persist(destination).map_err(|it| Error::writing(file.path)(it.error))?;
            }
            return Err(Error::writing(files[done].path)(failure.error));
        }
        Ok(())
    }
}

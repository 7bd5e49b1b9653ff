//! Reading files: unsaved text first, then the disk, each include once.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use swizzle_core::{IncludeError, IncludeRequest, Includer, SourceFile, limits};

/// What has been worked out about each path, shared between threads.
pub(crate) struct Cache<T>(Mutex<FxHashMap<PathBuf, T>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Cache(Mutex::default())
    }
}

impl<T: Clone> Cache<T> {
    /// `compute` runs without the lock, so it may use the cache, and two threads may both run it.
    pub fn get_or<E>(&self, path: &Path, compute: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = entries().get(path) {
            return Ok(known.clone());
        }
        let value = compute()?;
        entries().insert(path.to_owned(), value.clone());
        Ok(value)
    }
}

#[derive(Default)]
pub(crate) struct Files {
    /// Text that stands in for a file, by absolute path.
    pub unsaved: FxHashMap<PathBuf, Arc<str>>,
    pub included: Cache<SourceFile>,
}

impl Files {
    pub fn read(&self, path: &Path) -> io::Result<Arc<str>> {
        match self.unsaved_text(path) {
            Some(text) => Ok(text),
            None => {
                let file = File::open(path)?;
                let size = file.metadata()?.len();
                read_text(file, size)
            }
        }
    }

    fn unsaved_text(&self, path: &Path) -> Option<Arc<str>> {
        if self.unsaved.is_empty() { None } else { self.unsaved.get(&absolute(path)).cloned() }
    }

    /// Reads a file that many others may include.
    pub fn include(&self, path: &Path) -> Result<SourceFile, IncludeError> {
        let read = || match self.read(path) {
            Ok(text) => Ok(source_file(&simplified(path), text)),
            Err(error) if is_absent(&error) => Err(IncludeError::NotFound),
            Err(error) => Err(IncludeError::Unreadable(error.to_string())),
        };
        if self.unsaved_text(path).is_some() { read() } else { self.included.get_or(path, read) }
    }
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | IsADirectory)
}

/// All of `reader` as text. It is UTF-8 unless a byte-order mark says otherwise.
pub fn read_text(reader: impl Read, expected_size: u64) -> io::Result<Arc<str>> {
    let limit = limits::SOURCE_BYTES as u64;
    let mut bytes = Vec::with_capacity(expected_size.min(limit) as usize + 1);
    if expected_size > limit || reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than 64 MiB"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into())
}

pub(crate) fn source_file(path: &Path, text: Arc<str>) -> SourceFile {
    let real = path.canonicalize().unwrap_or_else(|_| absolute(path));
    SourceFile { path: Arc::new(swizzle_core::FilePath { spelled: path.to_owned(), real }), text }
}

/// `path` from the root, without `.` and `..`. Links are not followed.
pub fn absolute(path: &Path) -> PathBuf {
    without_dots(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

fn without_dots(path: &Path) -> PathBuf {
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

/// `path` without `.` and `..`, unless a link makes that another file.
pub(crate) fn simplified(path: &Path) -> PathBuf {
    let plain = without_dots(path);
    let climbs = path.components().any(|part| part == Component::ParentDir);
    if climbs && plain.canonicalize().ok() != path.canonicalize().ok() {
        path.to_owned()
    } else {
        plain
    }
}

/// `path` as messages name it: from the current folder, if it is in there.
pub(crate) fn shown(path: &Path) -> &Path {
    std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path)
}

/// Looks beside the including file, unless the path is in angle brackets, and then in `folders`.
pub(crate) struct SearchPath<'a> {
    pub files: &'a Files,
    pub folders: &'a [PathBuf],
}

impl Includer for SearchPath<'_> {
    fn include(&self, request: IncludeRequest<'_>) -> Result<SourceFile, IncludeError> {
        // Shaders written on Windows often part folders with a backslash.
        let path = request.path.replace('\\', "/");
        let beside = request
            .from
            .and_then(|from| from.spelled.parent())
            .filter(|_| !request.angled || Path::new(&path).is_absolute());
        let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let mut attempts = folders.map(|folder| self.files.include(&folder.join(&path)));
        attempts
            .find(|attempt| !matches!(attempt, Err(IncludeError::NotFound)))
            .unwrap_or(Err(IncludeError::NotFound))
    }
}

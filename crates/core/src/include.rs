//! How a front end asks for another file without touching the file system.

use std::path::PathBuf;
use std::sync::Arc;

/// Where a file is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePath {
    /// As the user or an include reached it. Messages and dependency files use this.
    pub spelled: PathBuf,
    /// The same for the same file, however it was reached: absolute, with links followed.
    pub real: PathBuf,
}

/// A file that has been read.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: Arc<FilePath>,
    pub text: Arc<str>,
}

#[derive(Clone, Copy, Debug)]
pub struct IncludeRequest<'a> {
    /// As written in the directive.
    pub path: &'a str,
    /// The file that holds the directive, if a file does.
    pub from: Option<&'a FilePath>,
    /// `<path>` rather than `"path"`: the including file's folder is not searched.
    pub angled: bool,
    /// The files whose includes have led to `from`, outermost first.
    pub outer: &'a [Arc<FilePath>],
}

impl<'a> IncludeRequest<'a> {
    /// A request from a file that nothing is known to include.
    pub fn new(path: &'a str, from: Option<&'a FilePath>, angled: bool) -> Self {
        IncludeRequest { path, from, angled, outer: &[] }
    }
}

#[derive(Clone, Debug)]
pub enum IncludeError {
    NotFound,
    /// It exists and could not be used, for this reason.
    Unreadable(String),
}

pub trait Includer {
    fn include(&self, request: IncludeRequest<'_>) -> Result<SourceFile, IncludeError>;
}

/// A fixed set of `(path, text)` files. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryIncluder<'a>(pub &'a [(&'a str, &'a str)]);

impl Includer for MemoryIncluder<'_> {
    fn include(&self, request: IncludeRequest<'_>) -> Result<SourceFile, IncludeError> {
        let found = self.0.iter().find(|(path, _)| *path == request.path);
        let &(name, text) = found.ok_or(IncludeError::NotFound)?;
        let path = FilePath { spelled: name.into(), real: name.into() };
        Ok(SourceFile { path: Arc::new(path), text: text.into() })
    }
}

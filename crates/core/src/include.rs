//! How a front end asks for another file without touching the file system.

use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct IncludeRequest<'a> {
    /// As written in the directive.
    pub path: &'a str,
    /// The name of the source that holds the directive.
    pub from: &'a str,
    /// `<path>` rather than `"path"`: the including file's folder is not searched.
    pub angled: bool,
}

#[derive(Clone, Debug)]
pub struct IncludedFile {
    /// The same for the same file, however it was reached.
    pub name: Arc<str>,
    pub text: Arc<str>,
}

#[derive(Clone, Debug)]
pub enum IncludeError {
    NotFound,
    /// It exists and could not be used, for this reason.
    Unreadable(String),
}

pub trait Includer {
    fn include(&self, request: IncludeRequest<'_>) -> Result<IncludedFile, IncludeError>;
}

/// A fixed set of `(path, text)` files. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryIncluder<'a>(pub &'a [(&'a str, &'a str)]);

impl Includer for MemoryIncluder<'_> {
    fn include(&self, request: IncludeRequest<'_>) -> Result<IncludedFile, IncludeError> {
        let found = self.0.iter().find(|(path, _)| *path == request.path);
        let &(name, text) = found.ok_or(IncludeError::NotFound)?;
        Ok(IncludedFile { name: name.into(), text: text.into() })
    }
}

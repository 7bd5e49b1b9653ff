//! Why a call could not do its job.

use std::fmt;
use std::path::{Path, PathBuf};

#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: std::io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: std::io::Error },
    #[error("{}: {message}", path.display())]
    Config { path: PathBuf, message: String },
    /// Editing the file would damage it.
    #[error("{} is left as it is: {reason}", path.display())]
    Rewrite { path: PathBuf, reason: String },
    /// The settings ask for something that can't be done.
    #[error("{0}")]
    Usage(String),
    /// The input has errors. This is their rendered text.
    #[error("{0}")]
    Input(String),
    /// The caller asked for the work to stop. No file was changed.
    #[error("the work was interrupted, and nothing was changed")]
    Cancelled,
}

impl Error {
    #[cfg(not(all(feature = "web", feature = "dreamshader")))]
    pub(crate) fn needs_feature(path: &Path, feature: &str) -> Error {
        let path = path.display();
        Error::Usage(format!("{path}: this needs the feature `{feature}` of swizzle-compiler"))
    }

    pub(crate) fn reading(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
        |source| Error::Read { path: path.to_owned(), source }
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
        |source| Error::Write { path: path.to_owned(), source }
    }
}

/// As `Display`, because this is what a build script prints when its `main` returns an error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

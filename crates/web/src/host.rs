//! What the checker needs to know of the project around a file.

use swizzle_core::{FilePath, SourceFile};

use crate::ProjectFiles;

pub trait Host: Sync {
    /// The file that `from` would get by importing `specifier`.
    fn resolve(&self, from: &FilePath, specifier: &str) -> Option<SourceFile>;

    /// Whether the nearest `package.json` is, or depends on, `package`.
    fn depends_on(&self, package: &str) -> bool;

    /// The file that an include which starts with `/` means to the project's bundler.
    fn file_from_root(&self, path: &str) -> Option<SourceFile>;

    /// Whether the project's bundler leaves out an include of a file that is there already.
    fn includes_each_file_once(&self) -> bool;

    /// The scripts, pages and shaders of the project. Reading them takes time, so a check that finds
    /// nothing amiss does not ask.
    fn project_files(&self) -> &ProjectFiles;

    /// The number after `0.` in the version of the installed Three.js.
    fn three_revision(&self) -> Option<u32>;

    /// A file under its `src/renderers`.
    fn three_file(&self, path: &str) -> Option<SourceFile>;

    fn chunk_names(&self) -> Vec<String>;
}

//! Reading sources: unsaved text first, then the file system, and each include once.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use swizzle_core::{FilePath, IncludeError, IncludeRequest, Includer, SourceFile};
use swizzle_glsl::Tool;

use crate::Settings;
use crate::cache::Cache;
use crate::file_system::{self, EntryKind, FileSystem};

pub(crate) struct Files {
    pub system: Arc<dyn FileSystem>,
    /// Text that stands in for a file, by its real path.
    pub unsaved: FxHashMap<PathBuf, Arc<str>>,
    /// By the path as it was spelled.
    pub included: Cache<SourceFile>,
}

impl Files {
    pub fn new(system: Arc<dyn FileSystem>) -> Files {
        Files { system, unsaved: FxHashMap::default(), included: Cache::default() }
    }

    pub fn file_path(&self, path: &Path) -> Arc<FilePath> {
        Arc::new(FilePath { spelled: path.to_owned(), real: self.system.real_path(path) })
    }

    /// Reads what the user named, which may be a pipe.
    pub fn read_named(&self, path: &Path) -> io::Result<SourceFile> {
        let path = self.file_path(path);
        let text = match self.unsaved.get(&path.real) {
            Some(text) => text.clone(),
            None => file_system::decode(&self.system.read(&path.spelled)?),
        };
        Ok(SourceFile { path, text })
    }

    /// Reads a file that the user did not name. A pipe is refused, since reading it might never end.
    pub fn read(&self, path: &Path) -> io::Result<SourceFile> {
        match self.system.kind(path) {
            Some(EntryKind::File) => self.read_named(path),
            _ if self.is_unsaved(path) => self.read_named(path),
            Some(EntryKind::Special) => Err(io::Error::other("it is not an ordinary file")),
            Some(EntryKind::Folder) | None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn is_unsaved(&self, path: &Path) -> bool {
        !self.unsaved.is_empty() && self.unsaved.contains_key(&self.system.real_path(path))
    }

    /// Reads a file that many others may include.
    pub fn include(&self, path: &Path) -> Result<SourceFile, IncludeError> {
        self.included.get_or_try(path, || match self.read(path) {
            Ok(file) => Ok(self.simplified(file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(IncludeError::NotFound),
            Err(error) => Err(IncludeError::Unreadable(error.to_string())),
        })
    }

    fn simplified(&self, file: SourceFile) -> SourceFile {
        let spelled = self.without_needless_dots(&file.path.spelled);
        SourceFile { path: Arc::new(FilePath { spelled, real: file.path.real.clone() }), ..file }
    }

    /// `path` without `.` and `..`, unless a link makes that another file.
    pub fn without_needless_dots(&self, path: &Path) -> PathBuf {
        let plain = file_system::without_dots(path);
        let climbs = path.components().any(|part| part == Component::ParentDir);
        if climbs && self.system.real_path(&plain) != self.system.real_path(path) {
            path.to_owned()
        } else {
            plain
        }
    }

    /// An absolute path as messages name it: from the base folder, if it is in there.
    pub fn shown<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(self.system.base_folder()).unwrap_or(path)
    }
}

/// Looks beside the including file, unless the path is in angle brackets, and then in `folders`.
pub(crate) struct SearchPath<'a> {
    pub files: &'a Files,
    pub folders: &'a [PathBuf],
    /// Whether it also looks beside the files that include the including one, as glslang does.
    pub looks_beside_outer_files: bool,
}

impl Files {
    pub fn search_path<'a>(&'a self, settings: &'a Settings) -> SearchPath<'a> {
        let looks_beside_outer_files = settings.tool == Some(Tool::Glslang);
        SearchPath { files: self, folders: &settings.include_folders, looks_beside_outer_files }
    }
}

impl Includer for SearchPath<'_> {
    fn include(&self, request: IncludeRequest<'_>) -> Result<SourceFile, IncludeError> {
        // Shaders written on Windows often part folders with a backslash.
        let path = PathBuf::from(request.path.replace('\\', "/"));
        if path.is_absolute() {
            match self.files.include(&path) {
                Err(IncludeError::NotFound) => {}
                found => return found,
            }
        }
        // A leading slash often stands for the root of the shaders.
        let path = path.strip_prefix("/").unwrap_or(&path);
        let outer = if self.looks_beside_outer_files { request.outer } else { &[] };
        let includers = request.from.into_iter().chain(outer.iter().rev().map(|file| &**file));
        let beside = includers.filter_map(|it| it.spelled.parent().filter(|_| !request.angled));
        let folders = beside.chain(self.folders.iter().map(PathBuf::as_path));
        let mut attempts = folders.map(|folder| self.files.include(&folder.join(path)));
        attempts
            .find(|attempt| !matches!(attempt, Err(IncludeError::NotFound)))
            .unwrap_or(Err(IncludeError::NotFound))
    }
}

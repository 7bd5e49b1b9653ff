//! The entry point: holds the files and the settings, and what has been learnt about them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use swizzle_core::SourceFile;

use crate::cache::Cache;
use crate::config::{self, Config};
use crate::configuration::{file_name, neighbours};
use crate::files::Files;
use crate::workers::CallingThread;
use crate::{
    Analysis, Disk, Error, FileSystem, Request, Settings, SourceKind, Workers, build_commands,
    project,
};

/// Checks and builds files. One compiler can serve many threads at once.
///
/// It reads each `swizzle.toml` and each included file once; [`Compiler::refresh`] forgets them.
pub struct Compiler {
    /// These beat `swizzle.toml`.
    pub(crate) settings: Arc<Settings>,
    pub(crate) files: Files,
    pub(crate) workers: Arc<dyn Workers>,
    pub(crate) caches: Caches,
}

#[derive(Default)]
pub(crate) struct Caches {
    /// By absolute folder.
    configs: Cache<Option<Arc<Config>>>,
    pub build_commands: build_commands::Caches,
    pub neighbours: neighbours::Caches,
    pub project: project::Caches,
    #[cfg(feature = "web")]
    pub web: crate::web::Caches,
    #[cfg(feature = "dreamshader")]
    pub catalogs: crate::dream_file::Catalogs,
}

/// A file that is compiled for its own sake.
#[derive(Clone, Debug)]
pub(crate) struct RootFile {
    /// Without text if it is too large.
    pub file: SourceFile,
    pub is_too_large: bool,
}

impl RootFile {
    pub fn path(&self) -> &Path {
        &self.file.path.spelled
    }

    pub fn kind(&self) -> SourceKind {
        SourceKind::of_named(self.path())
    }
}

impl Compiler {
    /// A compiler for the files on the disk, with relative paths from the current folder.
    pub fn new(settings: Settings) -> Compiler {
        Compiler::with_file_system(settings, Arc::new(Disk::in_current_folder()))
    }

    pub fn with_file_system(settings: Settings, file_system: Arc<dyn FileSystem>) -> Compiler {
        Compiler {
            settings: Arc::new(settings),
            files: Files::new(file_system),
            workers: Arc::new(CallingThread),
            caches: Caches::default(),
        }
    }

    /// Lets a [`Project`](crate::Project) work on several files at once.
    pub fn with_workers(self, workers: Arc<dyn Workers>) -> Compiler {
        Compiler { workers, ..self }
    }

    pub fn file_system(&self) -> &dyn FileSystem {
        &*self.files.system
    }

    /// Makes `text` the content of `path`, whatever the file system holds.
    pub fn set_text(&mut self, path: impl AsRef<Path>, text: impl Into<Arc<str>>) {
        let real = self.files.system.real_path(path.as_ref());
        self.files.unsaved.insert(real, text.into());
        self.refresh_file(path);
    }

    /// Undoes [`Compiler::set_text`].
    pub fn clear_text(&mut self, path: impl AsRef<Path>) {
        let real = self.files.system.real_path(path.as_ref());
        self.files.unsaved.remove(&real);
        self.refresh_file(path);
    }

    /// Forgets all that was read.
    pub fn refresh(&mut self) {
        self.files.included = Cache::default();
        self.caches = Caches::default();
    }

    /// Forgets each `swizzle.toml`, `package.json` and node catalog, and keeps the sources.
    pub fn refresh_settings(&mut self) {
        let Caches { neighbours, project, .. } = std::mem::take(&mut self.caches);
        self.caches = Caches { neighbours, project, ..Caches::default() };
    }

    /// Forgets which files there are and who includes whom, and keeps the settings.
    pub fn refresh_project(&mut self) {
        self.caches.project = project::Caches::default();
    }

    /// Forgets what was read from one file, which has been changed, made or removed.
    pub fn refresh_file(&mut self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        if Compiler::is_settings_file(path) {
            return self.refresh();
        }
        let file_path = self.files.file_path(path);
        self.files.included.forget_where(|_, file| file.path.real == file_path.real);
        self.caches.neighbours.forget(&file_path.real);
        self.caches.project.forget(&self.files, &file_path);
        #[cfg(feature = "web")]
        self.caches.web.texts.forget_where(|folder, _| {
            file_path.real.starts_with(self.files.system.real_path(folder))
        });
    }

    /// Whether a change to this file may change how any other is compiled: `swizzle.toml`,
    /// `compile_commands.json`, `package.json`, a node catalog or a list of ignored files.
    pub fn is_settings_file(path: &Path) -> bool {
        let is_json = path.extension().is_some_and(|extension| extension == "json");
        is_json && path.file_name().is_some_and(|name| name.to_string_lossy().contains("catalog"))
            || [
                config::FILE_NAME,
                build_commands::FILE_NAME,
                "package.json",
                "tsconfig.json",
                ".gitignore",
                ".ignore",
            ]
            .iter()
            .any(|it| path.ends_with(it))
    }

    /// A compiler like this one in which these files have other text.
    pub fn with_texts<'a>(&self, texts: impl IntoIterator<Item = (&'a Path, &'a str)>) -> Compiler {
        let mut other = self.with_settings(Settings::clone(&self.settings));
        let system = &self.files.system;
        let texts = texts.into_iter().map(|(path, text)| (system.real_path(path), text.into()));
        other.files.unsaved.extend(texts);
        other
    }

    /// A compiler for the same files, with `settings` in the place of this one's.
    pub(crate) fn with_settings(&self, settings: Settings) -> Compiler {
        let mut other = Compiler::with_file_system(settings, self.files.system.clone());
        other.files.unsaved = self.files.unsaved.clone();
        other.with_workers(self.workers.clone())
    }

    /// The settings in force for `path`.
    pub fn settings_for(&self, path: &Path) -> Result<Arc<Settings>, Error> {
        let path = self.files.system.absolute(path);
        Ok(match self.config_above(&path)? {
            Some(config) => Arc::new(config.settings_for(&path).overridden_by(&self.settings)),
            None => self.settings.clone(),
        })
    }

    pub(crate) fn is_excluded(&self, path: &Path) -> bool {
        let path = self.files.system.absolute(path);
        // A broken configuration is reported when the file is checked.
        self.config_above(&path).ok().flatten().is_some_and(|config| config.excludes(&path))
    }

    /// The `swizzle.toml` that governs `path`.
    pub fn config_path(&self, path: &Path) -> Option<PathBuf> {
        let config = self.config_above(&self.files.system.absolute(path)).ok()??;
        Some(self.files.shown(&config.folder).join(config::FILE_NAME))
    }

    fn config_above(&self, path: &Path) -> Result<Option<Arc<Config>>, Error> {
        let Some(folder) = path.parent() else { return Ok(None) };
        self.caches.configs.get_or_try(folder, || {
            let shown_folder = self.files.shown(folder);
            let path = shown_folder.join(config::FILE_NAME);
            match self.files.read(&path) {
                Ok(file) => match Config::parse(&file.text, folder, shown_folder) {
                    Ok(config) => Ok(Some(Arc::new(config))),
                    Err(message) => Err(Error::Config { path, message }),
                },
                Err(error) if error.kind() == ErrorKind::NotFound => self.config_above(folder),
                Err(error) => Err(Error::reading(&path)(error)),
            }
        })
    }

    /// Checks one file, or the stages of one program, which are then linked as well.
    ///
    /// Faults in the input are in the result; an error means that a file could not be used.
    pub fn analyze(&self, paths: &[impl AsRef<Path>]) -> Result<Analysis, Error> {
        self.analyze_with(paths, &Request::default())
    }

    /// Like [`Compiler::analyze`], with a say in what is compiled and what is kept.
    pub fn analyze_with(
        &self,
        paths: &[impl AsRef<Path>],
        request: &Request,
    ) -> Result<Analysis, Error> {
        let roots = paths.iter().map(|path| self.read_root(path.as_ref()));
        self.analyze_roots(&roots.collect::<Result<Vec<_>, _>>()?, request)
    }

    pub(crate) fn analyze_roots(
        &self,
        roots: &[RootFile],
        request: &Request,
    ) -> Result<Analysis, Error> {
        let mut roots: Vec<_> = roots.iter().collect();
        roots.sort_by_key(|root| file_name::stage(root.path()));
        crate::variants::check_each(self, &roots, request)
    }

    pub(crate) fn read_root(&self, path: &Path) -> Result<RootFile, Error> {
        match self.files.read_named(path) {
            Ok(file) => Ok(RootFile { file, is_too_large: false }),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                let file = SourceFile { path: self.files.file_path(path), text: "".into() };
                Ok(RootFile { file, is_too_large: true })
            }
            Err(error) => Err(Error::reading(path)(error)),
        }
    }
}

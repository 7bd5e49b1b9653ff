//! The entry point: finds each file's settings and hands the file to its language.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use swizzle_core::{Diagnostic, FileId, Origin};
use swizzle_glsl::Purpose;

use crate::config::{self, Config};
use crate::dream_file::Catalogs;
use crate::files::{self, Cache, Files};
use crate::inputs::Kind;
use crate::web_file::Package;
use crate::{Analysis, Error, Settings, codes, infer};

/// Checks and builds files. One compiler can serve many threads at once.
///
/// It reads each `swizzle.toml` and each included file once; [`Compiler::refresh`] forgets them.
pub struct Compiler {
    /// These beat `swizzle.toml`.
    settings: Arc<Settings>,
    pub(crate) files: Files,
    /// By absolute folder.
    configs: Cache<Option<Arc<Config>>>,
    pub(crate) packages: Cache<Arc<Package>>,
    pub(crate) catalogs: Catalogs,
    pub(crate) index: bool,
    pub(crate) cursor: Option<u32>,
}

/// One file on its way through a front end.
pub(crate) struct Job<'a> {
    pub compiler: &'a Compiler,
    pub path: &'a Path,
    pub file: FileId,
    pub settings: Arc<Settings>,
    pub purpose: Purpose,
    pub analysis: &'a mut Analysis,
}

impl Job<'_> {
    /// Adds diagnostics as the file's lint levels have them.
    pub fn report(&mut self, mut diagnostics: Vec<Diagnostic>) {
        self.settings.apply_levels(&self.analysis.sources, &mut diagnostics);
        self.analysis.diagnostics.append(&mut diagnostics);
    }
}

impl Compiler {
    pub fn new(settings: Settings) -> Compiler {
        Compiler {
            settings: Arc::new(settings),
            files: Files::default(),
            configs: Cache::default(),
            packages: Cache::default(),
            catalogs: Catalogs::default(),
            index: false,
            cursor: None,
        }
    }

    /// Also records where each name is declared and used, which editors and rewriting need.
    pub fn with_index(self) -> Compiler {
        Compiler { index: true, ..self }
    }

    /// Checks one file with an index, which also says what there is at a byte offset in it.
    pub fn analyze_for_editor(
        &mut self,
        path: &Path,
        cursor: Option<u32>,
    ) -> Result<Analysis, Error> {
        // No file is this long, so without a cursor nothing is at it.
        self.cursor = Some(cursor.unwrap_or(u32::MAX / 2));
        let index = std::mem::replace(&mut self.index, true);
        let analysis = self.analyze(&[path]);
        (self.index, self.cursor) = (index, None);
        analysis
    }

    /// Makes `text` the content of `path`, whatever the disk holds.
    pub fn set_text(&mut self, path: impl AsRef<Path>, text: impl Into<Arc<str>>) {
        self.files.unsaved.insert(files::absolute(path.as_ref()), text.into());
    }

    /// Undoes [`Compiler::set_text`].
    pub fn clear_text(&mut self, path: impl AsRef<Path>) {
        self.files.unsaved.remove(&files::absolute(path.as_ref()));
        self.refresh();
    }

    /// Forgets what was read from the disk.
    pub fn refresh(&mut self) {
        self.files.included = Cache::default();
        self.configs = Cache::default();
        self.packages = Cache::default();
        self.catalogs = Catalogs::default();
    }

    /// A compiler like this one in which these files have other text.
    pub fn with_texts<'a>(&self, texts: impl IntoIterator<Item = (&'a Path, &'a str)>) -> Compiler {
        let mut other = Compiler {
            settings: self.settings.clone(),
            index: self.index,
            ..Compiler::new(Settings::default())
        };
        other.files.unsaved = self.files.unsaved.clone();
        texts.into_iter().for_each(|(path, text)| other.set_text(path, text));
        other
    }

    /// The settings in force for `path`.
    pub fn settings_for(&self, path: &Path) -> Result<Arc<Settings>, Error> {
        let path = files::absolute(path);
        Ok(match self.config_above(&path)? {
            Some(config) => Arc::new(config.settings_for(&path).overridden_by(&self.settings)),
            None => self.settings.clone(),
        })
    }

    pub(crate) fn is_excluded(&self, path: &Path) -> bool {
        let path = files::absolute(path);
        // A broken configuration is reported when the file is checked.
        self.config_above(&path).ok().flatten().is_some_and(|config| config.excludes(&path))
    }

    /// The `swizzle.toml` that governs `path`.
    pub fn config_path(&self, path: &Path) -> Option<PathBuf> {
        let config = self.config_above(&files::absolute(path)).ok()??;
        Some(files::shown(&config.folder).join(config::FILE_NAME))
    }

    fn config_above(&self, path: &Path) -> Result<Option<Arc<Config>>, Error> {
        let Some(folder) = path.parent() else { return Ok(None) };
        self.configs.get_or(folder, || {
            let file = folder.join(config::FILE_NAME);
            match self.files.read(&file) {
                Ok(text) => match Config::parse(&text, folder, files::shown(folder)) {
                    Ok(config) => Ok(Some(Arc::new(config))),
                    Err(message) => {
                        Err(Error::Config { path: files::shown(&file).to_owned(), message })
                    }
                },
                Err(error) if files::is_absent(&error) => self.config_above(folder),
                Err(error) => Err(Error::reading(&file)(error)),
            }
        })
    }

    /// Checks one file, or the stages of one program, which are then linked as well.
    ///
    /// Faults in the input are in the result; an error means that a file could not be used.
    pub fn analyze(&self, paths: &[impl AsRef<Path>]) -> Result<Analysis, Error> {
        let mut paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        paths.sort_by_key(|path| infer::stage_of_name(path));
        let check = |is_for_vulkan| {
            let mut analysis = Analysis { is_for_vulkan, ..Analysis::default() };
            paths
                .iter()
                .try_for_each(|path| self.add(&mut analysis, path, Purpose::Check))
                .map(|()| analysis)
        };
        let mut analysis = check(false)?;
        if paths.len() > 1 {
            if analysis.has_misjudged_target() {
                analysis = check(true)?;
            }
            analysis.link_files();
        }
        analysis.tidy();
        Ok(analysis)
    }

    /// Reads and checks a file, and adds it to `analysis`.
    pub(crate) fn add(
        &self,
        analysis: &mut Analysis,
        path: &Path,
        purpose: Purpose,
    ) -> Result<(), Error> {
        let settings = self.settings_for(path)?;
        let (text, refusal) = match self.files.read(path) {
            Ok(text) => (text, None),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => ("".into(), Some(error)),
            Err(error) => return Err(Error::reading(path)(error)),
        };
        let file = analysis.sources.add_file(files::source_file(path, text), Origin::Root);
        analysis.roots.push(file);
        if let Some(error) = refusal {
            let message = format!("the file can't be compiled: {error}");
            analysis
                .diagnostics
                .push(codes::FILE_TOO_LARGE.at(analysis.sources[file].span(), message));
            return Ok(());
        }
        let mut job = Job { compiler: self, path, file, settings, purpose, analysis };
        match Kind::of(path).unwrap_or(Kind::Glsl) {
            Kind::Glsl => job.glsl_file(),
            Kind::Script => job.script_file(),
            Kind::DreamShader => job.dream_file(),
        }
    }
}

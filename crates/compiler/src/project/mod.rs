//! One picture of the project around some inputs: its files, what includes or imports what, and
//! the programs whose stages run together.
//!
//! Each part is worked out when it is first asked for. Shaders that stand alone need none of it.

mod build;
mod causes;
mod check;
mod explain;
pub(crate) mod graph;
pub(crate) mod hosts;
mod inputs;
pub(crate) mod outcome;
pub(crate) mod programs;
pub(crate) mod root;
pub(crate) mod schedule;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use build::Built;
pub use check::{CheckOptions, Report};
use graph::{FileLinks, Graph};
pub use inputs::Input;
pub(crate) use inputs::is_vendor_folder;
pub use outcome::{Problem, ShaderCounts};
use rustc_hash::FxHashSet;
use swizzle_core::FilePath;

use crate::cache::Cache;
use crate::files::Files;
use crate::{Compiler, EntryKind, SourceKind};

/// Some inputs, and the project that they lie in. [`Compiler::project`] makes one.
pub struct Project<'a> {
    pub(crate) compiler: &'a Compiler,
    /// As the user named them.
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) inputs: Vec<Input>,
    /// Why some folder could not be walked.
    walk_failures: Vec<String>,
    files: OnceLock<Vec<PathBuf>>,
    includes: OnceLock<Graph>,
    imports: OnceLock<Graph>,
}

#[derive(Default)]
pub(crate) struct Caches {
    /// The files under each absolute folder, in order and as messages name them.
    walks: Cache<Arc<[PathBuf]>>,
    links: Cache<Option<Arc<FileLinks>>>,
}

impl Caches {
    pub fn forget(&self, files: &Files, changed: &FilePath) {
        let absolute = files.system.absolute(&changed.spelled);
        let shown = files.shown(&absolute).to_owned();
        let is_there = files.system.kind(&absolute) == Some(EntryKind::File);
        let mut is_made_or_removed = false;
        self.walks.forget_where(|folder, paths| {
            let is_stale =
                absolute.starts_with(folder) && paths.binary_search(&shown).is_ok() != is_there;
            is_made_or_removed |= is_stale;
            is_stale
        });
        // A file that comes or goes may change what the includes of any other lead to.
        self.links.forget_where(|_, links| {
            is_made_or_removed || links.as_ref().is_none_or(|it| it.path.real == changed.real)
        });
    }
}

impl Compiler {
    /// The files that `paths` name and the sources in the folders that they name, with the project
    /// around them.
    pub fn project(&self, paths: &[PathBuf]) -> Project<'_> {
        let (inputs, errors) = self.find_inputs(paths);
        let walk_failures = errors.iter().map(ToString::to_string).collect();
        Project { walk_failures, ..Project::new(self, paths.to_vec(), inputs) }
    }

    /// The project that `file` lies in, which has at least the files in `folders`. Only `file` is
    /// an input, as for an editor with those folders open.
    pub fn project_around(&self, file: &Path, folders: &[PathBuf]) -> Project<'_> {
        let mut project = self.project(&[file.to_owned()]);
        project.paths.extend_from_slice(folders);
        project
    }

    /// The files under an absolute folder. What can't be read is left out.
    pub(crate) fn files_under(&self, folder: &Path) -> Arc<[PathBuf]> {
        self.caches.project.walks.get_or(folder, || {
            let found = self.files.system.walk(folder).into_iter().flatten();
            let mut paths: Vec<_> = found.map(|it| self.files.shown(&it).to_owned()).collect();
            paths.sort();
            paths.into()
        })
    }
}

impl<'a> Project<'a> {
    fn new(compiler: &'a Compiler, paths: Vec<PathBuf>, inputs: Vec<Input>) -> Project<'a> {
        let (walk_failures, files, includes, imports) = Default::default();
        Project { compiler, paths, inputs, walk_failures, files, includes, imports }
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Leaves out some of the inputs. They are still a part of the project.
    pub fn retain_inputs(&mut self, is_kept: impl FnMut(&Input) -> bool) {
        self.inputs.retain(is_kept);
    }

    /// Every file of the project, of any kind: the inputs, what lies under the project's folders,
    /// and unsaved texts.
    pub(crate) fn files(&self) -> &[PathBuf] {
        self.files.get_or_init(|| {
            let (compiler, files) = (self.compiler, &self.compiler.files);
            let shown = |path: &Path| files.shown(&files.system.absolute(path)).to_owned();
            let mut paths: Vec<_> = self.inputs.iter().map(|input| shown(&input.path)).collect();
            for folder in root::project_folders(&*files.system, &self.paths) {
                paths.extend_from_slice(&compiler.files_under(&folder));
            }
            let mut unsaved: Vec<_> = files.unsaved.keys().map(|path| shown(path)).collect();
            unsaved.sort();
            let mut seen = FxHashSet::default();
            paths.append(&mut unsaved);
            paths.retain(|path| seen.insert(path.as_os_str().to_owned()));
            paths
        })
    }

    /// The same project, with all its other shaders and scripts as the inputs.
    pub(crate) fn rest_of_project(&self) -> Project<'_> {
        let system = self.compiler.file_system();
        let mut seen: FxHashSet<_> =
            self.inputs.iter().map(|it| system.real_path(&it.path)).collect();
        let others = self.files_of_kind(SourceKind::Glsl);
        #[cfg(feature = "web")]
        let others = others.chain(self.files_of_kind(SourceKind::Script));
        let others = others.filter(|path| seen.insert(system.real_path(path)));
        let input = |path: &Path| Input { path: path.to_owned(), found_in: Some(PathBuf::new()) };
        Project::new(self.compiler, self.paths.clone(), others.map(input).collect())
    }

    pub(crate) fn files_of_kind(&self, kind: SourceKind) -> impl Iterator<Item = &Path> {
        let paths = self.files().iter().map(PathBuf::as_path);
        paths.filter(move |path| SourceKind::of(path) == Some(kind))
    }

    /// What the shaders and materials of the project include, in any branch.
    pub(crate) fn includes(&self) -> &Graph {
        self.includes.get_or_init(|| {
            let named = self.inputs.iter().filter(|input| SourceKind::of(&input.path).is_none());
            let sources = self
                .files_of_kind(SourceKind::Glsl)
                .chain(self.files_of_kind(SourceKind::DreamShader))
                .chain(named.map(|input| &*input.path));
            Graph::of(self, sources.map(Path::to_owned).collect())
        })
    }

    /// The shader files that the scripts outside the inputs import. What an input imports shows
    /// when it is checked.
    pub(crate) fn imports(&self) -> &Graph {
        self.imports.get_or_init(|| {
            let inputs = self.files().iter().take(self.inputs.len());
            let inputs: FxHashSet<_> = inputs.map(PathBuf::as_path).collect();
            let scripts = self.files_of_kind(SourceKind::Script).filter(|it| !inputs.contains(it));
            Graph::of(self, scripts.map(Path::to_owned).collect())
        })
    }

    /// The files that include the one at `real_path` at any depth and in any branch, the nearest
    /// first, and then the scripts that import it or one of those.
    fn dependents(&self, real_path: &Path) -> Vec<&Arc<FilePath>> {
        let mut files = self.includes().includers_at_any_depth(real_path);
        let imported = [real_path].into_iter().chain(files.iter().map(|it| &*it.real));
        let importers = imported.flat_map(|path| self.imports().links_to(path));
        let mut seen = FxHashSet::default();
        let importers: Vec<_> =
            importers.map(|link| &link.site.file.path).filter(|it| seen.insert(&it.real)).collect();
        files.extend(importers);
        files
    }

    /// The dependents that nothing includes.
    pub(crate) fn outermost_dependents(&self, real_path: &Path) -> Vec<&Arc<FilePath>> {
        let mut files = self.dependents(real_path);
        files.retain(|file| self.includes().links_to(&file.real).is_empty());
        files
    }

    /// The shaders and scripts that `file` is judged as a part of. None if it is judged by itself.
    pub fn judged_in(&self, file: &Path) -> Vec<PathBuf> {
        match self.compiler.read_root(file) {
            Ok(root) if !schedule::always_stands_alone(self.compiler, &root) => {
                let roots = self.outermost_dependents(&root.file.path.real);
                roots.into_iter().map(|path| path.spelled.clone()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The files to compile in order to see `file` in every shader or material that has it.
    pub fn compiled_with(&self, file: &Path) -> Vec<PathBuf> {
        let own = self.compiler.files.file_path(file);
        let files = [&own].into_iter().chain(self.dependents(&own.real));
        let is_root = |path: &&Arc<FilePath>| {
            self.includes().links_to(&path.real).is_empty()
                || self
                    .compiler
                    .read_root(&path.spelled)
                    .is_ok_and(|it| schedule::always_stands_alone(self.compiler, &it))
        };
        files.filter(is_root).map(|path| path.spelled.clone()).collect()
    }
}

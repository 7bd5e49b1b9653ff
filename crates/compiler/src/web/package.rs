//! The npm package that a file belongs to, and what the web checker asks about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use serde_json::Value;
use swizzle_core::{FilePath, SourceFile};
use swizzle_web::{Host, ProjectFiles};

use super::resolver::Resolver;
use crate::cache::Cache;
use crate::project::root::project_folders;
use crate::{Compiler, EntryKind, SourceKind};

const DEPENDENCY_LISTS: [&str; 4] =
    ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const BUNDLER_CONFIGS: [&str; 5] =
    ["vite.config", "nuxt.config", "astro.config", "svelte.config", "webpack.config"];

#[derive(Default)]
pub(crate) struct Caches {
    /// By absolute folder.
    packages: Cache<Arc<Package>>,
    /// The user's own scripts, pages and shaders under each absolute folder.
    pub texts: Cache<Arc<ProjectFiles>>,
}

#[derive(Default)]
pub(crate) struct Package {
    /// `None` outside any package.
    pub folder: Option<PathBuf>,
    name: String,
    dependencies: FxHashSet<String>,
    /// The folder and the revision of the Three.js that its scripts would import.
    three: Option<(PathBuf, u32)>,
    bundler_config: OnceLock<String>,
    resolver: OnceLock<Resolver>,
}

impl Compiler {
    /// By the nearest `package.json` at or above the absolute `folder`.
    pub(super) fn package(&self, folder: &Path) -> Arc<Package> {
        self.caches.web.packages.get_or(folder, || match (self.manifest(folder), folder.parent()) {
            (Some(manifest), _) => Arc::new(self.read_package(folder, &manifest)),
            (None, Some(parent)) => self.package(parent),
            (None, None) => Arc::default(),
        })
    }

    fn manifest(&self, folder: &Path) -> Option<Value> {
        serde_json::from_str(&self.files.read(&folder.join("package.json")).ok()?.text).ok()
    }

    fn read_package(&self, folder: &Path, manifest: &Value) -> Package {
        let lists = DEPENDENCY_LISTS.iter().filter_map(|&list| manifest[list].as_object());
        let names = lists.flat_map(|list| list.keys().map(String::as_str));
        let itself = (manifest["name"] == "three").then(|| folder.to_owned());
        let installed = folder.ancestors().map(|folder| folder.join("node_modules/three"));
        Package {
            folder: Some(folder.to_owned()),
            dependencies: names.map(str::to_owned).collect(),
            name: manifest["name"].as_str().unwrap_or_default().to_owned(),
            three: itself.into_iter().chain(installed).find_map(|folder| self.three_in(folder)),
            ..Package::default()
        }
    }

    fn three_in(&self, folder: PathBuf) -> Option<(PathBuf, u32)> {
        let revision =
            self.manifest(&folder)?["version"].as_str()?.split('.').nth(1)?.parse().ok()?;
        let has_sources = self.files.system.kind(&folder.join("src")) == Some(EntryKind::Folder);
        has_sources.then_some((folder, revision))
    }

    fn web_texts_under(&self, folder: &Path) -> Arc<ProjectFiles> {
        self.caches.web.texts.get_or(folder, || {
            let paths = self.files_under(folder);
            let is_web = |it: &&PathBuf| {
                matches!(SourceKind::of(it), Some(SourceKind::Glsl | SourceKind::Script))
            };
            let paths: Vec<_> = paths.iter().filter(is_web).collect();
            let files = paths.iter().filter_map(|path| self.files.read(path).ok());
            let own = files.filter(|it| !swizzle_web::is_generated(&it.path.spelled, &it.text));
            Arc::new(ProjectFiles::new(own.collect()))
        })
    }
}

/// The surroundings of one file.
pub(super) struct WebHost<'a> {
    compiler: &'a Compiler,
    path: &'a Path,
    pub package: Arc<Package>,
    texts: OnceLock<Arc<ProjectFiles>>,
}

impl<'a> WebHost<'a> {
    pub fn new(compiler: &'a Compiler, path: &'a Path) -> WebHost<'a> {
        let absolute = compiler.file_system().absolute(path);
        let package = compiler.package(absolute.parent().unwrap_or(&absolute));
        WebHost { compiler, path, package, texts: OnceLock::new() }
    }

    /// The text of the bundler's configuration. Empty if there is none.
    fn bundler_config(&self) -> &str {
        self.package.bundler_config.get_or_init(|| {
            let files =
                self.package.folder.iter().flat_map(|it| self.compiler.files.system.list(it));
            let is_config = |it: &PathBuf| {
                it.file_stem().is_some_and(|stem| BUNDLER_CONFIGS.iter().any(|it| stem == *it))
            };
            files
                .filter(is_config)
                .filter_map(|it| Some(self.compiler.files.read(&it).ok()?.text.to_string()))
                .collect()
        })
    }

    fn read(&self, absolute: &Path) -> Option<SourceFile> {
        self.compiler.files.include(self.compiler.files.shown(absolute)).ok()
    }

    fn renderers_folder(&self) -> Option<PathBuf> {
        Some(self.package.three.as_ref()?.0.join("src/renderers"))
    }
}

impl Host for WebHost<'_> {
    fn resolve(&self, from: &FilePath, specifier: &str) -> Option<SourceFile> {
        let system = &self.compiler.files.system;
        let from = system.absolute(&from.spelled);
        // This also finds a file that has only been made in the editor.
        let beside = || self.read(&system.absolute(&from.with_file_name(specifier)));
        let plain = specifier.starts_with('.').then(beside).flatten();
        let in_own_package = || {
            let (name, rest) = specifier.split_once('/')?;
            self.read(
                &self.package.folder.as_ref().filter(|_| self.package.name == name)?.join(rest),
            )
        };
        plain.or_else(in_own_package).or_else(|| {
            let make = || {
                Resolver::new(system.clone(), self.package.folder.as_deref(), self.bundler_config())
            };
            self.read(&self.package.resolver.get_or_init(make).resolve(&from, specifier)?)
        })
    }

    fn depends_on(&self, package: &str) -> bool {
        self.package.name == package || self.package.dependencies.contains(package)
    }

    /// The plug-in's `root` is not read, so the folders between the package and the file are tried.
    fn file_from_root(&self, path: &str) -> Option<SourceFile> {
        let (own, root) =
            (self.compiler.file_system().absolute(self.path), self.package.folder.as_ref()?);
        let mut folders: Vec<_> =
            own.ancestors().skip(1).take_while(|it| it.starts_with(root)).collect();
        folders.reverse();
        folders.into_iter().find_map(|folder| self.read(&folder.join(path.trim_start_matches('/'))))
    }

    fn includes_each_file_once(&self) -> bool {
        let values = self.bundler_config().split("removeDuplicatedImports").skip(1);
        values.into_iter().any(|rest| rest.trim_start_matches([':', ' ']).starts_with("true"))
    }

    fn project_files(&self) -> &ProjectFiles {
        self.texts.get_or_init(|| {
            let around =
                || project_folders(self.compiler.file_system(), &[self.path.to_owned()]).pop();
            self.package
                .folder
                .clone()
                .or_else(around)
                .map(|it| self.compiler.web_texts_under(&it))
                .unwrap_or_default()
        })
    }

    fn three_revision(&self) -> Option<u32> {
        self.package.three.as_ref().map(|three| three.1)
    }

    fn three_file(&self, path: &str) -> Option<SourceFile> {
        self.read(&self.renderers_folder()?.join(path))
    }

    fn chunk_names(&self) -> Vec<String> {
        let folder = self.renderers_folder().map(|folder| folder.join("shaders/ShaderChunk"));
        let files = folder.into_iter().flat_map(|it| self.compiler.files.system.list(&it));
        let name =
            |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".glsl.js")?.to_owned());
        files.filter_map(name).collect()
    }
}

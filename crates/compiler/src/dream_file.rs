//! A DreamShader source: its place in an Unreal project, its catalog, and its products.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use swizzle_core::index::Index;
use swizzle_core::{FileId, IncludeError, IncludeRequest, Includer, SourceFile, Span};
use swizzle_dream::{FileKind, Options, SwizzleUse, codes};
use swizzle_graph::catalog::{Catalog, EXPORT_PATH};
use swizzle_graph::{Asset, Format};

use crate::cache::Cache;
use crate::files::SearchPath;
use crate::job::Job;
use crate::{
    Build, Compiler, Detail, Emit, EntryKind, Error, FileSystem, Optimization, Product, Settings,
};

/// The folder of a project or a plug-in that holds its sources.
const SOURCE_FOLDER: &str = "DShader";

/// What is known about one DreamShader file.
#[derive(Debug)]
pub struct MaterialSource {
    pub file: FileId,
    /// With their default graphs. None if the file has errors.
    pub assets: Vec<Asset>,
    /// Filled unless the request was for [`Detail::Plain`].
    pub swizzles: Vec<SwizzleUse>,
    /// Filled for [`Detail::Editor`].
    pub index: Option<Index>,
    /// The text that `#if` skipped.
    pub inactive: Vec<Span>,
    pub settings: Arc<Settings>,
}

#[derive(Default)]
pub(crate) struct Catalogs {
    /// The exported catalog that governs each absolute folder.
    found: Cache<Option<PathBuf>>,
    read: Cache<Arc<Catalog>>,
}

impl Compiler {
    /// The node catalog in force for `path`, if it is not the built-in one.
    fn catalog_path(&self, path: &Path, settings: &Settings) -> Option<PathBuf> {
        settings.catalog.clone().or_else(|| self.catalog_above(&self.files.system.absolute(path)))
    }

    fn catalog_above(&self, path: &Path) -> Option<PathBuf> {
        let folder = path.parent()?;
        self.caches.catalogs.found.get_or(folder, || {
            let file = folder.join(EXPORT_PATH);
            let is_here = self.files.system.kind(&file) == Some(EntryKind::File);
            if is_here { Some(file) } else { self.catalog_above(folder) }
        })
    }

    fn catalog(&self, path: &Path) -> Result<Arc<Catalog>, Error> {
        self.caches.catalogs.read.get_or_try(path, || {
            let text = self.files.read(path).map_err(Error::reading(path))?.text;
            let refusal =
                |why| Error::Usage(format!("{}: {why}", self.files.shown(path).display()));
            Catalog::from_json(&text).map(Arc::new).map_err(refusal)
        })
    }
}

fn is_named(folder: &Path, name: &str) -> bool {
    folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// The content folder that mirrors the folder of `path`, which is absolute.
fn content_folder(path: &Path, root: Option<&Path>) -> String {
    let Some(root) = root else { return "/Game".into() };
    let plugin = root
        .parent()
        .filter(|owner| owner.ancestors().skip(1).any(|folder| is_named(folder, "Plugins")));
    let mount = plugin.and_then(Path::file_name).unwrap_or("Game".as_ref());
    let below =
        path.parent().and_then(|folder| folder.strip_prefix(root).ok()).into_iter().flatten();
    [mount].into_iter().chain(below).map(|part| format!("/{}", part.display())).collect()
}

/// The source folders of the project that `root` belongs to, and of its plug-ins.
fn other_roots(system: &dyn FileSystem, root: &Path) -> Vec<PathBuf> {
    let project =
        root.ancestors().find(|folder| is_named(folder, "Plugins")).unwrap_or(root).parent();
    let owners = project.map(|project| system.list(&project.join("Plugins"))).unwrap_or_default();
    project
        .map(Path::to_owned)
        .into_iter()
        .chain(owners)
        .map(|owner| owner.join(SOURCE_FOLDER))
        .collect()
}

/// Looks beside the importing file, in its source folder and its packages, and in `-I` folders.
struct Imports<'a> {
    compiler: &'a Compiler,
    root: Option<&'a Path>,
    settings: &'a Settings,
}

impl Imports<'_> {
    fn search(
        &self,
        roots: impl IntoIterator<Item = PathBuf>,
        request: IncludeRequest,
    ) -> Result<SourceFile, IncludeError> {
        let own = roots.into_iter().flat_map(|root| [root.clone(), root.join("Packages")]);
        let own = own.map(|folder| self.compiler.files.shown(&folder).to_owned());
        let folders: Vec<_> = own.chain(self.settings.include_folders.iter().cloned()).collect();
        let files = &self.compiler.files;
        SearchPath { files, folders: &folders, looks_beside_outer_files: false }.include(request)
    }
}

impl Includer for Imports<'_> {
    fn include(&self, request: IncludeRequest) -> Result<SourceFile, IncludeError> {
        let (own, system) = (self.root.map(Path::to_owned), self.compiler.file_system());
        let anchored = request.path.strip_prefix("/Game/").or(request.path.strip_prefix('/'));
        match (self.search(own.clone(), request), anchored) {
            (Err(IncludeError::NotFound), Some(path)) => {
                let roots = own
                    .into_iter()
                    .chain(self.root.into_iter().flat_map(|root| other_roots(system, root)));
                self.search(roots, IncludeRequest { path, angled: true, ..request })
            }
            (found, _) => found,
        }
    }
}

impl Job<'_> {
    pub fn dream_file(&mut self) -> Result<(), Error> {
        let (compiler, settings, path) = (
            self.compiler,
            self.settings.clone(),
            self.compiler.file_system().absolute(self.path()),
        );
        let root = path.ancestors().skip(1).find(|folder| is_named(folder, SOURCE_FOLDER));
        let catalog = compiler
            .catalog_path(&path, &settings)
            .map(|file| compiler.catalog(&file))
            .transpose()?;
        let start = self.analysis.sources[self.file].span().start;
        let options = Options {
            kind: FileKind::of(&path.to_string_lossy()).unwrap_or(FileKind::Source),
            defines: &settings.defines,
            catalog: catalog.as_deref().unwrap_or(Options::default().catalog),
            folder: &content_folder(&path, root),
            measures_swizzles: self.detail != Detail::Plain,
            cursor: match self.detail {
                // No file is this long, so without a cursor nothing is at it.
                Detail::Editor { cursor } => Some(start + cursor.unwrap_or(u32::MAX / 2)),
                Detail::Plain | Detail::Names => None,
            },
        };
        let imports = Imports { compiler, root, settings: &settings };
        let output =
            swizzle_dream::compile(&mut self.analysis.sources, self.file, &options, &imports);
        self.report(output.diagnostics);
        let (assets, swizzles, index) = (output.assets, output.swizzles, output.index);
        self.analysis.materials.push(MaterialSource {
            file: self.file,
            assets,
            swizzles,
            index,
            inactive: output.inactive,
            settings,
        });
        Ok(())
    }
}

impl Build {
    /// One product for each asset, named after it.
    pub(crate) fn write_graphs(&mut self, emit: Option<Emit>) {
        let format = match emit {
            Some(Emit::T3d) => Format::T3d,
            Some(Emit::Python) => Format::Python,
            Some(Emit::Svg) => Format::Svg,
            _ => Format::Json,
        };
        for source in &mut self.analysis.materials {
            let mut warnings = Vec::new();
            for mut asset in std::mem::take(&mut source.assets) {
                if source.settings.optimize.is_some_and(|it| it != Optimization::None) {
                    asset.graph = asset.graph.optimized();
                }
                let (text, omissions) = asset.emit(format);
                warnings.extend(
                    omissions
                        .into_iter()
                        .map(|omission| codes::MANUAL_STEP.at(asset.span, omission.0)),
                );
                let file_name = format!("{}.{}", asset.leaf_name(), format.extension());
                self.products.push(Product {
                    file_name,
                    bytes: text.into_bytes(),
                    reflection: None,
                });
            }
            source.settings.apply_levels(&self.analysis.sources, &mut warnings);
            self.analysis.diagnostics.append(&mut warnings);
        }
    }
}

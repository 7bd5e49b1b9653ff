//! What the shaders in a file's folder say of a file that says nothing itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use swizzle_core::{Origin, SourceMap};
use swizzle_glsl::{Purpose, Stage, Target, Version};

use super::rules::Chooser;
use super::{Evidence, file_name};
use crate::cache::Cache;
use crate::{Compiler, SourceKind};

/// So many of a folder's shaders, the first by name, speak for it. One file's check then costs
/// little, however many lie beside it.
const SPEAKERS: usize = 32;

#[derive(Default)]
pub(crate) struct Caches {
    /// By real path.
    folders: Cache<Arc<Folder>>,
    neighbours: Cache<Arc<Neighbour>>,
}

/// The files of a folder whose names give a stage.
#[derive(Default)]
struct Folder {
    shaders: Vec<PathBuf>,
    /// By the name without the stage.
    programs: FxHashMap<String, Vec<PathBuf>>,
}

impl Folder {
    fn partners_of<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let program = file_name::split(path).and_then(|(name, _)| self.programs.get(&name));
        program.into_iter().flatten().filter(|it| it.file_name() != path.file_name())
    }
}

/// What one shader's own text says.
#[derive(Default)]
struct Neighbour {
    version: Option<(Version, Evidence)>,
    target: Option<(Target, Evidence)>,
    files_read: Vec<PathBuf>,
}

impl Caches {
    pub fn forget(&self, real_path: &Path) {
        self.neighbours.forget_where(|path, neighbour| {
            path == real_path || neighbour.files_read.iter().any(|read| read == real_path)
        });
        self.folders.forget_where(|path, folder| {
            real_path.parent() == Some(path) && !folder.shaders.iter().any(|it| it == real_path)
        });
    }
}

fn as_neighbours<T>((value, evidence): (T, Evidence)) -> (T, Evidence) {
    match evidence {
        Evidence::Text(site) => (value, Evidence::Neighbour(site)),
        other => (value, other),
    }
}

impl Compiler {
    /// Evidence that the shader at `path` is for Vulkan: the other stages of its program, or else
    /// the shaders of its folder, have something that only Vulkan has and nothing of OpenGL's.
    pub(super) fn vulkan_beside(&self, path: &Path) -> Option<Evidence> {
        let folder = self.folder_of(path)?;
        let mut targets: Vec<_> =
            folder.partners_of(path).filter_map(|it| self.target_of(it)).collect();
        if targets.is_empty() {
            targets
                .extend(folder.shaders.iter().take(SPEAKERS).filter_map(|it| self.target_of(it)));
        }
        if targets.iter().any(|(target, _)| !target.is_vulkan()) {
            return None;
        }
        targets.into_iter().next().map(|(_, evidence)| evidence)
    }

    /// The other stages of the program of the shader at `path`, by their names.
    pub(crate) fn partners_of(&self, path: &Path) -> Vec<PathBuf> {
        let Some(folder) = self.folder_of(path) else { return Vec::new() };
        folder
            .partners_of(path)
            .filter_map(|it| Some(path.with_file_name(it.file_name()?)))
            .collect()
    }

    /// The stages beside `path` that read varyings, and have no first stage of their name.
    pub(crate) fn unpaired_stages_beside(&self, path: &Path) -> Vec<PathBuf> {
        let Some(folder) = self.folder_of(path) else { return Vec::new() };
        let is_first =
            |it: &PathBuf| matches!(file_name::stage(it), Some(Stage::Vertex | Stage::Mesh));
        let is_unpaired = |it: &&PathBuf| {
            (Some(Stage::TessControl)..=Some(Stage::Fragment)).contains(&file_name::stage(it))
                && !folder.partners_of(it).any(is_first)
        };
        folder.shaders.iter().filter(is_unpaired).cloned().collect()
    }

    fn target_of(&self, real_path: &Path) -> Option<(Target, Evidence)> {
        self.neighbour(real_path).target.clone()
    }

    /// The newest version that the shaders beside the library at `path` state.
    pub(crate) fn version_beside(&self, path: &Path) -> Option<(Version, Evidence)> {
        let folder = self.folder_of(path)?;
        let speakers = folder.shaders.iter().take(SPEAKERS).rev();
        let versions = speakers.filter_map(|shader| self.neighbour(shader).version.clone());
        versions.max_by_key(|(version, _)| version.number)
    }

    fn folder_of(&self, path: &Path) -> Option<Arc<Folder>> {
        // Standard input lies in no folder, unless it is given a shader's name.
        SourceKind::of(path)?;
        let real_folder = self.files.system.real_path(path.parent()?);
        Some(self.caches.neighbours.folders.get_or(&real_folder, || {
            let mut folder = Folder::default();
            for path in self.files.system.list(&real_folder) {
                if SourceKind::of(&path) == Some(SourceKind::Glsl)
                    && let Some((name, _)) = file_name::split(&path)
                {
                    folder.programs.entry(name).or_default().push(path.clone());
                    folder.shaders.push(path);
                }
            }
            Arc::new(folder)
        }))
    }

    /// One that can't be read says nothing. That is reported when it is checked itself.
    fn neighbour(&self, real_path: &Path) -> Arc<Neighbour> {
        self.caches.neighbours.neighbours.get_or(real_path, || {
            Arc::new(self.read_neighbour(self.files.shown(real_path)).unwrap_or_default())
        })
    }

    fn read_neighbour(&self, path: &Path) -> Option<Neighbour> {
        let (mut sources, settings) = (SourceMap::default(), self.settings_for(path).ok()?);
        let roots = [sources.add_file(self.files.read(path).ok()?, Origin::Root)];
        let mut chooser = Chooser {
            compiler: self,
            sources: &mut sources,
            path,
            roots: &roots,
            settings: &settings,
            purpose: Purpose::Check,
        };
        let version = chooser.stated_version()?;
        let findings = chooser.survey(file_name::stage(path), version.0);
        Some(Neighbour {
            version: Some(as_neighbours(version)),
            target: findings.target.map(as_neighbours),
            files_read: findings.files_read,
        })
    }
}

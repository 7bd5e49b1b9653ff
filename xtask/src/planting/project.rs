//! A copy of a real project, and the files in which mistakes are planted.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::files;
use crate::process::Run;

const EXTENSIONS: &[&str] = &[
    "js", "mjs", "cjs", "jsx", "ts", "mts", "tsx", "html", "vue", "svelte", "astro", "glsl",
    "vert", "frag", "vs", "fs",
];
/// Folders of built or copied code, which is not the project's to mend.
const FOREIGN_FOLDERS: &[&str] = &["node_modules", "dist", "3rdparty", "vendor", ".git"];

pub struct Source {
    /// The path inside the project.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
}

pub struct Project {
    pub name: String,
    pub folder: PathBuf,
    pub sources: Vec<Source>,
    _scratch: TempDir,
}

/// The sub-folders of `folder`, sorted.
pub fn projects_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut projects: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    projects.retain(|path| path.is_dir());
    projects.sort();
    Ok(projects)
}

impl Project {
    pub fn copy_of(original: &Path) -> Result<Self> {
        let name = original.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let scratch = tempfile::tempdir()?;
        let folder = scratch.path().join(&name);
        Command::new("cp").arg("--archive").arg(original.canonicalize()?).arg(&folder).text()?;
        let mut walk = ignore::WalkBuilder::new(&folder);
        walk.standard_filters(false).sort_by_file_name(Ord::cmp);
        walk.filter_entry(|entry| !FOREIGN_FOLDERS.iter().any(|name| entry.file_name() == *name));
        let mut sources = Vec::new();
        for entry in walk.build().flatten() {
            // A link is passed over, since writing through it could change the original.
            let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
            let path = entry.into_path();
            let name = files::name_in(&folder, &path);
            if is_file && EXTENSIONS.contains(&files::extension(&path)) && !name.contains(".min.") {
                sources.push(Source { name, text: files::read_text(&path)?, path });
            }
        }
        Ok(Self { name, folder, sources, _scratch: scratch })
    }
}

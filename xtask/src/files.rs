//! Finding and reading input files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The file extensions that name a stage.
pub const STAGES: &[&str] = &[
    "vert", "frag", "comp", "geom", "tesc", "tese", "mesh", "task", "rgen", "rint", "rahit",
    "rchit", "rmiss", "rcall",
];

/// The files under `folder` that have one of `extensions`, sorted.
pub fn with_extension(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let walk = ignore::WalkBuilder::new(folder).standard_filters(false).build();
    let mut files: Vec<_> = walk.flatten().map(|entry| entry.into_path()).collect();
    files.retain(|path| extensions.contains(&extension(path)) && path.is_file());
    files.sort();
    files
}

pub fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// How reports name a file: by its path inside `folder`.
pub fn name_in(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).display().to_string()
}

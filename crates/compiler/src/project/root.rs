//! How far the project around a path reaches.

use std::path::{Component, Path, PathBuf};

use crate::{EntryKind, FileSystem};

const REPOSITORY_MARKS: [&str; 4] = [".git", ".hg", ".svn", ".jj"];
const BUILD_FILES: [&str; 8] = [
    "swizzle.toml",
    "package.json",
    "Cargo.toml",
    "CMakeLists.txt",
    "meson.build",
    "Makefile",
    "build.gradle",
    "pyproject.toml",
];

/// The absolute folders of the projects that `paths` lie in, none inside another.
pub(crate) fn project_folders(system: &dyn FileSystem, paths: &[PathBuf]) -> Vec<PathBuf> {
    let folder_of = |path: &PathBuf| match system.kind(path) {
        Some(EntryKind::Folder) => path.clone(),
        _ => path.parent().map(Path::to_owned).unwrap_or_default(),
    };
    let mut named: Vec<_> = paths.iter().map(folder_of).collect();
    named.sort();
    named.dedup();
    let mut folders: Vec<_> = named.iter().map(|folder| project_folder(system, folder)).collect();
    folders.sort();
    folders.dedup_by(|inner, outer| inner.starts_with(outer));
    folders
}

/// The repository that holds `named`. Without one, the nearest folder with a build file, and the
/// folders above that for as long as each has one. Without that, the first folder that was typed.
fn project_folder(system: &dyn FileSystem, named: &Path) -> PathBuf {
    let folder = system.absolute(named);
    let has_any = |folder: &Path, names: &[&str]| {
        names.iter().any(|name| system.kind(&folder.join(name)).is_some())
    };
    let repository = folder.ancestors().find(|folder| has_any(folder, &REPOSITORY_MARKS));
    let built = || {
        let from_nearest = folder.ancestors().skip_while(|folder| !has_any(folder, &BUILD_FILES));
        from_nearest.take_while(|folder| has_any(folder, &BUILD_FILES)).last()
    };
    if let Some(marked) = repository.or_else(built) {
        return marked.to_owned();
    }
    match crate::file_system::without_dots(named).components().next() {
        Some(Component::Normal(first)) => system.absolute(first.as_ref()),
        _ => folder,
    }
}

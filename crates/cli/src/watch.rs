//! Waits for the files of a run to change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::FxHashSet;
use swizzle_compiler::Error;
use swizzle_compiler::inputs::{Kind, absolute};

/// Editors save in several steps. A run starts when they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Folders in which any source counts.
    trees: Vec<PathBuf>,
    files: FxHashSet<PathBuf>,
}

fn failure(error: notify::Error) -> Error {
    Error::Usage(format!("cannot watch for changes: {error}"))
}

impl Watcher {
    pub fn new(paths: &[PathBuf]) -> Result<Watcher, Error> {
        let (sender, events) = channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(failure)?;
        let (trees, files): (Vec<_>, Vec<_>) =
            paths.iter().map(|path| absolute(path)).partition(|path| path.is_dir());
        trees
            .iter()
            .try_for_each(|tree| watcher.watch(tree, RecursiveMode::Recursive))
            .map_err(failure)?;
        let mut watcher = Watcher { watcher, events, trees, files: FxHashSet::default() };
        watcher.add(files)?;
        Ok(watcher)
    }

    /// Watches these absolute paths too, through their folders, since editors replace a file to save it.
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>) -> Result<(), Error> {
        for file in files {
            if let Some(folder) =
                file.parent().filter(|_| !self.files.contains(&file) && !self.is_in_tree(&file))
            {
                self.watcher.watch(folder, RecursiveMode::NonRecursive).map_err(failure)?;
            }
            self.files.insert(file);
        }
        Ok(())
    }

    fn is_in_tree(&self, path: &Path) -> bool {
        self.trees.iter().any(|tree| path.starts_with(tree))
    }

    fn matters(&self, path: &Path) -> bool {
        let is_source = Kind::of(path).is_some() || path.extension().is_none_or(|it| it == "json");
        self.files.contains(path)
            || path.ends_with("swizzle.toml")
            || is_source && self.is_in_tree(path) && !is_hidden(path)
    }

    pub fn wait(&self) -> Result<(), Error> {
        for event in &self.events {
            let event = event.map_err(failure)?;
            if !event.kind.is_access() && event.paths.iter().any(|path| self.matters(path)) {
                break;
            }
        }
        while self.events.recv_timeout(QUIET).is_ok() {}
        Ok(())
    }
}

/// Such as an editor's swap file, or what Git writes.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        || path.iter().any(|part| part == ".git")
}

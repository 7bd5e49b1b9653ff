//! Waits for the files of a run to change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::FxHashSet;
use swizzle_compiler::{Compiler, Disk, EntryKind, Error, FileSystem, SourceKind};

/// Editors save in several steps. A run starts when they have been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);
/// A source that is written all the time holds a run back no longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub struct Watcher {
    watcher: RecommendedWatcher,
    disk: Disk,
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
        let disk = Disk::in_current_folder();
        let paths = paths.iter().map(|path| disk.real_path(path));
        let (trees, files): (Vec<_>, Vec<_>) =
            paths.partition(|path| disk.kind(path) == Some(EntryKind::Folder));
        trees
            .iter()
            .try_for_each(|tree| watcher.watch(tree, RecursiveMode::Recursive))
            .map_err(failure)?;
        let mut watcher = Watcher { watcher, disk, events, trees, files: FxHashSet::default() };
        watcher.add(&files)?;
        Ok(watcher)
    }

    /// Watches these files too, through their folders, since editors replace a file to save it.
    pub fn add(&mut self, files: &[PathBuf]) -> Result<(), Error> {
        for file in files.iter().map(|file| self.disk.real_path(file)).collect::<Vec<_>>() {
            if let Some(folder) = file.parent()
                && !self.files.contains(&file)
                && !self.is_in_tree(&file)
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

    fn matters(&self, event: &Event) -> bool {
        let is_source = |path: &Path| {
            SourceKind::of(path).is_some()
                || ["h", "inc", "glslh"].iter().any(|it| path.extension() == Some(it.as_ref()))
                // A folder that comes or goes may hold sources.
                || path.extension().is_none() && self.disk.kind(path) != Some(EntryKind::File)
        };
        let matters = |path: &PathBuf| {
            self.files.contains(path)
                || Compiler::is_settings_file(path)
                || is_source(path) && self.is_in_tree(path) && !is_hidden(path)
        };
        !event.kind.is_access() && event.paths.iter().any(matters)
    }

    /// Returns when a file that matters has changed, and such files have been quiet for a moment.
    pub fn wait(&self) -> Result<(), Error> {
        for event in &self.events {
            if self.matters(&event.map_err(failure)?) {
                break;
            }
        }
        let (mut due, latest) = (Instant::now() + QUIET, Instant::now() + LONGEST_WAIT);
        while let Some(left) = due.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            if self.matters(&event.map_err(failure)?) {
                due = latest.min(Instant::now() + QUIET);
            }
        }
        Ok(())
    }
}

/// Such as an editor's swap file, or what Git writes.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        || path.iter().any(|part| part == ".git")
}

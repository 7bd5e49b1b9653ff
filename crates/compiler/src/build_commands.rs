//! The settings with which a project's own build compiles each shader, from `compile_commands.json`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cache::Cache;
use crate::command_line::{Unit, read_entries};
use crate::direct::Output;
use crate::{CompileCommands, Compiler, EntryKind, Error, Settings, ToolOptions};

pub(crate) const FILE_NAME: &str = "compile_commands.json";

#[derive(Default)]
struct BuildCommands {
    /// By the real path of a source. No two of one source are alike.
    by_source: FxHashMap<PathBuf, Vec<Settings>>,
    /// Those of all the commands.
    include_folders: Vec<PathBuf>,
}

/// What a database says, or why it can't be read.
type Contents = Result<Arc<BuildCommands>, String>;

#[derive(Default)]
pub(crate) struct Caches {
    /// The nearest database, by absolute folder.
    found: Cache<Option<Arc<Path>>>,
    /// By absolute path. The lock is held while one is read, since that can take long.
    read: Mutex<FxHashMap<Arc<Path>, Contents>>,
}

impl Compiler {
    /// The settings of each way in which the build compiles `path`, with those that the user gives
    /// in front of them. Only the latter if the build is not known to compile it.
    pub(crate) fn configurations_of(&self, path: &Path) -> Result<Vec<Arc<Settings>>, Error> {
        let given = self.settings_for(path)?;
        let Some(commands) = self.build_commands(path, &given)? else { return Ok(vec![given]) };
        let with_given = |it: &Settings| Arc::new(it.clone().overridden_by(&given));
        Ok(match commands.by_source.get(&self.files.system.real_path(path)) {
            Some(all) => all.iter().map(with_given).collect(),
            None => vec![given.clone()],
        })
    }

    pub(crate) fn has_build_command(&self, path: &Path) -> bool {
        let commands = self.settings_for(path).and_then(|given| self.build_commands(path, &given));
        let real_path = || self.files.system.real_path(path);
        commands.ok().flatten().is_some_and(|it| it.by_source.contains_key(&real_path()))
    }

    /// Settings that find what `path` may include, whichever shader it is a part of.
    pub(crate) fn settings_for_includes(&self, path: &Path) -> Arc<Settings> {
        let first = self.configurations_of(path).ok().and_then(|all| all.into_iter().next());
        let mut settings = first.unwrap_or(self.settings.clone());
        if let Ok(Some(commands)) = self.build_commands(path, &settings) {
            Arc::make_mut(&mut settings)
                .include_folders
                .extend_from_slice(&commands.include_folders);
        }
        settings
    }

    /// The database that governs `path`.
    pub(crate) fn database_path(&self, path: &Path, settings: &Settings) -> Option<Arc<Path>> {
        match &settings.compile_commands {
            Some(CompileCommands::Ignored) => None,
            Some(CompileCommands::At(named)) => Some(self.files.system.absolute(named).into()),
            None => self.database_above(&self.files.system.absolute(path)),
        }
    }

    /// Looks where clangd does.
    fn database_above(&self, path: &Path) -> Option<Arc<Path>> {
        let folder = path.parent()?;
        self.caches.build_commands.found.get_or(folder, || {
            let places = [folder.join(FILE_NAME), folder.join("build").join(FILE_NAME)];
            let is_file = |it: &PathBuf| self.files.system.kind(it) == Some(EntryKind::File);
            places.into_iter().find(is_file).map(Arc::from).or_else(|| self.database_above(folder))
        })
    }

    fn build_commands(
        &self,
        path: &Path,
        settings: &Settings,
    ) -> Result<Option<Arc<BuildCommands>>, Error> {
        let Some(database) = self.database_path(path, settings) else { return Ok(None) };
        let mut read =
            self.caches.build_commands.read.lock().unwrap_or_else(PoisonError::into_inner);
        match read.entry(database.clone()).or_insert_with(|| self.read_database(&database)) {
            Ok(commands) => Ok(Some(commands.clone())),
            // One that was only found may be another tool's, and is no fault of the shaders.
            Err(_) if settings.compile_commands.is_none() => Ok(None),
            Err(message) => {
                let path = self.files.shown(&database).to_owned();
                Err(Error::Config { path, message: message.clone() })
            }
        }
    }

    fn read_database(&self, path: &Path) -> Contents {
        let system = &*self.files.system;
        let text = self.files.read(path).map_err(|error| error.to_string())?.text;
        let entries = read_entries(&text, path.parent().unwrap_or(path))?;
        let (mut commands, mut folders) = (BuildCommands::default(), FxHashSet::default());
        for entry in entries {
            // A call that Swizzle can't follow, as for HLSL, says nothing about the shader.
            for (Unit { path, compilation }, _) in entry.units(system).unwrap_or_default() {
                let Some(path) = path.filter(|_| compilation.output != Output::Preprocessed) else {
                    continue;
                };
                let mut settings = for_checking(compilation.settings);
                for folder in &mut settings.include_folders {
                    let absolute = self.files.without_needless_dots(&entry.folder.join(&folder));
                    *folder = self.files.shown(&absolute).to_owned();
                    if folders.insert(folder.clone()) {
                        commands.include_folders.push(folder.clone());
                    }
                }
                let source = system.real_path(&entry.folder.join(path));
                let known = commands.by_source.entry(source).or_default();
                if !known.contains(&settings) {
                    known.push(settings);
                }
            }
        }
        Ok(Arc::new(commands))
    }
}

/// Without what only shapes the module, so that commands which differ in that are checked once.
fn for_checking(settings: Settings) -> Settings {
    let ToolOptions { preamble, source_entry, limits, relaxed_vulkan_rules, .. } =
        settings.tool_options;
    let tool_options = ToolOptions {
        preamble,
        source_entry,
        limits,
        relaxed_vulkan_rules,
        ..ToolOptions::default()
    };
    Settings { debug: None, optimize: None, entry_name: None, tool_options, ..settings }
}

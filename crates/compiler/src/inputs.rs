//! Which files are inputs, which language each is in, and which belong to one program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use crate::files::{absolute, read_text};
use crate::{Compiler, Error, files, infer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Glsl,
    /// JavaScript or TypeScript, which may hold shaders.
    Script,
    DreamShader,
}

impl Kind {
    /// What the file's extension says it is.
    pub fn of(path: &Path) -> Option<Kind> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx" => Some(Kind::Script),
            "dsm" | "dsf" | "dsh" | "dss" | "dsi" | "dsp" => Some(Kind::DreamShader),
            "glsl" => Some(Kind::Glsl),
            extension => infer::stage_of_extension(extension).map(|_| Kind::Glsl),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub path: PathBuf,
    /// The folder that was named, if the file was found by walking it.
    pub found_in: Option<PathBuf>,
}

impl Input {
    /// A file that is named outright is GLSL unless its extension says otherwise.
    pub fn kind(&self) -> Kind {
        Kind::of(&self.path).unwrap_or(Kind::Glsl)
    }
}

impl Compiler {
    /// The files that `paths` name, and the sources in the folders that they name, each once.
    ///
    /// A walk leaves out `node_modules`, hidden files, and what `.gitignore` or `swizzle.toml`
    /// excludes. A place that can't be read gives an error beside the other inputs.
    pub fn find_inputs(&self, paths: &[PathBuf]) -> (Vec<Input>, Vec<Error>) {
        let (mut inputs, mut errors) = (Vec::new(), Vec::new());
        for path in paths {
            if !path.is_dir() {
                inputs.push(Input { path: path.clone(), found_in: None });
                continue;
            }
            for found in walk(path) {
                match found {
                    Ok(file) if self.is_excluded(&file) => {}
                    Ok(file) => inputs.push(Input { path: file, found_in: Some(path.clone()) }),
                    Err(error) => errors.push(error),
                }
            }
        }
        if paths.len() > 1 {
            let mut seen = rustc_hash::FxHashSet::default();
            inputs.retain(|input| seen.insert(absolute(&input.path)));
        }
        (inputs, errors)
    }
}

pub(crate) fn walk(folder: &Path) -> Vec<Result<PathBuf, Error>> {
    let mut builder = ignore::WalkBuilder::new(folder);
    builder
        .require_git(false)
        .git_global(false)
        .filter_entry(|entry| entry.file_name() != "node_modules");
    let is_file = |entry: &ignore::DirEntry| {
        entry.file_type().is_some_and(|kind| kind.is_file()) || entry.path().is_file()
    };
    let found = builder.sort_by_file_name(Ord::cmp).build().filter_map(|entry| match entry {
        Ok(entry) => (Kind::of(entry.path()).is_some() && is_file(&entry))
            .then(|| Ok(files::simplified(entry.path()))),
        Err(error) => Some(Err(Error::reading(folder)(std::io::Error::other(error)))),
    });
    found.collect()
}

/// Groups the stages that run together.
///
/// GLSL files that were named outright are one program, unless two have one stage. Otherwise
/// files belong together when they lie in one folder and their names differ only in the stage.
pub fn programs(inputs: Vec<Input>) -> Vec<Vec<Input>> {
    let named: Vec<_> = inputs
        .iter()
        .filter(|input| input.found_in.is_none() && input.kind() == Kind::Glsl)
        .collect();
    let mut stages: Vec<_> =
        named.iter().filter_map(|input| infer::stage_of_name(&input.path)).collect();
    stages.sort();
    let named_are_one = stages.windows(2).all(|pair| pair[0] != pair[1]);
    let mut groups = BTreeMap::<_, Vec<Input>>::new();
    for input in inputs {
        let key = match (input.kind(), infer::split_name(&input.path)) {
            (Kind::Glsl, _) if named_are_one && input.found_in.is_none() => PathBuf::new(),
            (Kind::Glsl, Some((program, _))) => input.path.with_file_name(program + "*"),
            _ => input.path.clone(),
        };
        groups.entry(key).or_default().push(input);
    }
    groups.into_values().collect()
}

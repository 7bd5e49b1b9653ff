//! The command lines of glslc and glslang, read into [`Compilation`]s.
//!
//! An error is the text for the user. An option that would change the result, and that Swizzle can't
//! follow, is one.

mod database;
mod glslang;
mod glslc;
mod words;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub use database::{Entry, read_entries, with_entries};
pub use glslang::{GlslangCall, GlslangMessages};
pub use glslc::{Dependencies, GlslcCall, WordFormat};
use swizzle_glsl::{ResourceLimits, Stage, Tool};
pub use words::with_response_files;

use crate::direct::Compilation;
use crate::{FileSystem, file_system};

/// What a command line asks for.
#[derive(Debug)]
pub enum Wish<Call> {
    Compile(Call),
    Help,
    Version,
    /// Only the numbers of the version.
    BareVersion,
    DefaultLimits,
}

/// One source of a command line, and how it is compiled.
#[derive(Clone, Debug)]
pub struct Unit {
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub compilation: Compilation,
}

/// The tool that a program of this name or path is.
pub fn tool_named(program: &OsStr) -> Option<Tool> {
    let name = Path::new(program).file_name()?.to_str()?.to_ascii_lowercase();
    match name.strip_suffix(".exe").unwrap_or(&name) {
        "glslc" => Some(Tool::Glslc),
        "glslang" | "glslangvalidator" => Some(Tool::Glslang),
        _ => None,
    }
}

fn stage_of_suffix(suffix: &str) -> Option<Stage> {
    Stage::all().find(|stage| stage.suffix() == suffix)
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(OsStr::to_str).unwrap_or_default()
}

fn unsupported<T>(what: &str) -> Result<T, String> {
    Err(format!("{what} is not supported by Swizzle"))
}

/// Where a command runs, for the files that hold a part of its arguments.
#[derive(Clone, Copy)]
pub struct WorkingFolder<'a> {
    pub system: &'a dyn FileSystem,
    pub path: &'a Path,
}

impl WorkingFolder<'_> {
    fn has(self, path: &Path) -> bool {
        self.system.kind(&self.path.join(path)).is_some()
    }

    fn read(self, path: &Path) -> Result<String, String> {
        match self.system.read(&self.path.join(path)) {
            Ok(bytes) => Ok(file_system::decode(&bytes).to_string()),
            Err(error) => Err(format!("cannot read {}: {error}", path.display())),
        }
    }
}

/// Sets the limits of a text such as `MaxLights 8 MaxClipPlanes 6`, and returns what is wrong with
/// each unknown name.
fn set_limits(limits: &mut ResourceLimits, text: &str) -> Result<Vec<String>, String> {
    let (mut words, mut unknown) = (text.split_whitespace(), Vec::new());
    while let Some(name) = words.next() {
        let value = words.next().and_then(|word| word.parse().ok());
        let value = value.ok_or_else(|| format!("a number has to follow the limit `{name}`"))?;
        unknown.extend(limits.set(name, value).err());
    }
    Ok(unknown)
}

//! Swizzle under the name of glslc or glslang, with that tool's outputs and exit status.

mod glslang;
mod glslc;
mod record;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use swizzle_compiler::command_line::{Unit, WorkingFolder, tool_named, with_response_files};
use swizzle_compiler::direct::{Reader, SourceFile, default_limits, source_text};
use swizzle_compiler::{Compiler, Disk, Error, FileSystem, Settings, Tool, read_text};

use crate::{outputs, streams};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The tool that the program's own name or its first argument names, and that tool's arguments.
pub fn called(arguments: &[OsString]) -> Option<(Tool, &[OsString])> {
    let at =
        |position: usize| Some((tool_named(arguments.get(position)?)?, &arguments[position + 1..]));
    at(0).or_else(|| at(1))
}

/// Returns the exit status.
pub fn run(tool: Tool, arguments: &[OsString]) -> u8 {
    let disk = Arc::new(Disk::in_current_folder());
    let files = Files { reader: Reader::new(disk.clone()), disk };
    let result = with_response_files(arguments.to_vec(), files.folder()).map_err(Error::Usage);
    let result = result.and_then(|arguments| {
        record::if_asked(tool, &arguments, &files.disk)?;
        match tool {
            Tool::Glslc => glslc::run(&arguments, &files),
            Tool::Glslang => glslang::run(&arguments, &files),
        }
    });
    result.unwrap_or_else(|error| {
        let start = if tool == Tool::Glslc { "glslc: error" } else { "glslang: Error" };
        streams::tell(&format!("{start}: {error}\n"));
        1
    })
}

struct Files {
    disk: Arc<Disk>,
    reader: Reader,
}

impl Files {
    fn folder(&self) -> WorkingFolder<'_> {
        WorkingFolder { system: &*self.disk, path: self.disk.base_folder() }
    }

    fn source(&self, unit: &Unit, name_of_stdin: &str) -> Result<SourceFile, Error> {
        match &unit.path {
            Some(path) => self.reader.read(path),
            None => match read_text(std::io::stdin()) {
                Ok(text) => Ok(source_text(name_of_stdin, text.as_bytes())),
                Err(source) => Err(Error::Read { path: name_of_stdin.into(), source }),
            },
        }
    }

    /// `sources` are what the outputs were made from.
    fn write(&self, outputs: &[(PathBuf, Vec<u8>)], sources: &[PathBuf]) -> Result<(), Error> {
        let compiler = Compiler::with_file_system(Settings::default(), self.disk.clone());
        let files: Vec<_> =
            outputs.iter().map(|(path, bytes)| (path.clone(), &bytes[..])).collect();
        let sources = sources.iter().map(|path| self.disk.real_path(path));
        outputs::write(&files, sources, &compiler)?.into_iter().next().map_or(Ok(()), Err)
    }
}

/// Without standard input, which no build could watch.
fn dependencies_on_disk<'a>(
    unit: &Unit,
    all: &'a [PathBuf],
) -> impl Iterator<Item = &'a Path> + use<'a> {
    all.iter().skip(usize::from(unit.path.is_none())).map(PathBuf::as_path)
}

fn limits_text(tool: Tool) -> String {
    default_limits(tool).map(|(name, value)| format!("{name} {value}\n")).collect()
}

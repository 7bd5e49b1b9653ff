//! Adds a stand-in's call to the `compile_commands.json` that the environment names.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use swizzle_compiler::command_line::{Entry, with_entries};
use swizzle_compiler::{Disk, Error, FileSystem, Tool};

const VARIABLE: &str = "SWIZZLE_RECORD";

pub fn if_asked(tool: Tool, arguments: &[OsString], disk: &Disk) -> Result<(), Error> {
    let Some(path) = std::env::var_os(VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from)
    else {
        return Ok(());
    };
    let arguments = arguments.iter().map(|it| it.to_string_lossy().into_owned()).collect();
    let entry = Entry { tool, folder: disk.base_folder().to_owned(), arguments };
    // The stand-in itself reports a call that it can't follow.
    let units = entry.units(disk).unwrap_or_default().into_iter();
    let files: Vec<_> = units.filter_map(|(unit, output)| Some((unit.path?, output))).collect();
    if files.is_empty() {
        return Ok(());
    }
    add(&path, &entry, &files, disk).map_err(|source| Error::Write { path, source })
}

fn add(path: &Path, entry: &Entry, files: &[(PathBuf, PathBuf)], disk: &Disk) -> io::Result<()> {
    // The database is replaced in one step for its readers' sake, so another file has to bear the lock.
    let lock = File::create(path.with_added_extension("lock"))?;
    lock.lock()?;
    let old = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        other => other?,
    };
    match with_entries(&old, entry, files).map_err(io::Error::other)? {
        Some(new) => disk.write_product(path, new.as_bytes()),
        None => Ok(()),
    }
}

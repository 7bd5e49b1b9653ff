//! Writes the files that a command has made.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use swizzle_compiler::{Compiler, EntryKind, Error};

use crate::interrupts;

/// Fails if nothing may be written, and else gives the failures of single files. No output may
/// replace another, or one of `sources`, which are real paths, by whatever link it is reached.
pub fn write(
    files: &[(PathBuf, &[u8])],
    sources: impl Iterator<Item = PathBuf>,
    compiler: &Compiler,
) -> Result<Vec<Error>, Error> {
    let system = compiler.file_system();
    let mut taken: FxHashMap<_, _> = sources.map(|path| (path, "one of the inputs")).collect();
    let mut has_device = false;
    for (path, _) in files {
        if system.kind(path) == Some(EntryKind::Special) {
            has_device = true;
        } else if let Some(other) = taken.insert(system.real_path(path), "another output") {
            return Err(Error::Usage(format!(
                "nothing was written, because {} would replace {other}",
                path.display()
            )));
        }
    }
    // A pipe that nobody reads would hold the process past any interrupt.
    if has_device {
        return Ok(compiler.write_products(files, &|| false));
    }
    Ok(interrupts::held_back(|is_interrupted| compiler.write_products(files, is_interrupted)))
}

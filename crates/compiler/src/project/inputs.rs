//! Which files are inputs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::{Compiler, EntryKind, Error, SourceKind};

const VENDOR_FOLDERS: [&str; 8] = [
    "vendor",
    "vendors",
    "third_party",
    "third-party",
    "thirdparty",
    "3rdparty",
    "bower_components",
    "jspm_packages",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub path: PathBuf,
    /// The folder that was named, if the file was found by walking it.
    pub found_in: Option<PathBuf>,
}

impl Input {
    pub fn kind(&self) -> SourceKind {
        SourceKind::of_named(&self.path)
    }
}

pub(crate) fn is_vendor_folder(name: &OsStr) -> bool {
    VENDOR_FOLDERS.iter().any(|it| name.eq_ignore_ascii_case(it))
}

/// Whether `file` is a script in a folder of other people's code, somewhere under `walked`.
fn is_vendored_script(file: &Path, walked: &Path) -> bool {
    let mut folders = file.iter().skip(crate::file_system::without_dots(walked).iter().count());
    SourceKind::of(file) == Some(SourceKind::Script) && folders.any(is_vendor_folder)
}

impl Compiler {
    /// The files that `paths` name, and the sources in the folders that they name, each once.
    ///
    /// A walk leaves out `node_modules`, hidden files, vendored scripts, and what `.gitignore` or `swizzle.toml`
    /// excludes. A place that can't be read gives an error beside the other inputs.
    pub fn find_inputs(&self, paths: &[PathBuf]) -> (Vec<Input>, Vec<Error>) {
        let (mut inputs, mut errors, system) = (Vec::new(), Vec::new(), &self.files.system);
        for path in paths {
            if system.kind(path) != Some(EntryKind::Folder) {
                inputs.push(Input { path: path.clone(), found_in: None });
                continue;
            }
            for found in system.walk(&self.files.without_needless_dots(path)) {
                match found {
                    Ok(file) if SourceKind::of(&file).is_none() || self.is_excluded(&file) => {}
                    Ok(file) if is_vendored_script(&file, path) => {}
                    Ok(file) => inputs.push(Input { path: file, found_in: Some(path.clone()) }),
                    Err(error) => errors.push(Error::reading(path)(error)),
                }
            }
        }
        if paths.len() > 1 {
            let mut seen = rustc_hash::FxHashSet::default();
            inputs.retain(|input| seen.insert(system.absolute(&input.path)));
        }
        (inputs, errors)
    }
}

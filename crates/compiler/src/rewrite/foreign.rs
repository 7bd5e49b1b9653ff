//! Files that no rewrite may change, even if they are named: a tool or an update would undo it.

use std::path::Path;

use swizzle_core::SourceFile;

use crate::Compiler;
use crate::project::is_vendor_folder;

impl Compiler {
    /// Says so if `file` is installed, vendored or generated.
    pub(super) fn against_editing_file(&self, file: &SourceFile) -> Option<String> {
        let (system, name) = (self.file_system(), file.path.spelled.display());
        let base = system.base_folder();
        let folder = foreign_folder(&system.absolute(&file.path.spelled), base)
            .or_else(|| foreign_folder(&file.path.real, &system.real_path(base)));
        if let Some(folder) = folder {
            return Some(format!("{name} is in `{folder}`, which holds other people's code"));
        }
        #[cfg(feature = "web")]
        if swizzle_web::is_generated(&file.path.spelled, &file.text) {
            return Some(format!("{name} is minified or bundled"));
        }
        None
    }
}

/// The folders that the user works in do not count.
fn foreign_folder(file: &Path, base: &Path) -> Option<String> {
    let shared = file.iter().zip(base).take_while(|(own, other)| own == other).count();
    let mut folders = file.parent()?.iter().skip(shared);
    let folder = folders.find(|&name| name == "node_modules" || is_vendor_folder(name))?;
    Some(folder.to_string_lossy().into_owned())
}

//! The files around the shaders: the host program's code, and the scripts of its build.

use std::path::Path;

use swizzle_core::SourceFile;

use super::Project;
use crate::SourceKind;

const CODE_EXTENSIONS: [&str; 24] = [
    "c", "cc", "cpp", "cxx", "h", "hh", "hpp", "inl", "m", "mm", "rs", "py", "java", "kt", "cs",
    "go", "swift", "zig", "odin", "nim", "d", "lua", "dart", "hx",
];
const BUILD_EXTENSIONS: [&str; 11] =
    ["cmake", "build", "mk", "ninja", "gn", "bzl", "bazel", "gradle", "sh", "bat", "ps1"];
const BUILD_NAMES: [&str; 4] = ["CMakeLists.txt", "Makefile", "makefile", "BUILD"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HostKind {
    /// JavaScript or TypeScript, also in a page.
    Script,
    /// A program in another language.
    Code,
    Build,
}

impl HostKind {
    fn of(path: &Path) -> Option<HostKind> {
        let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
        if SourceKind::of(path) == Some(SourceKind::Script) {
            Some(HostKind::Script)
        } else if CODE_EXTENSIONS.contains(&extension) {
            Some(HostKind::Code)
        } else if BUILD_EXTENSIONS.contains(&extension)
            || BUILD_NAMES.iter().any(|name| path.ends_with(name))
        {
            Some(HostKind::Build)
        } else {
            None
        }
    }
}

impl Project<'_> {
    /// What `inspect` makes of each host file, in the order of their names. A header that a shader
    /// includes is none.
    pub(crate) fn search_hosts<T: Send>(
        &self,
        inspect: impl Fn(HostKind, SourceFile) -> Option<T> + Sync,
    ) -> Vec<T> {
        let hosts = self.files().iter().filter_map(|path| Some((HostKind::of(path)?, path)));
        let (hosts, includes) = (hosts.collect::<Vec<_>>(), self.includes());
        let found = self.compiler.workers.map(&hosts, |&(kind, path)| {
            let file = self.compiler.files.read(path).ok()?;
            if includes.links_to(&file.path.real).is_empty() { inspect(kind, file) } else { None }
        });
        found.into_iter().flatten().collect()
    }
}

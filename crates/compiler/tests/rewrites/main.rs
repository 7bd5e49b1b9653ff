//! `pack` and `--fix` on whole projects, through the public library and in memory.

mod blocks;
mod evaluate;
mod fixes;
mod generator;
mod property;
#[cfg(feature = "web")]
mod scripts;
mod varyings;
#[cfg(feature = "web")]
mod web;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use swizzle_compiler::rewrite::{self, Fixes};
use swizzle_compiler::{
    CheckOptions, Compiler, FileSystem, Level, Lint, MemoryFileSystem, PackOptions, PackPlan,
    Settings,
};

/// The files of one project, whose root is the base folder.
struct Workspace(Arc<MemoryFileSystem>);

fn paths(names: &[&str]) -> Vec<PathBuf> {
    names.iter().map(PathBuf::from).collect()
}

impl Workspace {
    fn new<P: AsRef<Path>, C: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, C)>) -> Workspace {
        let file_system = MemoryFileSystem::new(files);
        file_system.set(".git/HEAD", "");
        Workspace(Arc::new(file_system))
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.0.read(Path::new(path)).unwrap()).unwrap()
    }

    fn compiler(&self, settings: Settings) -> Compiler {
        Compiler::with_file_system(settings, self.0.clone())
    }

    /// As `pack --write --fuse`.
    #[track_caller]
    fn pack(&self, named: &[&str]) -> PackPlan {
        let compiler = self.compiler(Settings::default());
        let project = compiler.project(&paths(named));
        let packing = project.pack(PackOptions { fuse: true }, &CheckOptions::default()).1.unwrap();
        rewrite::write_all(&packing.rewrites).unwrap();
        packing.plan
    }

    /// As `check --fix --warn cost,style`.
    #[track_caller]
    fn fix(&self, named: &[&str]) -> Fixes {
        self.fix_with(named, &CheckOptions::default())
    }

    #[track_caller]
    fn fix_with(&self, named: &[&str], options: &CheckOptions) -> Fixes {
        let lints = vec![(Lint::Cost, Level::Warn), (Lint::Style, Level::Warn)];
        let compiler = self.compiler(Settings { lints, ..Settings::default() });
        let fixes = compiler.project(&paths(named)).fixes(options);
        assert!(fixes.failures.is_empty(), "{:?}", fixes.failures);
        rewrite::write_all(&fixes.rewrites).unwrap();
        fixes
    }
}

type Files<'a> = [(&'a str, &'a str)];

/// Packs the folder `shaders` with and without the `readers`. They alone must keep the text `kept`
/// in the first of `files`, and the reason must name `place`.
#[track_caller]
fn assert_readers_keep(files: &Files, kept: &str, readers: &Files, place: &str) {
    assert_packed_away(files, kept, &[]);
    let workspace = Workspace::new(files.iter().chain(readers).copied());
    let left_alone = workspace.pack(&["shaders"]).left_alone;
    let text = workspace.text(files[0].0);
    assert!(text.contains(kept), "{readers:?} did not keep `{kept}`:\n{text}");
    assert!(left_alone.iter().any(|it| it.reason.contains(place)), "{place}: {left_alone:?}");
}

/// Packs the folder `shaders`, which must take the text `gone` from the first of `files` in spite of
/// the `bystanders`.
#[track_caller]
fn assert_packed_away(files: &Files, gone: &str, bystanders: &Files) {
    assert!(files[0].1.contains(gone));
    let workspace = Workspace::new(files.iter().chain(bystanders).copied());
    let left_alone = workspace.pack(&["shaders"]).left_alone;
    assert!(!workspace.text(files[0].0).contains(gone), "{bystanders:?}: {left_alone:?}");
}

/// A shader of version 450.
fn shader(declarations: &str, body: &str) -> String {
    format!("#version 450\n{declarations}\nvoid main() {{ {body} }}\n")
}

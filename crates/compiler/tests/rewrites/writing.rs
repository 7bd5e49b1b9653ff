//! A rewrite changes all its files or none.

use swizzle_compiler::rewrite::{self, Rewrite};
use swizzle_compiler::{CheckOptions, Error, PackOptions, Settings};

use crate::{Workspace, paths, shader};

fn planned_pair() -> (Workspace, Vec<Rewrite>) {
    let workspace = Workspace::new([
        ("a.frag", shader("in float near, far;", "")),
        ("a.vert", shader("out float near, far;", "")),
    ]);
    let compiler = workspace.compiler(Settings::default());
    let project = compiler.project(&paths(&["."]));
    let packing = project.pack(PackOptions::default(), &CheckOptions::default()).1.unwrap();
    assert_eq!(packing.rewrites.len(), 2);
    (workspace, packing.rewrites)
}

#[test]
fn an_interrupted_write_changes_nothing() {
    let (workspace, rewrites) = planned_pair();
    assert!(matches!(rewrite::write_all_unless(&rewrites, &|| true), Err(Error::Cancelled)));
    for rewrite in &rewrites {
        assert_eq!(workspace.text(rewrite.path.to_str().unwrap()), *rewrite.old);
    }
}

#[test]
fn a_file_that_changed_since_the_plan_stops_all() {
    let (workspace, rewrites) = planned_pair();
    workspace.0.set("a.vert", "// Saved in the meantime.");
    assert!(matches!(rewrite::write_all(&rewrites), Err(Error::Rewrite { .. })));
    assert_eq!(workspace.text("a.frag"), shader("in float near, far;", ""));
}

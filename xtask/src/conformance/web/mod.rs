//! Shaders on the web: the packages `three` and `gl-transitions`, and WebGL in Chromium as the judge.

mod browser;
mod packages;
mod page;
mod projects;
mod scripts;
mod verdicts;

use std::path::Path;

use anyhow::Result;
pub use packages::{planted_swizzles, three_addons, transitions};
pub use page::run as packed_page;
pub use projects::run as projects;
pub use scripts::run as scripts;
use tempfile::TempDir;
pub use verdicts::run as verdicts;

use crate::context::Context;

const TRANSITIONS_PRELUDE: &str = include_str!("../../../data/transitions-prelude.glsl");

/// An empty project that depends on the packages.
fn project(context: &Context) -> Result<TempDir> {
    let project = tempfile::tempdir()?;
    link_packages(project.path(), &context.tools.web_packages()?)?;
    Ok(project)
}

/// Makes `folder` a project whose `node_modules` is `packages`.
fn link_packages(folder: &Path, packages: &Path) -> Result<()> {
    std::fs::write(folder.join("package.json"), r#"{ "dependencies": { "three": "*" } }"#)?;
    Ok(std::os::unix::fs::symlink(packages, folder.join("node_modules"))?)
}

//! Shaders on the web: the packages `three` and `gl-transitions`, and WebGL in Chromium as the judge.

mod browser;
mod packages;
mod page;
mod verdicts;

use anyhow::Result;
pub use packages::{planted_swizzles, three_addons, transitions};
pub use page::run as packed_page;
use tempfile::TempDir;
pub use verdicts::run as verdicts;

use crate::context::Context;

const TRANSITIONS_PRELUDE: &str = include_str!("../../../data/transitions-prelude.glsl");

/// An empty project that depends on the packages.
fn project(context: &Context) -> Result<TempDir> {
    let (packages, project) = (context.tools.web_packages()?, tempfile::tempdir()?);
    std::fs::write(project.path().join("package.json"), r#"{ "dependencies": { "three": "*" } }"#)?;
    std::os::unix::fs::symlink(packages, project.path().join("node_modules"))?;
    Ok(project)
}

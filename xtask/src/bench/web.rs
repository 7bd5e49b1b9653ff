//! All of Three.js's add-ons, against three runs of glslang on a small file, and then real projects.

use std::process::Command;

use anyhow::Result;

use super::measure::compare;
use super::{generated, web_projects};
use crate::context::Context;

pub fn run(context: &Context) -> Result<()> {
    addons(context)?;
    web_projects::run(context)
}

fn addons(context: &Context) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    std::fs::write(scratch.path().join("a.frag"), generated::SMALL)?;
    let mut ours = context.swizzle();
    ours.arg("check").arg(context.tools.web_packages()?.join("three/examples/jsm"));
    let mut peer = Command::new("sh");
    peer.current_dir(&scratch)
        .args(["-c", "$0 a.frag && $0 a.frag && $0 a.frag"])
        .arg(context.tools.khronos("glslang")?);
    compare(
        "Checking",
        vec![("swizzle, all of `examples/jsm`", ours), ("glslang, three small files", peer)],
    )
}

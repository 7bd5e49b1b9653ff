//! `cost`, `layout` and `pack` beside a plain `check`, on one small program and on a folder of them.

use std::path::Path;

use anyhow::Result;

use super::measure::compare;
use crate::context::{Context, root};

const COPIES: usize = 500;
const COMMANDS: [&str; 5] =
    ["check --link", "check --warn cost,style", "cost", "layout", "pack --fuse"];

pub fn commands(context: &Context) -> Result<()> {
    let (examples, scratch) = (root().join("examples/glsl"), tempfile::tempdir()?);
    for copy in 0..COPIES {
        for stage in ["vert", "frag"] {
            std::fs::copy(
                examples.join(format!("particle.{stage}")),
                scratch.path().join(format!("p{copy}.{stage}")),
            )?;
        }
    }
    let on = |path: &Path| {
        let command = |line: &'static str| {
            let mut command = context.swizzle();
            command.args(line.split(' ')).arg(path);
            (line, command)
        };
        COMMANDS.map(command).into()
    };
    compare("Two small shaders", on(&examples))?;
    compare(&format!("{} small shaders", 2 * COPIES), on(scratch.path()))
}

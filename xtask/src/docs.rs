//! The pages under `docs/` that the binary writes.

use std::fs;

use anyhow::{Result, ensure};

use crate::context::{Context, Inputs, Profile, root};
use crate::process::Run;

#[derive(clap::Args)]
pub struct Arguments {
    /// Change nothing, and fail if a page is out of date
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    inputs: Inputs,
}

/// Each page, with the arguments that make `swizzle` print it.
const PAGES: &[(&str, &[&str])] = &[("docs/diagnostics.md", &["explain", "--all"])];

pub fn run(arguments: Arguments) -> Result<()> {
    let context = Context::new(arguments.inputs, Profile::Dev)?;
    for (page, command) in PAGES {
        let (path, text) = (root().join(page), context.swizzle().args(*command).text()?);
        if arguments.check {
            let current = fs::read_to_string(&path).is_ok_and(|written| written == text);
            ensure!(current, "{page} is out of date: run `cargo xtask docs`");
        } else {
            fs::write(path, text)?;
        }
    }
    Ok(())
}

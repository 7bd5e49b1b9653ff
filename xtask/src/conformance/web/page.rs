//! The example page draws the same pixels before and after `pack --write`.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{browser, project};
use crate::conformance::{Report, Selection};
use crate::context::{Context, root};
use crate::process::Run;

pub fn run(context: &Context, _: &Selection) -> Result<Report> {
    Ok(Report::of([("examples/three".to_owned(), compare(context, project(context)?.path()))]))
}

fn compare(context: &Context, project: &Path) -> Result<()> {
    let copy = |name| {
        fs::copy(root().join("examples/three").join(name), project.join(name))
            .map(|_| project.join(name))
    };
    let page = copy("index.html")?;
    let blank = browser::screenshot(context, &page)?;
    let script = copy("ripples.js")?;
    let (source, before) = (fs::read(&script)?, browser::screenshot(context, &page)?);
    ensure!(before.len() > 10 * blank.len(), "the page draws nothing");
    context.swizzle().args(["pack", "--write"]).arg(&script).text()?;
    ensure!(fs::read(&script)? != source, "`pack` changed nothing");
    ensure!(browser::screenshot(context, &page)? == before, "the pixels differ");
    Ok(())
}

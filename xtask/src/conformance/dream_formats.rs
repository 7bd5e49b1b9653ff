//! The `t3d` and `python` of every source at hand, read by other programs and held against its `json`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use tempfile::TempDir;

use super::Selection;
use super::dream::{SOURCES, fixture};
use super::report::Report;
use crate::context::{Context, root};
use crate::files::{name_in, with_extension};
use crate::process::Run;

/// Builds into one folder, in each of `formats`, the sources that need no modified engine.
fn build(context: &Context, formats: &[&str]) -> Result<TempDir> {
    let out = tempfile::tempdir()?;
    let own = [root().join("examples/dreamshader"), fixture("")];
    let others =
        [Some(context.inputs.shared.join("corpus/dreamshader")), context.inputs.moontoon.clone()];
    let folders =
        own.into_iter().chain(others.into_iter().flatten()).filter(|folder| folder.is_dir());
    for (number, folder) in folders.enumerate() {
        let has_sources = !with_extension(&folder, &SOURCES).is_empty();
        for format in formats.iter().filter(|_| has_sources) {
            let mut command = context.swizzle();
            command
                .arg("build")
                .arg(&folder)
                .args(["--emit", format, "-o"])
                .arg(out.path().join(format!("{number}/")));
            // Sources with errors give no product; the project's own have none.
            if number < 2 { command.text().map(drop)? } else { command.output().map(drop)? }
        }
    }
    Ok(out)
}

pub fn t3d(context: &Context, selection: &Selection) -> Result<Report> {
    let modules = context.tools.npm("ueblueprint", &["ueblueprint@3.0.0"])?;
    let out = build(context, &["json", "t3d"])?;
    let check = |path: &Path| {
        let mut node = Command::new("node");
        node.arg(fixture("check_t3d.mjs"))
            .arg(&modules)
            .arg(path.with_extension("json"))
            .arg(path)
            .text()
            .map(drop)
    };
    let files = with_extension(out.path(), &["t3d"])
        .into_par_iter()
        .map(|path| (name_in(out.path(), &path), path));
    let results =
        files.filter(|(name, _)| selection.includes(name)).map(|(name, path)| (name, check(&path)));
    Ok(Report::of(results.collect::<Vec<_>>()))
}

pub fn python(context: &Context, _: &Selection) -> Result<Report> {
    let (stub, out) = (context.tools.unreal_stub()?, build(context, &["json", "python", "svg"])?);
    let printed = Command::new("python3")
        .arg("-B")
        .arg(fixture("check_python.py"))
        .arg(stub)
        .arg(out.path())
        .text()?;
    let outcomes: BTreeMap<String, Option<String>> = serde_json::from_str(&printed)?;
    Ok(Report::of(
        outcomes
            .into_iter()
            .map(|(name, fault)| (name, fault.map_or(Ok(()), |fault| Err(anyhow!(fault))))),
    ))
}

//! What `pack` saves on real pairs of shaders, which glslang must still accept and link.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::Value;

use crate::conformance::{Report, Selection};
use crate::context::Context;
use crate::files;
use crate::process::Run;

/// Locations, then bytes: each before and after.
type Savings = [u64; 4];

pub fn packed_samples(context: &Context, selection: &Selection) -> Result<Report> {
    let Some(folder) = &context.inputs.vulkan_samples else {
        return Ok(Report::not_run("pass --vulkan-samples"));
    };
    let glslang = context.tools.khronos("glslang")?;
    let mut pairs = files::with_extension(folder, &["vert"]);
    pairs.retain(|vertex| {
        vertex.with_extension("frag").is_file()
            && selection.includes(&files::name_in(folder, vertex))
    });
    let total = pairs.len();
    // The others have a stage between them, or an extension that is not supported.
    pairs.retain(|vertex| {
        context
            .swizzle()
            .args(["check", "--link", "--target-env", "vulkan1.2"])
            .arg(vertex)
            .arg(vertex.with_extension("frag"))
            .text()
            .is_ok()
    });
    let results: Vec<_> = pairs
        .par_iter()
        .map(|vertex| (files::name_in(folder, vertex), pack(context, &glslang, vertex)))
        .collect();
    let savings = || results.iter().filter_map(|(_, result)| result.as_ref().ok());
    let [locations, fewer, bytes, smaller] =
        [0, 1, 2, 3].map(|figure| savings().map(|it| it[figure]).sum::<u64>());
    let changed = savings().filter(|it| **it != [0; 4]).count();
    let note = format!(
        "{} of {total} pairs link alone; {changed} changed, saving {} of their {locations} locations and {} of their {bytes} bytes",
        pairs.len(),
        locations - fewer,
        bytes - smaller
    );
    Ok(Report::of(results.into_iter().map(|(name, result)| (name, result.map(drop)))).note(note))
}

fn pack(context: &Context, glslang: &Path, vertex: &Path) -> Result<Savings> {
    let (scratch, names) = (tempfile::tempdir()?, ["pair.vert", "pair.frag"]);
    std::fs::copy(vertex, scratch.path().join(names[0]))?;
    std::fs::copy(vertex.with_extension("frag"), scratch.path().join(names[1]))?;
    let includes = format!("-I{}", vertex.with_file_name("").display());
    let mut pack = context.swizzle();
    pack.current_dir(&scratch)
        .args(["pack", "--write", "--format", "json", "--target-env", "vulkan1.2", &includes])
        .args(names);
    let report: Value = serde_json::from_str(&pack.text()?)?;
    if report["diff"] != "" {
        Command::new(glslang)
            .current_dir(&scratch)
            .args(["--target-env", "vulkan1.2", "-l", &includes])
            .args(names)
            .text()?;
    }
    let sum = |list: &str, pointer: &str| {
        report[list]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|it| it.pointer(pointer)?.as_u64())
            .sum()
    };
    Ok([
        sum("varyings", "/before/locations"),
        sum("varyings", "/after/locations"),
        sum("blocks", "/old_size"),
        sum("blocks", "/new_size"),
    ])
}

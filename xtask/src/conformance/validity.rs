//! Whatever `build` accepts passes `spirv-val`, also with `-O`, and nothing makes it crash.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use rayon::prelude::*;

use super::judge::Judge;
use super::{Report, Selection, mutation};
use crate::context::{Context, root};
use crate::files;

/// Whether the shader built. It is an error if it did and is invalid.
fn builds(context: &Context, judge: &Judge, source: &Path, target: &str) -> Result<bool> {
    let module = judge.file("spv", "")?;
    let mut build = context.swizzle();
    let output = build
        .args(["build", "--auto-map", "--target-env", target])
        .arg(source)
        .arg("-o")
        .arg(&module)
        .output()?;
    match output.status.code() {
        Some(0) => {
            judge.validate(&module, target)?;
            judge.build(source, target, &["--auto-map", "-O"]).context("with -O")?;
            Ok(true)
        }
        Some(1) => Ok(false),
        _ => {
            bail!("crashed ({}): {}", output.status, String::from_utf8_lossy(&output.stderr).trim())
        }
    }
}

fn report(results: Vec<(String, Result<bool>)>) -> Report {
    let built = results.iter().filter(|(_, result)| matches!(result, Ok(true))).count();
    Report::of(results.into_iter().map(|(name, result)| (name, result.map(drop))))
        .note(format!("{built} built"))
}

/// The shaders of piglit's compile tests, for OpenGL.
pub fn piglit(context: &Context, selection: &Selection) -> Result<Report> {
    let (piglit, judge) = (context.tools.piglit()?, Judge::new(context)?);
    let named = |path: PathBuf| (files::name_in(&piglit, &path), path);
    let mut shaders: Vec<_> =
        files::with_extension(&piglit, files::STAGES).into_iter().map(named).collect();
    shaders.retain(|(name, _)| selection.includes(name));
    selection.sample(&mut shaders, 1500);
    Ok(report(
        shaders
            .into_par_iter()
            .map(|(name, path)| (name, builds(context, &judge, &path, "opengl")))
            .collect(),
    ))
}

/// The back end's own samples and any Vulkan samples, each with one token changed.
pub fn mutations(context: &Context, selection: &Selection) -> Result<Report> {
    let (judge, own) = (Judge::new(context)?, root().join("crates/spirv/tests/shaders"));
    let folders = [Some(&own), context.inputs.vulkan_samples.as_ref()].into_iter().flatten();
    let folders: Vec<_> =
        folders.map(|folder| (folder, files::with_extension(folder, files::STAGES))).collect();
    let case = |number: usize| {
        let mut random = fastrand::Rng::with_seed(selection.seed << 32 | number as u64);
        let (folder, shaders) = &folders[number % folders.len()];
        let path = &shaders[random.usize(..shaders.len())];
        let original = files::read_text(path)?;
        // A compiler has to trust the SPIR-V that a shader spells out, so those lines stay.
        let spelt_out = |text: &str| -> Vec<String> {
            text.lines().filter(|line| line.contains("spirv_")).map(String::from).collect()
        };
        let (text, change) = loop {
            let (text, change) = mutation::mutate(&original, &mut random);
            if spelt_out(&text) == spelt_out(&original) {
                break (text, change);
            }
        };
        let target = ["vulkan1.0", "vulkan1.2", "vulkan1.3"][random.usize(..3)];
        let source = judge.file(files::extension(path), &text)?;
        Ok((
            format!("{} for {target}, {change}", files::name_in(folder, path)),
            builds(context, &judge, &source, target),
        ))
    };
    Ok(report(
        (0..if selection.full { 20_000 } else { 1500 })
            .into_par_iter()
            .map(case)
            .collect::<Result<_>>()?,
    ))
}

//! Real Vulkan shaders: each builds, passes `spirv-val` and has the interface that glslang gives it.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use rayon::prelude::*;

use super::judge::Judge;
use super::{Report, Selection, interface};
use crate::context::Context;
use crate::files;

const TARGET: &str = "vulkan1.2";

pub fn samples(context: &Context, selection: &Selection) -> Result<Report> {
    match &context.inputs.vulkan_samples {
        Some(folder) => run(context, selection, folder),
        None => Ok(Report::not_run(
            "pass --vulkan-samples with shaders/glsl of the repository SaschaWillems/Vulkan",
        )),
    }
}

/// The folder given with `--shaders`, or the project's own shaders for the back end.
pub fn further(context: &Context, selection: &Selection) -> Result<Report> {
    let own = crate::context::root().join("crates/spirv/tests/shaders");
    run(context, selection, context.inputs.shaders.as_ref().unwrap_or(&own))
}

#[derive(Default)]
struct Sizes {
    ours: AtomicU64,
    reference: AtomicU64,
}

fn run(context: &Context, selection: &Selection, folder: &Path) -> Result<Report> {
    let judge = Judge::new(context)?;
    let sizes = Sizes::default();
    let mut shaders = files::with_extension(folder, files::STAGES);
    shaders.retain(|path| selection.includes(&files::name_in(folder, path)));
    let results: Vec<_> = shaders
        .par_iter()
        .filter_map(|path| {
            let reference = judge.reference(path, TARGET).ok()?;
            Some((files::name_in(folder, path), compare(&judge, path, &reference, &sizes)))
        })
        .collect();
    let left_out = shaders.len() - results.len();
    let (ours, reference) = (sizes.ours.into_inner(), sizes.reference.into_inner());
    let report =
        Report::of(results).note(format!("{ours} bytes of SPIR-V against glslang's {reference}"));
    Ok(if left_out == 0 { report } else { report.note(format!("glslang refuses {left_out} more")) })
}

fn compare(judge: &Judge, source: &Path, reference: &Path, sizes: &Sizes) -> Result<()> {
    let [ours, _] = judge.build_each_level(source, TARGET, &[])?;
    judge.build_each_level(source, "vulkan1.3", &["-g"])?;
    if judge.validate(reference, TARGET).is_err() {
        // glslang's output is no measure here.
        return Ok(());
    }
    sizes.ours.fetch_add(ours.metadata()?.len(), Ordering::Relaxed);
    sizes.reference.fetch_add(reference.metadata()?.len(), Ordering::Relaxed);
    let (ours, reference) = (interface::describe(&ours)?, interface::describe(reference)?);
    interface::expect_same(("ours", &ours), ("glslang's", &reference))
}

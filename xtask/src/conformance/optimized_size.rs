//! With `-O`, real shaders come out smaller than from Khronos's optimizer, and keep their interface.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use spirv::Op;
use swizzle_compiler::Tool;
use swizzle_compiler::command_line::Entry;

use super::judge::{Judge, Levels, at_each_level};
use super::real_builds::{self, Case};
use super::{Report, Selection, interface};
use crate::bench::measure::geometric_mean;
use crate::context::Context;
use crate::files;
use crate::process::Run;

const SAMPLE: usize = 150;
/// The most that the mean of our sizes may be, as a share of the tool's.
const TARGET: f64 = 0.9;
const DEBUG_OPTIONS: [&str; 3] = ["-g", "-gV", "-gVS"];
const DEBUG_INSTRUCTIONS: [Op; 9] = [
    Op::Name,
    Op::MemberName,
    Op::Source,
    Op::SourceContinued,
    Op::SourceExtension,
    Op::String,
    Op::Line,
    Op::NoLine,
    Op::ModuleProcessed,
];

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    if context.inputs.real_builds.is_none() && context.inputs.vulkan_samples.is_none() {
        return Ok(Report::not_run("pass --real-builds, --vulkan-samples or both"));
    }
    let (judge, mut cases) = (Judge::new(context)?, cases(context, selection)?);
    selection.sample(&mut cases, SAMPLE);
    let measure =
        |case| Some((case, shares(context, &judge, case, tools_size(context, &judge, case)?)));
    let results: Vec<_> = cases.par_iter().filter_map(measure).collect();

    let (mut verdicts, mut projects) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (case, result) in results {
        let record = |shares| projects.entry(case.project()).or_default().push(shares);
        verdicts.push((case.name.clone(), result.map(record)));
    }
    let left_out = format!("the tool fails on {} more", cases.len() - verdicts.len());
    println!("| Project | Modules | Plain | `-O` |\n|---|--:|--:|--:|");
    for (project, shares) in &projects {
        print_row(project, shares);
    }
    let mean = print_row("All", &projects.into_values().flatten().collect::<Vec<_>>());
    let size = format!("{:.1}% of the tool's size", 100.0 * mean);
    verdicts.push(("the mean size".into(), meets_target(mean)));
    Ok(Report::of(verdicts).note(size).note(left_out))
}

fn meets_target(mean: f64) -> Result<()> {
    ensure!(mean <= TARGET, "it is over {:.0}% of the tool's", 100.0 * TARGET);
    Ok(())
}

/// Returns the mean with `-O`.
fn print_row(name: &str, shares: &[Levels<f64>]) -> f64 {
    let [plain, optimized] = [0, 1].map(|level| geometric_mean(shares.iter().map(|it| it[level])));
    println!("| {name} | {} | {:.1}% | {:.1}% |", shares.len(), 100.0 * plain, 100.0 * optimized);
    optimized
}

fn cases(context: &Context, selection: &Selection) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    if let Some(folder) = &context.inputs.real_builds {
        cases = real_builds::cases(folder, selection)?;
    }
    if let Some(folder) = &context.inputs.vulkan_samples {
        for (number, path) in files::with_extension(folder, files::STAGES).iter().enumerate() {
            let arguments =
                vec!["--target-env=vulkan1.2".into(), "-c".into(), files::name_in(folder, path)];
            let entry = Entry { tool: Tool::Glslc, folder: folder.canonicalize()?, arguments };
            cases.push(Case::new("vulkan-samples", number, entry));
        }
    }
    cases.retain(|case| selection.includes(&case.name));
    for case in &mut cases {
        case.entry.arguments.retain(|word| !DEBUG_OPTIONS.contains(&word.as_str()));
    }
    Ok(cases)
}

/// Our size at each level over the tool's.
fn shares(context: &Context, judge: &Judge, case: &Case, tools: u64) -> Result<Levels<f64>> {
    let [plain, optimized] = at_each_level(|level| case.our_module(context, judge, level))?;
    interface::expect_same(
        ("plain", &interface::declarations(&plain)?),
        ("with -O", &interface::declarations(&optimized)?),
    )?;
    Ok([stripped_size(&plain)?, stripped_size(&optimized)?].map(|it| it as f64 / tools as f64))
}

/// The smaller of `-O` and `-Os`. `None` if the tool fails at both.
fn tools_size(context: &Context, judge: &Judge, case: &Case) -> Option<u64> {
    let levels = ["-O", "-Os"];
    let modules = if case.entry.tool == Tool::Glslc {
        levels.map(|level| case.tools_module(context, judge, &[level]))
    } else {
        let plain = case.tools_module(context, judge, &[]).ok()?;
        levels.map(|level| through_spirv_opt(context, judge, &plain, level))
    };
    modules.iter().flatten().flat_map(|module| stripped_size(module)).min()
}

fn through_spirv_opt(
    context: &Context,
    judge: &Judge,
    module: &Path,
    level: &str,
) -> Result<PathBuf> {
    let optimized = judge.file("spv", "")?;
    let mut optimizer = Command::new(context.tools.khronos("spirv-opt")?);
    optimizer
        .args([level, "--scalar-block-layout"])
        .arg(module)
        .arg("-o")
        .arg(&optimized)
        .text()?;
    Ok(optimized)
}

/// In bytes, without names, source and lines.
fn stripped_size(module: &Path) -> Result<u64> {
    let instructions = interface::instructions(module)?;
    let debug = instructions.iter().filter(|(op, _)| DEBUG_INSTRUCTIONS.contains(op));
    let debug_words: usize = debug.map(|(_, operands)| 1 + operands.len()).sum();
    Ok(module.metadata()?.len() - 4 * debug_words as u64)
}

//! `-O` against `glslc -O`: how long real builds take, and how long their modules run on Mesa.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use swizzle_compiler::{Stage, Tool};

use super::measure::geometric_mean;
use crate::conformance::judge::{Dispatch, Judge, Timing, at_each_level};
use crate::conformance::real_builds::{self, Case};
use crate::conformance::{Selection, optimized_programs, real_kernels};
use crate::context::Context;
use crate::process::Run;

const SELECTION: Selection = Selection { full: false, seed: 1, only: None };
const SAMPLED_COMMANDS: usize = 100;
/// So many of the worst ratios are measured again, since one run of a short process is mostly noise.
const SUSPECTS: usize = 20;
const SUSPECT_ROUNDS: usize = 9;
const SAMPLED_KERNELS: usize = 60;
const HEAVY_PROGRAMS: u64 = 10;
const HEAVY_STATEMENTS: usize = 20;
const HEAVY_GROUPS: u32 = 256;

/// No cases, and a line that says so, without `--real-builds`.
fn real_cases(context: &Context) -> Result<Vec<Case>> {
    let Some(folder) = &context.inputs.real_builds else {
        println!("\nThe real builds DID NOT RUN: {}", real_builds::REMEDY);
        return Ok(Vec::new());
    };
    real_builds::cases(folder, &SELECTION)
}

pub fn builds(context: &Context) -> Result<()> {
    let (judge, mut cases) = (Judge::new(context)?, real_cases(context)?);
    if cases.is_empty() {
        return Ok(());
    }
    // This also brings the sources into the cache of the disk.
    cases.retain(|case| our_seconds(context, &judge, case, &[]).is_ok());
    against_plain(context, &judge, &cases)?;
    cases.retain(|case| case.entry.tool == Tool::Glslc);
    SELECTION.sample(&mut cases, SAMPLED_COMMANDS);
    against_glslc(context, &judge, &cases)
}

fn seconds(mut command: Command, judge: &Judge) -> Result<f64> {
    let output = judge.file("spv", "")?;
    let start = Instant::now();
    command.arg("-o").arg(&output).text()?;
    let seconds = start.elapsed().as_secs_f64();
    std::fs::remove_file(output)?;
    Ok(seconds)
}

fn our_seconds(context: &Context, judge: &Judge, case: &Case, level: &[&str]) -> Result<f64> {
    seconds(case.our_command(context, judge, level)?, judge).with_context(|| case.name.clone())
}

fn against_plain(context: &Context, judge: &Judge, cases: &[Case]) -> Result<()> {
    let fastest = |case, rounds| -> Result<_> {
        let (mut plain, mut optimized) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..rounds {
            let round = at_each_level(|level| our_seconds(context, judge, case, level))?;
            (plain, optimized) = (plain.min(round[0]), optimized.min(round[1]));
        }
        Ok((case, plain, optimized))
    };
    let worst_first = |rows: &mut [(&Case, f64, f64)]| {
        rows.sort_by(|a, b| (b.2 / b.1).total_cmp(&(a.2 / a.1)));
    };
    let print_row = |name: &str, plain: f64, optimized: f64| {
        let (plain, optimized) = (1000.0 * plain, 1000.0 * optimized);
        println!("| {name} | {plain:.1} ms | {optimized:.1} ms | {:.2} |", optimized / plain);
    };
    let mut rows = cases.iter().map(|case| fastest(case, 2)).collect::<Result<Vec<_>>>()?;
    println!("\n| A process for each | Plain | `-O` | Ratio |\n|---|--:|--:|--:|");
    let name = format!("All {} commands", rows.len());
    print_row(&name, rows.iter().map(|it| it.1).sum(), rows.iter().map(|it| it.2).sum());
    worst_first(&mut rows);
    let suspects = rows.iter().take(SUSPECTS).map(|it| fastest(it.0, SUSPECT_ROUNDS));
    let mut suspects = suspects.collect::<Result<Vec<_>>>()?;
    worst_first(&mut suspects);
    for (case, plain, optimized) in suspects.into_iter().take(3) {
        print_row(&case.name, plain, optimized);
    }
    Ok(())
}

fn against_glslc(context: &Context, judge: &Judge, cases: &[Case]) -> Result<()> {
    let (mut count, mut ours, mut theirs) = (0, 0.0, 0.0);
    for case in cases {
        if let Ok(seconds) = seconds(case.tools_command(context, judge, &["-O"])?, judge) {
            count += 1;
            theirs += seconds;
            ours += our_seconds(context, judge, case, &["-O"])?;
        }
    }
    ensure!(count > 0, "there is no command that `glslc -O` builds");
    println!("\n| {count} commands, a process for each | Time | Ratio |\n|---|--:|--:|");
    for (name, seconds) in [("swizzle glslc -O", ours), ("glslc -O", theirs)] {
        println!("| {name} | {seconds:.2} s | {:.1} |", seconds / ours);
    }
    Ok(())
}

/// Our times as multiples of those of `glslc -O`'s module.
struct Ratios {
    name: String,
    creation: f64,
    dispatch: f64,
    /// What a second pipeline of `glslc -O`'s module has for `dispatch`.
    noise: f64,
}

pub fn runs(context: &Context) -> Result<()> {
    let judge = Judge::with_mesa(context)?;
    context.tools.debian(&["spirv-cross"])?;
    let (mut cases, mut kernels) = (real_cases(context)?, Vec::new());
    cases.retain(|case| case.stage == Some(Stage::Compute) && case.entry.tool == Tool::Glslc);
    SELECTION.sample(&mut cases, SAMPLED_KERNELS);
    for case in &cases {
        let Ok(theirs) = case.tools_module(context, &judge, &["-O"]) else { continue };
        let Ok((dispatch, _)) = real_kernels::dispatch_that_writes(&theirs, &judge, SELECTION.seed)
        else {
            continue;
        };
        let (ours, dispatch) =
            (case.our_module(context, &judge, &["-O"])?, Dispatch { seconds: 600, ..dispatch });
        kernels.push(ratios(&judge, case.name.clone(), &ours, &theirs, &dispatch)?);
    }
    print_ratios("real kernels", kernels);
    let mut programs = Vec::new();
    for seed in 0..HEAVY_PROGRAMS {
        programs.extend(heavy_program(context, &judge, seed)?);
    }
    print_ratios("random programs", programs);
    Ok(())
}

/// `None` if `glslc -O` fails on it.
fn heavy_program(context: &Context, judge: &Judge, seed: u64) -> Result<Option<Ratios>> {
    let text = optimized_programs::generate(seed, HEAVY_STATEMENTS);
    let source = judge.file("comp", &optimized_programs::for_glslang(&text))?;
    let ours = judge.build(&source, optimized_programs::TARGET, &["-O"])?;
    let theirs = judge.file("spv", "")?;
    let mut glslc = Command::new(context.tools.khronos("glslc")?);
    glslc.args(["-O", &format!("--target-env={}", optimized_programs::TARGET)]);
    if glslc.arg(&source).arg("-o").arg(&theirs).text().is_err() {
        return Ok(None);
    }
    let dispatch = Dispatch { groups: HEAVY_GROUPS, ..optimized_programs::dispatch(seed) };
    ratios(judge, format!("seed-{seed}"), &ours, &theirs, &dispatch).map(Some)
}

fn ratios(
    judge: &Judge,
    name: String,
    ours: &Path,
    theirs: &Path,
    dispatch: &Dispatch,
) -> Result<Ratios> {
    // The first pipeline also pays for starting LLVM, so creation is held against the last.
    let timings = judge.time(&[theirs, ours, theirs], dispatch).with_context(|| name.clone())?;
    let [again, ours, theirs]: &[Timing; 3] = timings[..].try_into()?;
    Ok(Ratios {
        name,
        creation: ours.creation_seconds / theirs.creation_seconds,
        dispatch: ours.dispatch_seconds / theirs.dispatch_seconds,
        noise: again.dispatch_seconds / theirs.dispatch_seconds,
    })
}

fn print_ratios(title: &str, rows: Vec<Ratios>) {
    if rows.is_empty() {
        return println!("\nNo {title} ran");
    }
    println!("\n| {} {title}, over `glslc -O` | Mean | Least | Most | Most in |", rows.len());
    println!("|---|--:|--:|--:|---|");
    let print_row = |name: &str, ratio: fn(&Ratios) -> f64| {
        let mut sorted: Vec<_> = rows.iter().map(|row| (ratio(row), &row.name)).collect();
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((least, _), (most, worst)) = (sorted[0], sorted[sorted.len() - 1]);
        let mean = geometric_mean(rows.iter().map(ratio));
        println!("| {name} | {mean:.3} | {least:.3} | {most:.3} | {worst} |");
    };
    print_row("Our dispatch", |it| it.dispatch);
    print_row("Its own dispatch again, the noise", |it| it.noise);
    print_row("Creating our pipeline", |it| it.creation);
}

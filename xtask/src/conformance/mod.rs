//! The conformance run. Each part is a module and a row of [`PARTS`].

mod assembly_text;
mod c_library;
mod cases;
mod checks;
mod cost;
mod debug_information;
mod dream;
mod dream_formats;
mod editors;
mod glslang_tests;
mod interface;
pub mod judge;
mod mutation;
pub mod optimized_programs;
mod optimized_size;
mod piglit_compile;
mod piglit_execution;
mod piglit_link;
mod random_program;
mod random_programs;
pub mod real_builds;
pub mod real_kernels;
mod reflection;
mod report;
mod stand_ins;
mod swizzles;
mod validity;
mod vulkan_shaders;
mod web;
mod webgl_suite;

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::context::{Context, Inputs, Profile};
use report::Report;

type Part = fn(&Context, &Selection) -> Result<Report>;

const PARTS: &[(&str, Part)] = &[
    ("piglit-compile", piglit_compile::run),
    ("piglit-link", piglit_link::run),
    ("webgl-suite", webgl_suite::run),
    ("piglit-execution", piglit_execution::run),
    ("vulkan-samples", vulkan_shaders::samples),
    ("shaders", vulkan_shaders::further),
    ("glslang-tests", glslang_tests::run),
    ("assembly-text", assembly_text::run),
    ("debug-information", debug_information::run),
    ("reflection", reflection::run),
    ("c-library", c_library::run),
    ("stand-ins", stand_ins::run),
    ("real-builds", real_builds::run),
    ("real-kernels", real_kernels::run),
    ("optimized-size", optimized_size::run),
    ("piglit-validity", validity::piglit),
    ("mutations", validity::mutations),
    ("swizzles", swizzles::run),
    ("cases", cases::run),
    ("random-programs", random_programs::run),
    ("optimized-programs", optimized_programs::run),
    ("block-offsets", cost::offsets),
    ("host-types", cost::host_types),
    ("packed-pixels", cost::pixels),
    ("rewritten-projects", cost::rewritten_projects),
    ("packed-samples", cost::packed_samples),
    ("dream-corpus", dream::corpus),
    ("dream-moontoon", dream::moontoon),
    ("dream-t3d", dream_formats::t3d),
    ("dream-python", dream_formats::python),
    ("three-addons", web::three_addons),
    ("planted-swizzles", web::planted_swizzles),
    ("gl-transitions", web::transitions),
    ("webgl-verdicts", web::verdicts),
    ("webgl-scripts", web::scripts),
    ("web-projects", web::projects),
    ("packed-page", web::packed_page),
    ("neovim", editors::neovim),
    ("vscode", editors::vscode),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The parts to run [default: all]
    #[arg(value_name = "PART", value_parser = PARTS.iter().map(|part| part.0).collect::<Vec<_>>())]
    parts: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    inputs: Inputs,
}

/// Which of a part's cases run.
#[derive(clap::Args)]
pub struct Selection {
    /// Run every case of the slow parts, not a seeded sample
    #[arg(long)]
    pub full: bool,
    /// The seed of samples and of generated cases
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Run only the cases whose name contains this text
    #[arg(long, value_name = "TEXT")]
    pub only: Option<String>,
}

impl Selection {
    pub fn includes(&self, name: &str) -> bool {
        self.only.as_ref().is_none_or(|text| name.contains(text))
    }

    /// Keeps a seeded sample of `size` cases, unless all were asked for.
    pub fn sample<T>(&self, cases: &mut Vec<T>, size: usize) {
        if !self.full {
            fastrand::Rng::with_seed(self.seed).shuffle(cases);
            cases.truncate(size);
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let context = Context::new(arguments.inputs, Profile::Dev)?;
    let mut summary = Vec::new();
    let mut failed = Vec::new();
    for &(name, part) in PARTS {
        let asked_for = arguments.parts.iter().any(|asked| asked == name);
        if !asked_for && !arguments.parts.is_empty() {
            continue;
        }
        println!("== {name}");
        let start = Instant::now();
        let verdict =
            part(&context, &arguments.selection).and_then(|report| report.judge(name, asked_for));
        let line = verdict.unwrap_or_else(|error| {
            failed.push(name);
            format!("FAILED: {error:#}")
        });
        summary.push(format!("{name:<20} {line} [{:.0} s]", start.elapsed().as_secs_f64()));
    }
    println!("\n{}", summary.join("\n"));
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Fails with both values unless they are equal.
fn expect_equal<T: PartialEq + std::fmt::Debug>(found: T, expected: T) -> Result<()> {
    if found != expected {
        bail!("found {found:?}, expected {expected:?}");
    }
    Ok(())
}

/// Fails with the first word that differs.
fn expect_same_buffers(found: &[Vec<u32>], expected: &[Vec<u32>]) -> Result<()> {
    for (binding, (found, expected)) in found.iter().zip(expected).enumerate() {
        for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
            ensure!(
                found == expected,
                "word {at} of binding {binding} is {found:#x}, and not {expected:#x}"
            );
        }
    }
    Ok(())
}

//! Small seeded programs, aimed at the optimizer's passes, leave the same bits on Mesa from our
//! plain and optimized modules as from glslang's.

mod generator;
mod patterns;

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use rayon::prelude::*;

use super::judge::{Dispatch, Judge, check_each_level};
use super::{Report, Selection, expect_same_buffers};
use crate::context::Context;
pub use generator::generate;
pub use patterns::dispatch;

pub const TARGET: &str = "vulkan1.1";
const STATEMENTS: usize = 6;
/// How many programs share a process of the driver.
const BATCH: usize = 10;

struct Program {
    name: String,
    text: String,
}

/// glslang's module, and ours at each level.
type Modules = [PathBuf; 3];

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let judge = Judge::with_mesa(context)?;
    let count = if selection.full { 2000 } else { 60 };
    let seeds = (0..count).map(|number| selection.seed * 10_000 + number);
    let programs: Vec<_> = seeds
        .map(|seed| Program { name: format!("seed-{seed}"), text: generate(seed, STATEMENTS) })
        .filter(|program| selection.includes(&program.name))
        .collect();
    let dispatch = dispatch(selection.seed);
    let results: Vec<_> = programs
        .par_chunks(BATCH)
        .flat_map_iter(|it| compare_each(&judge, it, &dispatch))
        .collect();
    let kept = context.tools.folder("failed-optimized-programs")?;
    let mut cases = Vec::new();
    for (Program { name, text }, result) in programs.into_iter().zip(results) {
        let path = kept.join(format!("{name}.comp"));
        if result.is_err() {
            std::fs::write(&path, text)?;
        }
        cases.push((name, result.with_context(|| path.display().to_string())));
    }
    Ok(Report::of(cases))
}

fn compare_each(judge: &Judge, programs: &[Program], dispatch: &Dispatch) -> Vec<Result<()>> {
    let built: Vec<_> = programs.iter().map(|program| build(judge, &program.text)).collect();
    let all: Vec<_> = built.iter().flatten().collect();
    let have_agreed = compare(judge, &all, dispatch).is_ok();
    // A wrong module may stop the driver, so after a failure each program runs alone.
    let verdict =
        |modules| if have_agreed { Ok(()) } else { compare(judge, &[&modules], dispatch) };
    built.into_iter().map(|modules| modules.and_then(verdict)).collect()
}

fn build(judge: &Judge, text: &str) -> Result<Modules> {
    let source = judge.file("comp", text)?;
    let [plain, optimized] = judge.build_each_level(&source, TARGET, &[])?;
    let reference = judge.reference(&judge.file("comp", &for_glslang(text))?, TARGET)?;
    Ok([reference, plain, optimized])
}

/// glslang can crash, or take all memory, on a `precise` value that comes from a returned struct.
/// Exact arithmetic gives the same without.
pub fn for_glslang(program: &str) -> String {
    program.replace("precise ", "")
}

fn compare(judge: &Judge, programs: &[&Modules], dispatch: &Dispatch) -> Result<()> {
    let modules: Vec<&Path> = programs.iter().copied().flatten().map(PathBuf::as_path).collect();
    let mut all = judge.dispatch(&modules, dispatch)?;
    all.iter_mut().for_each(|buffers| patterns::drop_signs_of_zero(buffers));
    for results in all.chunks(3) {
        let initial = dispatch.buffers.iter().map(|buffer| &buffer.words);
        ensure!(results[0].iter().ne(initial), "the program wrote nothing");
        check_each_level(&results[1..], |found| expect_same_buffers(found, &results[0]))?;
    }
    Ok(())
}

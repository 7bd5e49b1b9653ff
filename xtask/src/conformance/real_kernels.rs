//! The compute shaders of real builds leave the same bytes on Mesa as the tool's modules do.
//!
//! Each runs on seeded buffers and push constants that suit the types which it declares. It counts
//! only if the tool's module runs, changes a buffer, and does the same in a second run.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::Value;
use swizzle_compiler::Stage;

use super::judge::{Buffer, Dispatch, Judge, at_each_level, check_each_level};
use super::real_builds::{self, Case};
use super::{Report, Selection, expect_same_buffers};
use crate::context::Context;
use crate::process::Run;

const SAMPLE: usize = 100;
const BUFFER_WORDS: usize = 8192;
const MOST_BINDINGS: u64 = 64;
/// Some seeds make a kernel return before it has written anything.
const ATTEMPTS: u64 = 3;

/// Why a kernel shows nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unjudged {
    NotBuilt,
    OtherResources,
    NotRun,
    WritesNothing,
    Unsteady,
}

impl Unjudged {
    fn reason(self) -> &'static str {
        match self {
            Unjudged::NotBuilt => "the tool does not build",
            Unjudged::OtherResources => "need more than buffers in set 0",
            Unjudged::NotRun => "Mesa does not run",
            Unjudged::WritesNothing => "write nothing",
            Unjudged::Unsteady => "differ between two runs of the tool's module",
        }
    }
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let Some(folder) = &context.inputs.real_builds else {
        return Ok(Report::not_run(real_builds::REMEDY));
    };
    let judge = Judge::with_mesa(context)?;
    context.tools.debian(&["spirv-cross"])?;
    let mut cases = real_builds::cases(folder, selection)?;
    cases.retain(|case| case.stage == Some(Stage::Compute));
    selection.sample(&mut cases, SAMPLE);
    let outcomes: Vec<_> =
        cases.par_iter().map(|case| compare(case, context, &judge, selection.seed)).collect();
    let (mut judged, mut unjudged) = (Vec::new(), BTreeMap::<_, usize>::new());
    for (case, outcome) in cases.iter().zip(outcomes) {
        match outcome {
            Ok(verdict) => judged.push((case.name.clone(), verdict)),
            Err(why) => *unjudged.entry(why).or_default() += 1,
        }
    }
    let counts: Vec<_> =
        unjudged.iter().map(|(why, it)| format!("{it} {}", why.reason())).collect();
    Ok(Report::of(judged).note(format!("left out: {}", counts.join(", "))))
}

fn compare(
    case: &Case,
    context: &Context,
    judge: &Judge,
    seed: u64,
) -> Result<Result<()>, Unjudged> {
    // The tool's optimizer can take minutes.
    let theirs = case.tools_module(context, judge, &[]).map_err(|_| Unjudged::NotBuilt)?;
    let (dispatch, expected) = dispatch_that_writes(&theirs, judge, seed)?;
    let found = at_each_level(|level| case.our_module(context, judge, level))
        .and_then(|[plain, optimized]| judge.dispatch(&[&theirs, &plain, &optimized], &dispatch));
    match found {
        Ok(found) if found[0] != expected => Err(Unjudged::Unsteady),
        Ok(found) => Ok(check_each_level(&found[1..], |it| expect_same_buffers(it, &expected))),
        Err(error) => Ok(Err(error)),
    }
}

/// Seeded inputs on which `module` changes a buffer, and the buffers that it leaves.
pub fn dispatch_that_writes(
    module: &Path,
    judge: &Judge,
    seed: u64,
) -> Result<(Dispatch, Vec<Vec<u32>>), Unjudged> {
    let interface = reflect(module).map_err(|_| Unjudged::NotRun)?;
    for attempt in 0..ATTEMPTS {
        let random = &mut fastrand::Rng::with_seed(seed * ATTEMPTS + attempt);
        let dispatch = dispatch(&interface, random).ok_or(Unjudged::OtherResources)?;
        let left = judge.dispatch(&[module], &dispatch).map_err(|_| Unjudged::NotRun)?.remove(0);
        if left.iter().ne(dispatch.buffers.iter().map(|buffer| &buffer.words)) {
            return Ok((dispatch, left));
        }
    }
    Err(Unjudged::WritesNothing)
}

fn reflect(module: &Path) -> Result<Value> {
    Ok(serde_json::from_str(&Command::new("spirv-cross").arg(module).arg("--reflect").text()?)?)
}

/// `None` if the shader needs what a [`Dispatch`] can't give.
fn dispatch(interface: &Value, random: &mut fastrand::Rng) -> Option<Dispatch> {
    const GIVEN: [&str; 6] =
        ["entryPoints", "types", "ssbos", "ubos", "push_constants", "specialization_constants"];
    if !interface.as_object()?.keys().all(|key| GIVEN.contains(&key.as_str())) {
        return None;
    }
    let listed = |key: &str| interface[key].as_array().into_iter().flatten();
    let mut buffers = Vec::new();
    for (key, uniform) in [("ssbos", false), ("ubos", true)] {
        for resource in listed(key) {
            let binding = resource["binding"].as_u64().filter(|&it| it < MOST_BINDINGS)? as usize;
            if resource["set"] != 0 || resource.get("array").is_some() {
                return None;
            }
            buffers.resize(buffers.len().max(binding + 1), Buffer::storage([0]));
            let words = contents(interface, resource, BUFFER_WORDS, random);
            buffers[binding] = Buffer { uniform, words };
        }
    }
    let pushed = listed("push_constants").flat_map(|it| contents(interface, it, 64, random));
    let pushed = pushed.collect();
    (!buffers.is_empty()).then(|| Dispatch {
        pushed,
        groups: 2,
        seconds: 30,
        ..Dispatch::new(buffers)
    })
}

/// Integers are small, since they are sizes and indices. Any other word is a moderate number as a
/// `float`, as two halves and as two `bfloat16_t`.
fn contents(
    interface: &Value,
    block: &Value,
    count: usize,
    random: &mut fastrand::Rng,
) -> Vec<u32> {
    let members =
        block["type"].as_str().and_then(|it| interface["types"][it]["members"].as_array());
    let word = |position: usize| {
        let starts_before = |it: &&Value| it["offset"].as_u64() <= Some(4 * position as u64);
        let member = members.and_then(|all| all.iter().rfind(starts_before));
        match member
            .and_then(|it| it["type"].as_str())
            .map(|it| it.trim_end_matches(['2', '3', '4']))
        {
            Some("int" | "uint" | "ivec" | "uvec") => 1 << random.u32(0..6),
            _ => [0, 16]
                .map(|shift| (random.u32(0x3c00..0x4080) | random.u32(0..2) << 15) << shift)
                .iter()
                .sum(),
        }
    };
    (0..count).map(word).collect()
}

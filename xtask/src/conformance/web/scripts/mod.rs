//! We refuse a script exactly when Chromium does, with each of three releases of Three.js.
//!
//! Each script is a project of its own. The browser imports its modules, and plain `swizzle check` is
//! run on the same files.

mod draft;
mod materials;
mod patches;

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use fastrand::Rng;
use rayon::prelude::*;

use super::{browser, link_packages};
use crate::conformance::{Report, Selection, checks};
use crate::context::Context;
use draft::Draft;

/// How many scripts are generated for each release, without `--full` and with it.
const SCRIPTS: [usize; 2] = [45, 300];
const MUTATIONS_OF_EACH: usize = 3;

struct Case {
    name: String,
    draft: Draft,
}

struct Outcome {
    /// The browser's verdict.
    is_accepted: bool,
    agreement: Result<()>,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let releases = [
        (120, context.tools.npm("three-r120", &["three@0.120.0"])?),
        (162, context.tools.npm("three-r162", &["three@0.162.0"])?),
        (188, context.tools.web_packages()?),
    ];
    let (mut results, mut notes) = (Vec::new(), Vec::new());
    for (release, packages) in releases {
        let mut random = Rng::with_seed(selection.seed.wrapping_mul(1000).wrapping_add(release));
        let scripts = generate(release, SCRIPTS[usize::from(selection.full)], &mut random);
        let mut outcomes = judge(context, &packages, &scripts)?;
        // A mutation of a script that is refused anyway would agree for nothing.
        let mut mutants = Vec::new();
        for (script, outcome) in scripts.iter().zip(&outcomes) {
            if outcome.is_accepted {
                mutants.extend(mutations(script, &mut random));
            }
        }
        outcomes.extend(judge(context, &packages, &mutants)?);
        let accepted = outcomes.iter().filter(|outcome| outcome.is_accepted).count();
        let refused = outcomes.len() - accepted;
        notes.push(format!("with r{release} Chromium accepts {accepted} and refuses {refused}"));
        for (case, outcome) in scripts.into_iter().chain(mutants).zip(outcomes) {
            let agreement = outcome.agreement.or_else(|error| keep(context, &case, error));
            results.push((case.name, agreement));
        }
    }
    Ok(Report::of(results).note(notes.join(", ")))
}

fn generate(release: u64, count: usize, random: &mut Rng) -> Vec<Case> {
    let script = |number| {
        let generate = if number % 3 == 2 { patches::generate } else { materials::generate };
        Case { name: format!("r{release}-{number}"), draft: generate(random) }
    };
    (0..count).map(script).collect()
}

fn mutations(script: &Case, random: &mut Rng) -> Vec<Case> {
    let mutant = |number| {
        let (draft, change) = script.draft.mutated(random);
        Case { name: format!("{}-{number} {change}", script.name), draft }
    };
    (0..MUTATIONS_OF_EACH).map(mutant).collect()
}

fn judge(context: &Context, packages: &Path, cases: &[Case]) -> Result<Vec<Outcome>> {
    let folder = tempfile::tempdir()?;
    let project = |index: usize| folder.path().join(index.to_string());
    link_packages(folder.path(), packages)?;
    for (index, case) in cases.iter().enumerate() {
        case.draft.write(&project(index))?;
        link_packages(&project(index), packages)?;
    }
    let complaints = ask_browser(context, folder.path(), cases.len())?;
    let outcomes = complaints.par_iter().enumerate().map(|(index, complaint)| Outcome {
        is_accepted: complaint.is_none(),
        agreement: compare(context, &project(index), complaint.as_deref()),
    });
    Ok(outcomes.collect())
}

fn ask_browser(context: &Context, folder: &Path, count: usize) -> Result<Vec<Option<String>>> {
    fs::write(folder.join("build.js"), include_str!("../../../../browser/build_modules.mjs"))?;
    let mut script = "import { buildAll } from './build.js';\nconst modules = [];\n".to_owned();
    for index in 0..count {
        writeln!(script, "import * as module{index} from './{index}/material.js';")?;
        writeln!(script, "modules.push(module{index});")?;
    }
    browser::run(context, folder, &(script + "output(buildAll(THREE, modules));"), &())
}

fn compare(context: &Context, project: &Path, complaint: Option<&str>) -> Result<()> {
    match (complaint, checks::errors(context, project, &[])?.first()) {
        (Some(complaint), None) => {
            bail!("accepted, and Chromium says {}", complaint.lines().next().unwrap_or_default())
        }
        (None, Some(error)) => bail!("Chromium accepts it, and we say {} {error}", error.file),
        _ => Ok(()),
    }
}

/// Leaves the modules of a disagreement where they can be read, and adds that place to `error`.
fn keep(context: &Context, case: &Case, error: anyhow::Error) -> Result<()> {
    let number = case.name.split(' ').next().unwrap_or_default();
    let folder = context.tools.folder(&format!("failed-scripts/{number}"))?;
    case.draft.write(&folder)?;
    bail!("{error:#} (kept in {})", folder.display())
}

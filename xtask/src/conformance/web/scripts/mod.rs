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
const MUTATIONS_OF_EACH: usize = 2;

struct Case {
    name: String,
    draft: Draft,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let releases = [
        (120, context.tools.npm("three-r120", &["three@0.120.0"])?),
        (162, context.tools.npm("three-r162", &["three@0.162.0"])?),
        (188, context.tools.web_packages()?),
    ];
    let (mut results, mut notes) = (Vec::new(), Vec::new());
    for (release, packages) in releases {
        let cases = generate(release, selection);
        let folder = tempfile::tempdir()?;
        link_packages(folder.path(), &packages)?;
        for (index, case) in cases.iter().enumerate() {
            let project = folder.path().join(index.to_string());
            case.draft.write(&project)?;
            link_packages(&project, &packages)?;
        }
        let complaints = ask_browser(context, folder.path(), cases.len())?;
        let refused = complaints.iter().flatten().count();
        notes.push(format!("r{release} accepts {} and refuses {refused}", cases.len() - refused));
        results.par_extend(cases.into_par_iter().enumerate().map(|(index, case)| {
            let project = folder.path().join(index.to_string());
            let verdict = compare(context, &project, complaints[index].as_deref());
            (case.name, verdict.or_else(|error| keep(context, &case.draft, release, index, error)))
        }));
    }
    Ok(Report::of(results).note(notes.join(", ")))
}

fn generate(release: u64, selection: &Selection) -> Vec<Case> {
    let mut random = Rng::with_seed(selection.seed.wrapping_mul(1000).wrapping_add(release));
    let mut cases = Vec::new();
    for number in 0..SCRIPTS[usize::from(selection.full)] {
        let draft = if number % 3 == 2 {
            patches::generate(&mut random)
        } else {
            materials::generate(&mut random)
        };
        let name = format!("r{release} script {number}");
        for mutation in 0..MUTATIONS_OF_EACH {
            let (draft, change) = draft.mutated(&mut random);
            cases.push(Case { name: format!("{name} mutation {mutation}, {change}"), draft });
        }
        cases.push(Case { name, draft });
    }
    cases.retain(|case| selection.includes(&case.name));
    cases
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
fn keep(
    context: &Context,
    draft: &Draft,
    release: u64,
    index: usize,
    error: anyhow::Error,
) -> Result<()> {
    let folder = context.tools.folder(&format!("failed-scripts/r{release}-{index}"))?;
    draft.write(&folder)?;
    bail!("{error:#} (kept in {})", folder.display())
}

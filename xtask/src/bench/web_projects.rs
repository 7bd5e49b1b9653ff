//! Real web projects against an empty process, and a file with a mistake against the same one clean.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use super::measure::compare_checks;
use crate::context::Context;
use crate::files;
use crate::planting::{self, Project, mains};

const SAMPLED_FILES: usize = 10;

pub fn run(context: &Context) -> Result<()> {
    let Some(folder) = &context.inputs.web_projects else {
        println!("\nReal projects DID NOT RUN: give --web-projects, a folder of real web projects");
        return Ok(());
    };
    let projects = planting::projects_in(folder)?;
    let names: Vec<_> = projects.iter().map(|project| files::name_in(folder, project)).collect();
    let mut rows = vec![("an empty process", Command::new("/bin/true"))];
    for (name, project) in names.iter().zip(&projects) {
        rows.push((name, check(context, project, ".")));
    }
    compare_checks("Checking a project (target: a ratio under 300)", rows)?;
    projects.iter().try_for_each(|project| mistake_against_clean(context, project))
}

fn check(context: &Context, project: &Path, path: &str) -> Command {
    let mut command = context.swizzle();
    command.current_dir(project).args(["check", path]);
    command
}

/// Times the file that a misspelt name slows most, among a sample of those that are clean without it.
///
/// A name is the dearest mistake, since the project may be searched for something that defines it.
fn mistake_against_clean(context: &Context, original: &Path) -> Result<()> {
    let (clean, faulty) = (Project::copy_of(original)?, Project::copy_of(original)?);
    let mut random = fastrand::Rng::with_seed(1);
    let mut sources: Vec<_> = faulty.sources.iter().collect();
    random.shuffle(&mut sources);
    let mut trials = Vec::new();
    for source in sources {
        let mistakes = mains::misspelt_names(source, &mut random);
        let Some(mistake) = mistakes.into_iter().flatten().next() else { continue };
        let planted = planting::plant(&source.text, &[mistake]);
        fs::write(&source.path, &planted)?;
        let without = seconds_if(0, check(context, &clean.folder, &source.name))?;
        let with = seconds_if(1, check(context, &faulty.folder, &source.name))?;
        fs::write(&source.path, &source.text)?;
        if let (Some(without), Some(with)) = (without, with) {
            trials.push((with / without, source, planted));
        }
        if trials.len() == SAMPLED_FILES {
            break;
        }
    }
    let Some((_, source, planted)) = trials.iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
        println!("\n{} has no clean file in which a misspelt name is found", faulty.name);
        return Ok(());
    };
    fs::write(&source.path, planted)?;
    let rows = vec![
        ("clean", check(context, &clean.folder, &source.name)),
        ("a misspelt name", check(context, &faulty.folder, &source.name)),
    ];
    compare_checks(&format!("{}/{} (target: at most 2)", faulty.name, source.name), rows)
}

/// How long one run of `command` takes, if it ends with `status`.
fn seconds_if(status: i32, mut command: Command) -> Result<Option<f64>> {
    let start = Instant::now();
    let has_status = command.output()?.status.code() == Some(status);
    Ok(has_status.then_some(start.elapsed().as_secs_f64()))
}

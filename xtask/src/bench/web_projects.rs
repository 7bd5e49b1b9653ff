//! Real web projects against an empty process, and a script with a mistake against the same one clean.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::measure::compare_checks;
use crate::context::Context;
use crate::files;
use crate::planting::{self, Project, mains};

const SCRIPT_EXTENSIONS: &[&str] = &["js", "mjs", "jsx", "ts", "tsx", "html", "vue", "svelte"];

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

/// Times the project's first script that is clean, and in which a misspelt name is found.
///
/// A name is the dearest mistake, since the project is searched for something that defines it.
fn mistake_against_clean(context: &Context, original: &Path) -> Result<()> {
    let (clean, faulty) = (Project::copy_of(original)?, Project::copy_of(original)?);
    let mut random = fastrand::Rng::with_seed(1);
    for source in &faulty.sources {
        if !SCRIPT_EXTENSIONS.contains(&files::extension(&source.path)) {
            continue;
        }
        let mistakes = mains::misspelt_names(source, &mut random);
        let Some(mistake) = mistakes.into_iter().flatten().next() else { continue };
        fs::write(&source.path, planting::plant(&source.text, &[mistake]))?;
        let mut without = check(context, &clean.folder, &source.name);
        let mut with = check(context, &faulty.folder, &source.name);
        if without.output()?.status.success() && with.output()?.status.code() == Some(1) {
            let title = format!("{}/{} (target: at most 2)", faulty.name, source.name);
            return compare_checks(&title, vec![("clean", without), ("a misspelt name", with)]);
        }
        fs::write(&source.path, &source.text)?;
    }
    println!("\n{} has no clean script in which a misspelt name is found", faulty.name);
    Ok(())
}

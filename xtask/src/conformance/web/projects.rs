//! Real web projects, checked with no set-up: each error on the untouched code is a listed, real one,
//! and planted mistakes are found on their lines.

use std::fs;

use anyhow::{Result, anyhow, ensure};

use crate::conformance::checks::{self, Diagnostic};
use crate::conformance::{Report, Selection};
use crate::context::Context;
use crate::planting::{self, Expected, Planter, Project, mains, patches, uniforms};

/// Each kind of mistake, with the percentage that has to be found, averaged by project.
const KINDS: [(&str, Planter, f64); 6] = [
    ("swizzle in main", mains::bad_swizzles, 95.0),
    ("name in main", mains::misspelt_names, 85.0),
    ("uniforms key", uniforms::misspelt_keys, 90.0),
    ("name in patch", patches::misspelt_names, 90.0),
    ("type in patch", patches::wrong_types, 90.0),
    ("search string", patches::misspelt_searches, 90.0),
];

#[derive(Clone, Copy, Default)]
struct Tally {
    /// The places that the search saw, with those where nothing could be planted.
    places: usize,
    planted: usize,
    found: usize,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let Some(folder) = &context.inputs.web_projects else {
        return Ok(Report::not_run("give --web-projects, a folder of real web projects"));
    };
    let (mut cases, mut rows) = (Vec::new(), Vec::new());
    for original in planting::projects_in(folder)? {
        if !selection.includes(&crate::files::name_in(folder, &original)) {
            continue;
        }
        let project = Project::copy_of(&original)?;
        let untouched = checks::diagnostics(context, &project.folder, &[])?;
        let errors: Vec<_> = untouched.iter().filter(|it| it.severity == "error").collect();
        for error in &errors {
            let name = format!("{}/{}:{} {}", project.name, error.file, error.line, error.code);
            cases.push((name, Err(anyhow!("{error}"))));
        }
        let mut tallies = Vec::new();
        for (kind, planter, _) in KINDS {
            tallies.push(measure(context, selection, &project, &untouched, kind, planter)?);
        }
        let warnings = untouched.len() - errors.len();
        rows.push((format!("{} | {} | {warnings}", project.name, errors.len()), tallies));
    }
    print_table(&rows);

    let mut notes = Vec::new();
    for (index, (kind, _, target)) in KINDS.into_iter().enumerate() {
        let column: Vec<_> = rows.iter().map(|(_, tallies)| tallies[index]).collect();
        let Some(average) = average_by_project(&column) else { continue };
        let sum = |count: fn(&Tally) -> usize| column.iter().map(count).sum::<usize>();
        notes.push(format!(
            "{kind} {average:.1}% by project, {} of {} planted in {} places",
            sum(|tally| tally.found),
            sum(|tally| tally.planted),
            sum(|tally| tally.places)
        ));
        cases.push((format!("target for {kind}"), reaches(average, target)));
    }
    Ok(Report::of(cases).note(notes.join("; ")))
}

/// Plants all mistakes of one kind at once, checks the project, and restores it.
fn measure(
    context: &Context,
    selection: &Selection,
    project: &Project,
    untouched: &[Diagnostic],
    kind: &str,
    planter: Planter,
) -> Result<Tally> {
    let mut random = fastrand::Rng::with_seed(selection.seed);
    let (mut tally, mut changed) = (Tally::default(), Vec::new());
    for source in &project.sources {
        let places = planter(source, &mut random);
        tally.places += places.len();
        let mistakes: Vec<_> = places.into_iter().flatten().collect();
        if !mistakes.is_empty() {
            fs::write(&source.path, planting::plant(&source.text, &mistakes))?;
            changed.push((source, mistakes));
        }
    }
    if changed.is_empty() {
        return Ok(tally);
    }
    let mut new = checks::diagnostics(context, &project.folder, &[])?;
    new.retain(|diagnostic| !untouched.contains(diagnostic));
    for (source, mistakes) in changed {
        fs::write(&source.path, &source.text)?;
        for mistake in mistakes {
            let line = mistake.line_in(&source.text);
            let report = new.iter().position(|it| {
                it.file == source.name && it.line == line && is_expected(it, &mistake.expected)
            });
            tally.planted += 1;
            if let Some(index) = report {
                // One report must not count for two mistakes on a line.
                new.swap_remove(index);
                tally.found += 1;
            } else {
                let planted = mistake.planted_text();
                println!("missed {kind}: {}/{}:{line} `{planted}`", project.name, source.name);
            }
        }
    }
    Ok(tally)
}

fn is_expected(diagnostic: &Diagnostic, expected: &Expected) -> bool {
    let is_error = diagnostic.severity == "error";
    match expected {
        Expected::Code(code) => diagnostic.code.contains(code),
        Expected::ErrorNaming(name) => is_error && diagnostic.message.contains(name),
        Expected::NewError => is_error,
    }
}

/// The mean percentage found, over the projects in which something was planted.
fn average_by_project(tallies: &[Tally]) -> Option<f64> {
    let planted_in = tallies.iter().filter(|tally| tally.planted > 0);
    let shares: Vec<_> = planted_in.map(|it| it.found as f64 / it.planted as f64).collect();
    if shares.is_empty() {
        return None;
    }
    Some(100.0 * shares.iter().sum::<f64>() / shares.len() as f64)
}

fn reaches(average: f64, target: f64) -> Result<()> {
    ensure!(average >= target, "{average:.1}% are found, and the target is {target}%");
    Ok(())
}

fn print_table(rows: &[(String, Vec<Tally>)]) {
    println!("\n| Project | Errors | Warnings | {} |", KINDS.map(|kind| kind.0).join(" | "));
    println!("|---|--:|--:|{}", "--:|".repeat(KINDS.len()));
    for (start, tallies) in rows {
        let cell = |tally: &Tally| match tally.planted {
            0 => String::new(),
            planted => format!("{} of {planted}", tally.found),
        };
        println!("| {start} | {} |", tallies.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
    println!();
}

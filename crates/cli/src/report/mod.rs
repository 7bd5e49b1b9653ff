//! Prints what a run has found, in the format that was asked for.

mod github;
mod sarif;

use std::fmt::Write;

use swizzle_compiler::{Error, Problem, Report, Severity, ShaderCounts};
use swizzle_core::count;

use crate::{Status, streams};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// With the lines of source
    #[default]
    Human,
    /// One line each
    Short,
    /// One array on standard output
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

const ONLY_STRING_KEYS: &str = "the value has only string keys";

pub fn status(report: &Report) -> Status {
    match (report.failures.len(), report.count(Severity::Error)) {
        (0, 0) => Status::Fine,
        (0, _) => Status::Errors,
        _ => Status::Unusable,
    }
}

/// Prints the diagnostics as the result of the run: those for programs on standard output.
pub fn print(report: &Report, format: Format) -> Result<Status, Error> {
    if matches!(format, Format::Human | Format::Short) {
        return Ok(print_aside(report, format));
    }
    report.failures.iter().for_each(streams::complain);
    streams::print(text(report, format)).map(|()| status(report))
}

/// Prints the diagnostics on standard error, for a command whose result is something else.
pub fn print_aside(report: &Report, format: Format) -> Status {
    if !report.problems.is_empty() {
        streams::tell(&text(report, format));
    }
    report.failures.iter().for_each(streams::complain);
    status(report)
}

fn text(report: &Report, format: Format) -> String {
    let findings = report.problems.iter().map(|problem| &problem.finding);
    match format {
        Format::Human => report.problems.iter().map(|problem| &*problem.rendered).collect(),
        Format::Short => report.problems.iter().map(short).collect(),
        Format::Github => findings.map(github::annotation).collect(),
        Format::Json => {
            array(findings.map(|it| serde_json::to_string(it).expect(ONLY_STRING_KEYS))) + "\n"
        }
        Format::Sarif => {
            sarif::log(report, &array(findings.map(|it| sarif::result(it).to_string())))
        }
    }
}

/// One line, and for a missing setting the lines that settle it, which are the point of that error.
fn short(Problem { finding, .. }: &Problem) -> String {
    let mut text = format!("{finding}\n");
    if finding.code == swizzle_compiler::codes::MISSING_SETTING.id {
        let lines = finding.notes.iter().flat_map(|note| note.lines());
        text.extend(lines.map(|line| format!("  {line}\n")));
    }
    text
}

/// A JSON array with one item on each line.
fn array(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { "[]".into() } else { format!("[\n{}\n]", items.join(",\n")) }
}

/// `Checked 3 files: 1 error, 2 warnings.`, and how much could not be checked. Where an input is a
/// script, files and shaders are counted apart.
pub fn summary(report: &Report, has_scripts: bool) -> String {
    let found = [Severity::Error, Severity::Warning].map(|it| (report.count(it), it.name()));
    let found: Vec<_> = found
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|&(number, noun)| count(number, noun))
        .collect();
    let found = if found.is_empty() { "no errors".to_owned() } else { found.join(", ") };
    let mut text = format!("Checked {}: {found}.\n", count(report.checked_files, "file"));
    let ShaderCounts { whole, in_part, not_at_all } = report.shaders;
    if in_part + not_at_all > 0 || has_scripts && whole > 0 {
        let shaders = count(report.shaders.total(), "shader");
        let _ = writeln!(
            text,
            "Of {shaders}: {whole} checked whole, {in_part} in part, {not_at_all} not at all."
        );
    }
    text
}

/// Says which inputs no compilation reached, and which have branches that none could.
pub fn unchecked_files(report: &Report) -> String {
    let some_of = |files: &[std::path::PathBuf]| {
        let first = files.first()?.display();
        Some(match files.len() - 1 {
            0 => first.to_string(),
            number => format!("{first} and {}", count(number, "other file")),
        })
    };
    let unreached = some_of(&report.unchecked_files).map(|files| {
        format!(
            "Not checked, because no compiled branch includes it: {files}. \
             See `--verbose` and `--all-branches`.\n"
        )
    });
    let in_part = some_of(&report.files_with_untaken_branches).map(|files| {
        format!("No defines lead into some branches of {files}. `--verbose` lists them.\n")
    });
    unreached.into_iter().chain(in_part).collect()
}

/// `value` as indented JSON, ending in a line break.
pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect(ONLY_STRING_KEYS) + "\n"
}

//! Gathers the diagnostics of a run and prints them in the format that was asked for.

mod github;
mod sarif;

use std::fmt::Write;
use std::path::PathBuf;

use rustc_hash::FxHashSet;
use swizzle_compiler::core::count as counted;
use swizzle_compiler::{Analysis, Colors, Coverage, Error, Finding, inputs, render};

use crate::Status;
use crate::streams;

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

/// How many shaders were checked whole, in part, and not at all.
type ShaderCounts = [usize; 3];

/// What is kept of an analysis once its sources are gone.
pub struct Outcome {
    /// Each with its rendering, if the format is `human`.
    findings: Vec<(Finding, String)>,
    shaders: ShaderCounts,
    /// The absolute paths of the files that the inputs brought in.
    pub included: Vec<PathBuf>,
    pub is_library: bool,
}

impl Outcome {
    pub fn new(analysis: &Analysis, style: Option<Colors>) -> Outcome {
        let rendered = |diagnostic| {
            style.map(|colors| render(&analysis.sources, diagnostic, colors)).unwrap_or_default()
        };
        let covered =
            |coverage| analysis.shaders.iter().filter(|shader| shader.coverage == coverage).count();
        Outcome {
            findings: analysis.findings().zip(analysis.diagnostics.iter().map(rendered)).collect(),
            shaders: [covered(Coverage::Whole), covered(Coverage::Part), analysis.unchecked],
            included: analysis
                .dependencies()
                .into_iter()
                .skip(analysis.roots.len())
                .map(inputs::absolute)
                .collect(),
            is_library: analysis.is_library(),
        }
    }
}

pub struct Report {
    format: Format,
    findings: Vec<Finding>,
    /// A fault in a shared include is reported once.
    seen: FxHashSet<Finding>,
    rendered: String,
    failures: Vec<String>,
    files: usize,
    shaders: ShaderCounts,
    /// The absolute paths of the files that the inputs brought in.
    pub included: FxHashSet<PathBuf>,
    /// Whether the process goes on to other runs.
    pub outlives_run: bool,
    /// Whether an input is a script, so that files and shaders are counted apart.
    pub has_scripts: bool,
}

impl Report {
    pub fn new(format: Format) -> Report {
        Report {
            format,
            findings: Vec::new(),
            seen: FxHashSet::default(),
            rendered: String::new(),
            failures: Vec::new(),
            files: 0,
            shaders: [0; 3],
            included: FxHashSet::default(),
            outlives_run: false,
            has_scripts: false,
        }
    }

    /// How to render diagnostics, if they are rendered.
    pub fn style(&self) -> Option<Colors> {
        (self.format == Format::Human).then(streams::error_colors)
    }

    pub fn add(&mut self, outcome: Outcome) {
        for (finding, rendered) in outcome.findings {
            if self.seen.insert(finding.clone()) {
                self.findings.push(finding);
                self.rendered += &rendered;
            }
        }
        self.shaders.iter_mut().zip(outcome.shaders).for_each(|(total, count)| *total += count);
        self.included.extend(outcome.included);
    }

    pub fn count_files(&mut self, count: usize) {
        self.files += count;
    }

    /// Notes that a file could not be used. The run goes on with the others.
    pub fn fail(&mut self, error: &Error) {
        let line = format!("error: {error}\n");
        if !self.failures.contains(&line) {
            self.failures.push(line);
        }
    }

    fn count(&self, severity: &str) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    pub fn status(&self) -> Status {
        match (self.failures.len(), self.count("error")) {
            (0, 0) => Status::Fine,
            (0, _) => Status::Errors,
            _ => Status::Unusable,
        }
    }

    /// Prints the diagnostics as the result of the run: those for programs on standard output.
    pub fn print(&self) -> Result<Status, Error> {
        if matches!(self.format, Format::Human | Format::Short) {
            return Ok(self.print_aside());
        }
        streams::tell(&self.failures.concat());
        streams::print(self.text()).map(|()| self.status())
    }

    /// Prints the diagnostics on standard error, for a command whose result is something else.
    pub fn print_aside(&self) -> Status {
        if !self.findings.is_empty() {
            streams::tell(&self.text());
        }
        streams::tell(&self.failures.concat());
        self.status()
    }

    fn text(&self) -> String {
        match self.format {
            Format::Human => self.rendered.clone(),
            Format::Short => self.findings.iter().map(|finding| format!("{finding}\n")).collect(),
            Format::Json => json(&self.findings),
            Format::Sarif => json(&sarif::log(&self.findings)),
            Format::Github => self.findings.iter().map(github::annotation).collect(),
        }
    }

    /// `Checked 3 files: 1 error, 2 warnings.`, and how much of the shaders could be checked.
    pub fn summary(&self) -> String {
        let found = [("error", self.count("error")), ("warning", self.count("warning"))];
        let found: Vec<_> = found
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(noun, count)| counted(*count, noun))
            .collect();
        let found = if found.is_empty() { "no errors".to_owned() } else { found.join(", ") };
        let mut text = format!("Checked {}: {found}.\n", counted(self.files, "file"));
        let [whole, part, nothing] = self.shaders;
        if part + nothing > 0 || self.has_scripts && whole > 0 {
            let shaders = counted(whole + part + nothing, "shader");
            let _ = writeln!(
                text,
                "Of {shaders}: {whole} checked whole, {part} in part, {nothing} not at all."
            );
        }
        text
    }
}

/// `value` as indented JSON, ending in a line break.
pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("the value has only string keys") + "\n"
}

//! Gathers the diagnostics of a run and prints them in the format that was asked for.

mod github;
mod sarif;

use std::cell::LazyCell;
use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use rustc_hash::FxHashSet;
use swizzle_compiler::core::{Diagnostic, Severity, count as counted};
use swizzle_compiler::{Analysis, Coverage, Error, Finding, inputs, render};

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

const ONLY_STRING_KEYS: &str = "the value has only string keys";

/// How many shaders were checked whole, in part, and not at all.
type ShaderCounts = [usize; 3];

/// A diagnostic in the format of the run.
struct Entry {
    /// Of all that it says, so that a fault in a shared include is reported once.
    hash: u64,
    severity: Severity,
    code: &'static str,
    text: String,
}

/// What is kept of an analysis once its sources are gone.
pub struct Outcome {
    entries: Vec<Entry>,
    shaders: ShaderCounts,
    /// The absolute paths of the files that the inputs brought in.
    pub included: Vec<PathBuf>,
    pub is_library: bool,
}

impl Outcome {
    pub fn new(analysis: &Analysis, format: Format) -> Outcome {
        let colors = LazyCell::new(streams::error_colors);
        let entry = |diagnostic: &Diagnostic| {
            let finding = Finding::new(analysis, diagnostic);
            let mut text = match format {
                Format::Human => render(&analysis.sources, diagnostic, *colors),
                Format::Short => format!("{finding}\n"),
                Format::Json => serde_json::to_string(&finding).expect(ONLY_STRING_KEYS),
                Format::Sarif => sarif::result(&finding).to_string(),
                Format::Github => github::annotation(&finding),
            };
            text.shrink_to_fit();
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&finding);
            Entry { hash, severity: diagnostic.severity, code: finding.code, text }
        };
        let covered =
            |coverage| analysis.shaders.iter().filter(|shader| shader.coverage == coverage).count();
        Outcome {
            entries: analysis.diagnostics.iter().map(entry).collect(),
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

#[derive(Default)]
pub struct Report {
    pub format: Format,
    entries: Vec<Entry>,
    seen: FxHashSet<u64>,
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
        Report { format, ..Report::default() }
    }

    pub fn add(&mut self, outcome: Outcome) {
        self.entries
            .extend(outcome.entries.into_iter().filter(|entry| self.seen.insert(entry.hash)));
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

    fn count(&self, severity: Severity) -> usize {
        self.entries.iter().filter(|entry| entry.severity == severity).count()
    }

    pub fn status(&self) -> Status {
        match (self.failures.len(), self.count(Severity::Error)) {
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
        if !self.entries.is_empty() {
            streams::tell(&self.text());
        }
        streams::tell(&self.failures.concat());
        self.status()
    }

    fn text(&self) -> String {
        let texts: Vec<_> = self.entries.iter().map(|entry| &*entry.text).collect();
        let array =
            || if texts.is_empty() { "[]".into() } else { format!("[\n{}\n]", texts.join(",\n")) };
        match self.format {
            Format::Human | Format::Short | Format::Github => texts.concat(),
            Format::Json => array() + "\n",
            Format::Sarif => {
                sarif::log(&self.entries.iter().map(|entry| entry.code).collect(), &array())
            }
        }
    }

    /// `Checked 3 files: 1 error, 2 warnings.`, and how much of the shaders could be checked.
    pub fn summary(&self) -> String {
        let found =
            [("error", self.count(Severity::Error)), ("warning", self.count(Severity::Warning))];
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
    serde_json::to_string_pretty(value).expect(ONLY_STRING_KEYS) + "\n"
}

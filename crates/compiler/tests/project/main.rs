//! Whole projects, on a file system in memory.

mod build;
mod build_commands;
mod causes;
mod configuration;
mod direct;
mod included;
mod library;
mod variants;

use std::path::PathBuf;
use std::sync::Arc;

use swizzle_compiler::{
    CheckOptions, Compiler, Finding, MemoryFileSystem, Report, Request, Settings, Severity,
    Variants,
};

const NOTHING: [&str; 0] = [];

struct Folder(Arc<MemoryFileSystem>);

impl Folder {
    fn new(files: &[(&str, &str)]) -> Folder {
        Folder(Arc::new(MemoryFileSystem::new(files.iter().copied())))
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        self.0.set(path, content);
    }

    fn compiler(&self) -> Compiler {
        self.compiler_with(Settings::default())
    }

    fn compiler_with(&self, settings: Settings) -> Compiler {
        Compiler::with_file_system(settings, self.0.clone())
    }

    fn check_variants(&self, paths: &str, variants: Variants) -> Report {
        let request = Request { variants, ..Request::default() };
        let options = CheckOptions { request, explains: true, ..CheckOptions::default() };
        self.compiler().project(&split(paths)).check(&options)
    }

    fn check(&self, paths: &str) -> Report {
        self.check_variants(paths, Variants::Listed)
    }
}

fn split(paths: &str) -> Vec<PathBuf> {
    paths.split(' ').map(PathBuf::from).collect()
}

fn error_findings(report: &Report) -> impl Iterator<Item = &Finding> {
    assert!(report.failures.is_empty(), "{:?}", report.failures);
    let findings = report.problems.iter().map(|problem| &problem.finding);
    findings.filter(|finding| finding.severity == Severity::Error)
}

/// `file:line` of each error, and then any defines that reach it.
fn errors(report: &Report) -> Vec<String> {
    let describe = |Finding { place, reached_with, .. }: &Finding| {
        let defines = reached_with.as_deref().unwrap_or_default();
        format!("{}:{} {defines}", place.file.replace('\\', "/"), place.line).trim().to_owned()
    };
    error_findings(report).map(describe).collect()
}

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

//! Checks all the inputs of a project, and gathers what is found into one report.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::Severity;

use super::causes::{self, Lacks};
use super::outcome::{Outcome, Problem, ShaderCounts};
use super::schedule::{Run, Scheme};
use super::{Input, Project, explain};
use crate::compiler::RootFile;
use crate::{Analysis, Colors, Compiler, Error, Request};

#[derive(Clone, Copy, Default)]
pub struct CheckOptions<'a> {
    pub request: Request<'a>,
    /// Whether the stages of each program are checked together.
    pub links: bool,
    /// Whether to fill [`Report::explanation`].
    pub explains: bool,
    /// Whether to fill [`Problem::rendered`], and how.
    pub rendering: Option<Colors>,
}

/// What a run over the inputs of a project has found.
#[derive(Debug, Default)]
pub struct Report {
    /// In the order of the inputs, after those that stand for many. Each is here once, however
    /// many shaders include its line.
    pub problems: Vec<Problem>,
    /// The files and settings that could not be used.
    pub failures: Vec<Error>,
    /// How many inputs were checked, by themselves or where they are included.
    pub checked_files: usize,
    /// The inputs that no compilation reached.
    pub unchecked_files: Vec<PathBuf>,
    pub shaders: ShaderCounts,
    /// The inputs with an `#if` branch that [`Variants::AllBranches`](crate::Variants) found no way into.
    pub files_with_untaken_branches: Vec<PathBuf>,
    /// For people: how each shader was compiled, why, and what was not checked.
    pub explanation: String,
    /// The files beside the inputs that were read, settings included.
    pub dependencies: Vec<PathBuf>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.finding.severity == severity).count()
    }
}

impl CheckOptions<'_> {
    pub(crate) fn scheme(&self) -> Scheme {
        if self.links { Scheme::Programs } else { Scheme::EachFile }
    }
}

impl Compiler {
    /// Checks some files for a run over a project.
    pub(crate) fn check_task(
        &self,
        roots: &[RootFile],
        options: &CheckOptions,
    ) -> Result<(Outcome, Analysis), Error> {
        let request = Request { links_halves: options.links, ..options.request };
        let analysis = self.analyze_roots(roots, &request)?;
        let outcome =
            Outcome { lacks: Lacks::of(self, &analysis), ..Outcome::new(&analysis, options) };
        Ok((outcome, analysis))
    }
}

impl Project<'_> {
    pub fn check(&self, options: &CheckOptions) -> Report {
        self.inspect(options, drop).0
    }

    /// Like [`Project::check`], and also gives what `inspect` makes of the analysis of each input.
    pub fn inspect<T: Send>(
        &self,
        options: &CheckOptions,
        inspect: impl Fn(Analysis) -> T + Sync,
    ) -> (Report, Vec<T>) {
        let mut run = self.schedule(options.scheme(), &|roots| {
            let (outcome, analysis) = self.compiler.check_task(roots, options)?;
            Ok((outcome, inspect(analysis)))
        });
        let report = self.report_with_causes(&mut run, options);
        let of_inputs = run.tasks.into_iter().filter(|task| task.input.is_some());
        (report, of_inputs.map(|task| task.value).collect())
    }

    pub(crate) fn report_with_causes<T>(&self, run: &mut Run<T>, options: &CheckOptions) -> Report {
        let mut problems = causes::find(self, run, options);
        let mut report = self.report(run, options);
        problems.append(&mut report.problems);
        Report { problems, ..report }
    }

    /// Takes the problems and the failures out of `run`.
    pub(crate) fn report<T>(&self, run: &mut Run<T>, options: &CheckOptions) -> Report {
        let mut report = Report::default();
        let walk_failures = self.walk_failures.iter().cloned().map(Error::Usage);
        let mut messages = FxHashSet::default();
        let failures = walk_failures.chain(run.failures.drain(..));
        report.failures.extend(failures.filter(|error| messages.insert(error.to_string())));
        let included: FxHashSet<_> = run.included.iter().map(|it| &*it.file.path.real).collect();
        let mut seen = FxHashSet::default();
        for task in &mut run.tasks {
            for problem in task.outcome.problems.drain(..) {
                let site = problem.identity.site.as_ref();
                let is_asked_for = task.input.is_some()
                    || site.is_some_and(|it| included.contains(it.real_path()));
                // Without a place of its own, a problem is shown at the start of its shader.
                let shader = site.is_none().then_some(task.input);
                if is_asked_for && seen.insert((problem.identity.clone(), shader)) {
                    report.problems.push(problem);
                }
            }
            if task.input.is_some() {
                report.checked_files += task.roots.len();
                report.shaders += task.outcome.shaders;
                if task.outcome.has_untaken_branches {
                    report.files_with_untaken_branches.push(task.roots[0].path().to_owned());
                }
                report.explanation += &task.outcome.explanation;
            }
        }
        self.account_for_included(run, options, &mut report);
        report.dependencies = self.dependencies(run);
        report
    }

    /// Counts the inputs that others include as checked, or as unchecked if none reached them.
    fn account_for_included<T>(&self, run: &Run<T>, options: &CheckOptions, report: &mut Report) {
        if run.included.is_empty() {
            return;
        }
        let mut readers = FxHashMap::<&Path, Vec<&Path>>::default();
        for task in &run.tasks {
            for file in &task.outcome.brought_in {
                readers.entry(&file.real).or_default().push(task.roots[0].path());
            }
        }
        for root in &run.included {
            let (real_path, name) = (&*root.file.path.real, root.path().to_string_lossy());
            let readers = readers.get(real_path);
            match readers {
                Some(_) => report.checked_files += 1,
                None => report.unchecked_files.push(root.path().to_owned()),
            }
            if options.explains {
                report.explanation += &match readers {
                    Some(readers) => {
                        let names = readers.iter().map(|path| path.display().to_string());
                        explain::judged_elsewhere(&name, names.collect())
                    }
                    None => {
                        explain::never_reached(&name, self.includes().links_to(real_path).first())
                    }
                };
            }
        }
    }

    fn dependencies<T>(&self, run: &Run<T>) -> Vec<PathBuf> {
        let (mut paths, mut seen) = (Vec::new(), FxHashSet::default());
        for task in &run.tasks {
            let outside = if task.input.is_none() { &task.roots[..] } else { &[] };
            let files = outside.iter().map(|root| &root.file.path).chain(&task.outcome.brought_in);
            paths.extend(files.filter(|it| seen.insert(&*it.real)).map(|it| it.spelled.clone()));
        }
        let mut folders = FxHashSet::default();
        let one_in_each_folder = self.inputs.iter().filter(|it| folders.insert(it.path.parent()));
        let mut configs = Vec::new();
        for Input { path, .. } in one_in_each_folder {
            let compiler = self.compiler;
            let settings = compiler.settings_for(path).ok();
            let database = settings.and_then(|it| compiler.database_path(path, &it));
            configs.extend(compiler.config_path(path));
            configs.extend(database.map(|it| compiler.files.shown(&it).to_owned()));
        }
        configs.sort();
        configs.dedup();
        paths.append(&mut configs);
        paths
    }
}

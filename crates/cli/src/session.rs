//! One run over some paths: finds the inputs, works on them in parallel and reports in order.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use swizzle_compiler::inputs::{self, Input, Kind};
use swizzle_compiler::{Analysis, Compiler, Error};

use crate::arguments::Shared;
use crate::report::{Outcome, Report};

/// As much as a main thread has, so that deep nesting behaves alike on every thread.
const STACK_BYTES: usize = 16 << 20;
/// A shorter run shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Session {
    pub compiler: Compiler,
    /// Each is analyzed as one. They hold one file each until [`Session::group_programs`].
    pub groups: Vec<Vec<Input>>,
    pub report: Report,
}

impl Session {
    pub fn new(
        mut compiler: Compiler,
        paths: &[PathBuf],
        shared: &Shared,
    ) -> Result<Session, Error> {
        let mut paths = paths.to_vec();
        if let Some(dash) = paths.iter_mut().find(|path| *path == Path::new("-")) {
            dash.clone_from(&shared.stdin_name);
            let text = inputs::read_text(std::io::stdin(), 0)
                .map_err(|source| Error::Read { path: dash.clone(), source })?;
            compiler.set_text(dash, text);
        }
        let (inputs, errors) = compiler.find_inputs(&paths);
        let mut report = Report::new(shared.format);
        report.has_scripts = inputs.iter().any(|input| input.kind() == Kind::Script);
        errors.into_iter().for_each(|error| report.fail(&error));
        Ok(Session {
            compiler,
            groups: inputs.into_iter().map(|input| vec![input]).collect(),
            report,
        })
    }

    /// Puts the stages of each program into one group, so that they are linked.
    pub fn group_programs(&mut self) {
        self.groups = inputs::programs(self.groups.drain(..).flatten().collect());
    }

    /// Checks each group and reports its diagnostics. Returns what `inspect` made of each.
    pub fn analyze<T: Send>(&mut self, inspect: impl Fn(&Analysis) -> T + Sync) -> Vec<T> {
        self.run(|compiler, group| {
            let analysis = compiler.analyze(&paths(group))?;
            let value = inspect(&analysis);
            Ok((analysis, value))
        })
    }

    /// Checks each group and reports its diagnostics, and keeps all that is known about each.
    pub fn analyses(&mut self) -> Vec<Analysis> {
        let format = self.report.format;
        self.gather(|compiler, group| {
            let analysis = compiler.analyze(&paths(group))?;
            Ok((Outcome::new(&analysis, format), analysis))
        })
    }

    /// Like [`Session::analyze`], for work that makes the analysis itself.
    ///
    /// A library that a walk found and another input includes is left out: it is judged where it
    /// is included, with the version, macros and declarations that it has there.
    pub fn run<T: Send>(
        &mut self,
        work: impl Fn(&Compiler, &[Input]) -> Result<(Analysis, T), Error> + Sync,
    ) -> Vec<T> {
        let format = self.report.format;
        let is_last_work = self.groups.len() == 1 && !self.report.outlives_run;
        self.gather(|compiler, group| {
            let (analysis, value) = work(compiler, group)?;
            let outcome = Outcome::new(&analysis, format);
            if is_last_work {
                // The process is about to end, which frees it faster.
                std::mem::forget(analysis);
            }
            Ok((outcome, value))
        })
    }

    fn gather<T: Send>(
        &mut self,
        work: impl Fn(&Compiler, &[Input]) -> Result<(Outcome, T), Error> + Sync,
    ) -> Vec<T> {
        let results = in_parallel(&self.groups, |group| work(&self.compiler, group));
        let included: FxHashSet<PathBuf> =
            results.iter().flatten().flat_map(|(outcome, _)| outcome.included.clone()).collect();
        let mut values = Vec::new();
        for (group, result) in self.groups.iter().zip(results) {
            let is_included = || {
                group[0].found_in.is_some() && included.contains(&inputs::absolute(&group[0].path))
            };
            match result {
                Ok((outcome, _)) if outcome.is_library && is_included() => {
                    self.report.count_files(1)
                }
                Ok((outcome, value)) => {
                    self.report.count_files(group.len());
                    self.report.add(outcome);
                    values.push(value);
                }
                Err(error) => self.report.fail(&error),
            }
        }
        values
    }
}

pub fn paths(group: &[Input]) -> Vec<&Path> {
    group.iter().map(|input| input.path.as_path()).collect()
}

/// `work` on each item, with the results in order. One item starts no thread.
pub fn in_parallel<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    // This fails only if the pool exists already.
    let _ =
        rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).use_current_thread().build_global();
    let bar = std::io::stderr().is_terminal().then(|| {
        ProgressBar::with_draw_target(Some(items.len() as u64), ProgressDrawTarget::hidden())
    });
    let step = |item| {
        let result = work(item);
        if let Some(bar) = &bar {
            if bar.is_hidden() && bar.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
        }
        result
    };
    let results = items.par_iter().with_max_len(1).map(step).collect();
    bar.inspect(ProgressBar::finish_and_clear);
    results
}

//! Decides which files are compiled for their own sake, and sees that no input is passed over in
//! silence.
//!
//! A file with a `#version` or a command of the build stands alone. Any other is judged where others
//! include or import it, and by itself only if nothing does.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use swizzle_core::FilePath;

use super::outcome::Outcome;
use super::{Input, Project, programs};
use crate::compiler::RootFile;
use crate::configuration::file_name;
use crate::variants::defines_main;
use crate::{Compiler, Error, SourceKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scheme {
    /// Each file by itself, and an included one in its includers, be they inputs or not.
    EachFile,
    /// The same, with the stages of each program together.
    Programs,
    /// Each file by itself, even if others include it, if it was named outright or is a whole stage.
    Products,
}

/// Some files that were compiled together, and the result.
pub(crate) struct Task<T> {
    pub roots: Vec<RootFile>,
    /// The position of the first root among the inputs. `None` for a file that is no input, and
    /// was compiled for the sake of one that it includes.
    pub input: Option<usize>,
    pub outcome: Outcome,
    pub value: T,
}

pub(crate) struct Run<T> {
    /// In the order of the inputs.
    pub tasks: Vec<Task<T>>,
    /// The inputs that were not compiled for their own sake, since others include them.
    pub included: Vec<RootFile>,
    pub failures: Vec<Error>,
}

/// Whether it is checked for its own sake even if others include it.
pub(super) fn always_stands_alone(compiler: &Compiler, root: &RootFile) -> bool {
    is_whole_source(root) || compiler.has_build_command(root.path())
}

fn is_whole_source(root: &RootFile) -> bool {
    root.kind() != SourceKind::Glsl
        || root.is_too_large
        || swizzle_glsl::stated_version(&root.file.text).is_some()
}

/// An input that has been read.
#[derive(Clone)]
struct Member {
    position: usize,
    root: RootFile,
    stands_alone: bool,
}

impl Member {
    fn real_path(&self) -> &Path {
        &self.root.file.path.real
    }
}

type Work<'w, T> = dyn Fn(&[RootFile]) -> Result<(Outcome, T), Error> + Sync + 'w;

struct Scheduler<'a, T> {
    project: &'a Project<'a>,
    scheme: Scheme,
    work: &'a Work<'a, T>,
    run: Run<T>,
    /// The groups with a member that does not stand alone, without the members that have been run.
    waiting: Vec<Vec<Member>>,
    /// The real paths of the files that some task has brought in.
    brought_in: FxHashSet<PathBuf>,
}

impl Project<'_> {
    pub(crate) fn schedule<T: Send>(&self, scheme: Scheme, work: &Work<T>) -> Run<T> {
        let run = Run { tasks: Vec::new(), included: Vec::new(), failures: Vec::new() };
        let (waiting, brought_in) = Default::default();
        let mut scheduler = Scheduler { project: self, scheme, work, run, waiting, brought_in };
        scheduler.run_what_stands_alone();
        scheduler.run_the_rest();
        scheduler.finish()
    }

    fn stands_alone(&self, input: &Input, root: &RootFile, scheme: Scheme) -> bool {
        let given = &self.compiler.settings;
        let is_whole_stage =
            || file_name::stage(&input.path).is_some() && defines_main(&root.file.text);
        let is_meant_as_a_shader = || {
            scheme == Scheme::Products
                || given.stage.is_some()
                || given.version.is_some()
                || is_whole_stage()
                || self.compiler.files.system.kind(&input.path) != Some(crate::EntryKind::File)
        };
        is_whole_source(root)
            || scheme != Scheme::Products && self.compiler.has_build_command(root.path())
            || input.found_in.is_none() && is_meant_as_a_shader()
            || scheme == Scheme::Products && is_whole_stage()
    }
}

fn run_task<T>(
    work: &Work<T>,
    roots: Vec<RootFile>,
    input: Option<usize>,
) -> Result<Task<T>, Error> {
    let (outcome, value) = work(&roots)?;
    Ok(Task { roots, input, outcome, value })
}

fn run_members<T>(work: &Work<T>, members: &[Member]) -> Result<Task<T>, Error> {
    run_task(work, members.iter().map(|it| it.root.clone()).collect(), Some(members[0].position))
}

impl<T: Send> Scheduler<'_, T> {
    fn run_what_stands_alone(&mut self) {
        let Scheduler { project, scheme, work, .. } = *self;
        let groups = match scheme {
            Scheme::Programs => programs::group(&project.inputs),
            _ => (0..project.inputs.len()).map(|position| vec![position]).collect(),
        };
        let read = |&position: &usize| {
            let input = &project.inputs[position];
            let root = project.compiler.read_root(&input.path)?;
            Ok(Member { position, stands_alone: project.stands_alone(input, &root, scheme), root })
        };
        let first_look =
            |group: &Vec<usize>| match group.iter().map(read).collect::<Result<Vec<_>, _>>() {
                Ok(members) if members.iter().all(|member| member.stands_alone) => {
                    (Some(run_members(work, &members)), Vec::new())
                }
                Ok(members) => (None, members),
                Err(error) => (Some(Err(error)), Vec::new()),
            };
        for (result, waiting) in project.compiler.workers.map(&groups, first_look) {
            match result {
                Some(result) => self.record(result),
                None => self.waiting.push(waiting),
            }
        }
    }

    fn record(&mut self, result: Result<Task<T>, Error>) {
        match result {
            Ok(task) => {
                self.brought_in.extend(task.outcome.brought_in.iter().map(|it| it.real.clone()));
                self.run.tasks.push(task);
            }
            Err(error) => self.run.failures.push(error),
        }
    }

    fn run_the_rest(&mut self) {
        let project = self.project;
        let has_no_includer = |path: &Path| project.includes().links_to(path).is_empty();
        if self.scheme != Scheme::Products {
            self.run_ready(|path| {
                has_no_includer(path) && project.imports().links_to(path).is_empty()
            });
            self.run_outside_dependents();
        }
        // A script may import a file without giving it to a material that is known.
        self.run_ready(has_no_includer);
        let circle_starts = self.circle_starts();
        self.run_ready(|path| circle_starts.contains(path));
    }

    fn unjudged(&self) -> impl Iterator<Item = &Member> {
        self.waiting.iter().flatten().filter(|it| !self.brought_in.contains(it.real_path()))
    }

    /// Runs the waiting members that no task has brought in, and that stand alone or are `ready`.
    fn run_ready(&mut self, is_ready: impl Fn(&Path) -> bool) {
        let mut groups = Vec::new();
        for waiting in &mut self.waiting {
            let is_due = |member: &mut Member| {
                let path = member.real_path();
                member.stands_alone || !self.brought_in.contains(path) && is_ready(path)
            };
            let members: Vec<_> = waiting.extract_if(.., is_due).collect();
            if !members.is_empty() {
                groups.push(members);
            }
        }
        let work = self.work;
        for result in self.project.compiler.workers.map(&groups, |it| run_members(work, it)) {
            self.record(result);
        }
    }

    /// Compiles the files that are no inputs, and that an unjudged input is a part of.
    fn run_outside_dependents(&mut self) {
        let (project, work) = (self.project, self.work);
        let roots =
            self.run.tasks.iter().flat_map(|task| &task.roots).map(|it| &*it.file.path.real);
        let mut seen: FxHashSet<_> =
            roots.chain(self.waiting.iter().flatten().map(Member::real_path)).collect();
        let dependents =
            self.unjudged().flat_map(|it| project.outermost_dependents(it.real_path()));
        let outside: Vec<FilePath> =
            dependents.filter(|it| seen.insert(&it.real)).map(|it| FilePath::clone(it)).collect();
        let run_one = |path: &FilePath| {
            run_task(work, vec![project.compiler.read_root(&path.spelled)?], None)
        };
        // The user did not ask about these files, so one that can't be used is no failure.
        for task in project.compiler.workers.map(&outside, run_one).into_iter().flatten() {
            self.record(Ok(task));
        }
    }

    /// One file of each circle of includes that nothing else leads to.
    fn circle_starts(&self) -> FxHashSet<PathBuf> {
        let mut starts = FxHashSet::default();
        for member in self.unjudged() {
            let graph = self.project.includes();
            let includers = graph.includers_at_any_depth(member.real_path());
            let is_in_circle = includers.iter().any(|it| it.real == member.real_path());
            let is_led_to = |it: &&std::sync::Arc<FilePath>| {
                graph.links_to(&it.real).is_empty()
                    || starts.contains(&it.real)
                    || self.brought_in.contains(&it.real)
            };
            if is_in_circle && !includers.iter().any(is_led_to) {
                starts.insert(member.real_path().to_owned());
            }
        }
        starts
    }

    fn finish(mut self) -> Run<T> {
        self.run.included.extend(self.waiting.into_iter().flatten().map(|member| member.root));
        // A prelude, or a header with a `#version`, shows to be one only when others have read it.
        let shaders = self.run.tasks.iter().filter(|task| !task.outcome.is_library);
        let parts: FxHashSet<_> =
            shaders.flat_map(|task| &task.outcome.brought_in).map(|it| it.real.clone()).collect();
        let is_part = |task: &mut Task<T>| {
            task.outcome.is_library
                && task.input.is_some_and(|it| self.project.inputs[it].found_in.is_some())
                && parts.contains(&task.roots[0].file.path.real)
        };
        let dropped = self.run.tasks.extract_if(.., is_part);
        self.run.included.extend(dropped.flat_map(|task| task.roots));
        self.run.tasks.sort_by_key(|task| task.input.unwrap_or(usize::MAX));
        self.run
    }
}

//! One cause gives one error: what many shaders lack because only their build supplies it.
//!
//! Each cause comes with the settings that would settle it. The shaders are checked again with
//! those, so that the advice is known to work and the errors that remain are reported too. The run
//! fails until the user has written the settings down: nothing is assumed in silence.

mod advice;
mod build_evidence;
mod defines;
mod lacks;
mod names;

use std::collections::BTreeMap;
use std::path::PathBuf;

use advice::{Advice, Cause};
pub(crate) use lacks::Lacks;
use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{Severity, Site};

use super::graph::FilesByName;
use super::outcome::{Outcome, Problem, ShaderCounts};
use super::schedule::Run;
use super::{CheckOptions, Project};
use crate::compiler::RootFile;
use crate::{Settings, SourceKind};

/// Fewer shaders than this keep their own errors, which then say more than a summary.
const MANY: usize = 3;
/// An include that is found may include further ones that are not.
const INCLUDE_ROUNDS: usize = 4;

/// The inputs that are compiled together, and their latest outcome.
struct Subject<'a> {
    roots: &'a [RootFile],
    outcome: &'a mut Outcome,
}

struct Finder<'a> {
    project: &'a Project<'a>,
    options: &'a CheckOptions<'a>,
    subjects: Vec<Subject<'a>>,
    /// The caller's settings, with the advice so far.
    settings: Settings,
    causes: Vec<Cause>,
}

/// The errors that stand for many. The outcomes of `run` are left with what remains.
pub(super) fn find<T>(project: &Project, run: &mut Run<T>, options: &CheckOptions) -> Vec<Problem> {
    // A tool that names each file wants a verdict on each.
    let is_summarized = |input: usize| {
        let input = &project.inputs[input];
        input.kind() == SourceKind::Glsl
            && (input.found_in.is_some() || options.rendering.is_some())
    };
    let tasks = run.tasks.iter_mut().filter(|task| task.input.is_some_and(is_summarized));
    let subjects: Vec<_> =
        tasks.map(|task| Subject { roots: &task.roots, outcome: &mut task.outcome }).collect();
    let problems = subjects.iter().flat_map(|subject| &subject.outcome.problems);
    let errors = problems.filter(|problem| problem.finding.severity == Severity::Error);
    if errors.map(|problem| &problem.identity).collect::<FxHashSet<_>>().len() < MANY {
        return Vec::new();
    }
    let settings = Settings::clone(&project.compiler.settings);
    let mut finder = Finder { project, options, subjects, settings, causes: Vec::new() };
    finder.find_include_folders();
    finder.find_version();
    while finder.find_shared_define() {}
    finder.find_names();
    finder.find_own_defines();
    let extensions = finder.set_aside_for_extensions();
    let shaders = finder.subjects.iter().map(|subject| subject.roots[0].path());
    let mut problems = advice::problems(project, shaders.collect(), &finder.causes, options);
    problems.extend(extensions);
    problems
}

impl Finder<'_> {
    fn positions_where(&self, test: impl Fn(&Lacks) -> bool) -> Vec<usize> {
        (0..self.subjects.len()).filter(|&it| test(self.lacks(it))).collect()
    }

    fn lacks(&self, position: usize) -> &Lacks {
        &self.subjects[position].outcome.lacks
    }

    /// The outcomes of some subjects under the settings so far and `advice`.
    fn try_advice(&self, advice: &Advice, positions: &[usize]) -> Vec<(usize, Outcome)> {
        let mut settings = self.settings.clone();
        advice.apply(&mut settings);
        let (compiler, options) = (self.project.compiler.with_settings(settings), self.options);
        let roots: Vec<_> = positions.iter().map(|&it| (it, self.subjects[it].roots)).collect();
        let outcomes = compiler.workers.map(&roots, |&(position, roots)| {
            Some((position, compiler.check_task(roots, options).ok()?.0))
        });
        outcomes.into_iter().flatten().collect()
    }

    fn adopt(&mut self, cause: Cause, outcomes: Vec<(usize, Outcome)>) {
        cause.advice.apply(&mut self.settings);
        self.causes.push(cause);
        self.replace(outcomes);
    }

    fn replace(&mut self, outcomes: Vec<(usize, Outcome)>) {
        for (position, outcome) in outcomes {
            *self.subjects[position].outcome = outcome;
        }
    }

    /// The first place of each of some subjects that `site_of` gives one for.
    fn sites(&self, positions: &[usize], site_of: impl Fn(&Lacks) -> Option<&Site>) -> Vec<Site> {
        positions.iter().filter_map(|&it| site_of(self.lacks(it)).cloned()).collect()
    }

    fn find_include_folders(&mut self) {
        if self.positions_where(|lacks| !lacks.includes.is_empty()).len() < MANY {
            return;
        }
        let by_name = FilesByName::of(self.project);
        let folders_for = |site: &Site| -> Vec<PathBuf> {
            let written = site.text().trim_matches(['"', '<', '>']).replace('\\', "/");
            by_name.endings(&written).into_iter().map(|(_, folder)| folder.to_owned()).collect()
        };
        let helped = |finder: &Self| {
            finder.positions_where(|lacks| {
                lacks.includes.iter().any(|it| !folders_for(it).is_empty())
            })
        };
        let sites = self.sites(&helped(self), |lacks| {
            lacks.includes.iter().find(|site| !folders_for(site).is_empty())
        });
        if sites.len() < MANY {
            return;
        }
        let mut folders = Vec::new();
        for _ in 0..INCLUDE_ROUNDS {
            let positions = helped(self);
            let missing = positions.iter().flat_map(|&it| &self.lacks(it).includes);
            let known = folders.len();
            cover(missing.map(folders_for).collect(), &mut folders);
            if folders.len() == known {
                break;
            }
            let outcomes = self.try_advice(&Advice::IncludeFolders(folders.clone()), &positions);
            self.replace(outcomes);
        }
        self.adopt(Cause { advice: Advice::IncludeFolders(folders), sites }, Vec::new());
    }

    fn find_version(&mut self) {
        let lacking = self.positions_where(|lacks| lacks.version.is_some());
        let without_version = self.positions_where(|lacks| lacks.has_no_version);
        if lacking.len() < MANY || lacking.len() * 2 <= without_version.len() {
            return;
        }
        let versions = lacking.iter().filter_map(|&it| Some(self.lacks(it).version.as_ref()?.1));
        // One shader that sets a precision shows that the build is for ES.
        let Some(version) = versions.max_by_key(|it| (it.is_es(), it.number)) else { return };
        let advice = Advice::DefaultVersion(version);
        let outcomes = self.try_advice(&advice, &without_version);
        if self.breaks_none(&outcomes) {
            let sites = self.sites(&lacking, |lacks| Some(&lacks.version.as_ref()?.0));
            self.adopt(Cause { advice, sites }, outcomes);
        }
    }

    fn breaks_none(&self, outcomes: &[(usize, Outcome)]) -> bool {
        outcomes
            .iter()
            .all(|(it, new)| new.lacks.error_count == 0 || self.lacks(*it).error_count > 0)
    }

    /// Takes the errors from the shaders that need an extension which the compiler does not have,
    /// since any of them may follow from that, and gives one error for them all.
    fn set_aside_for_extensions(&mut self) -> Option<Problem> {
        let blocked = self.positions_where(|lacks| lacks.needs_extension);
        if blocked.len() < MANY {
            return None;
        }
        let mut users = FxHashMap::<&str, FxHashSet<usize>>::default();
        for &position in &blocked {
            for site in &self.lacks(position).extensions {
                users.entry(site.text()).or_default().insert(position);
            }
        }
        let counts =
            users.into_iter().map(|(name, users)| (name.to_owned(), users.len())).collect();
        let sites = self.sites(&blocked, |lacks| lacks.extensions.first());
        for position in blocked {
            let Subject { roots, outcome } = &mut self.subjects[position];
            outcome.problems.retain(|problem| {
                problem.finding.severity != Severity::Error
                    && problem.finding.code != swizzle_glsl::codes::IGNORED_EXTENSION.id
            });
            outcome.shaders =
                ShaderCounts { not_at_all: outcome.shaders.total(), ..Default::default() };
            outcome.lacks = Lacks::default();
            if self.options.explains {
                let name = roots[0].path().display();
                outcome.explanation =
                    format!("{name}: not checked, because it needs an unsupported extension\n");
            }
        }
        Some(advice::extension_problem(counts, &sites, self.options))
    }

    fn find_names(&mut self) {
        let shaders = self.subjects.iter().map(|subject| &subject.outcome.lacks);
        let shaders: Vec<_> =
            shaders.map(|it| if it.needs_extension { &[][..] } else { &it.names[..] }).collect();
        let names = names::supplied_by_the_build(self.project, &shaders);
        let supplied: FxHashSet<_> = names.iter().map(String::as_str).collect();
        let is_supplied = |it: &&lacks::LackedName| supplied.contains(&*it.name);
        let positions = self.positions_where(|lacks| {
            !lacks.needs_extension && lacks.names.iter().any(|it| is_supplied(&it))
        });
        if positions.len() < MANY {
            return;
        }
        let sites =
            self.sites(&positions, |lacks| Some(&lacks.names.iter().find(is_supplied)?.site));
        let advice = Advice::SuppliedNames(names);
        let outcomes = self.try_advice(&advice, &positions);
        self.adopt(Cause { advice, sites }, outcomes);
    }
}

/// Adds folders until each list that has any holds one of them, the most helpful first.
fn cover(mut lists: Vec<Vec<PathBuf>>, folders: &mut Vec<PathBuf>) {
    loop {
        lists.retain(|list| !list.iter().any(|folder| folders.contains(folder)));
        let mut votes = BTreeMap::<&PathBuf, usize>::new();
        for folder in lists.iter().flatten() {
            *votes.entry(folder).or_default() += 1;
        }
        let Some((best, _)) = votes.into_iter().rev().max_by_key(|&(_, votes)| votes) else {
            return;
        };
        folders.push(best.clone());
    }
}

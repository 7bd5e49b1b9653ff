//! Applies the fixes that keep a program's meaning, for every shader that has their text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::Site;
use swizzle_cost::SitePrinter;
use swizzle_cost::pack::Readers;

use super::Rewrite;
use super::edits::{Edits, FileEdit};
use super::proposals::{Proposal, Proposals};
use super::readers::ProjectReaders;
use crate::project::outcome::Outcome;
use crate::project::schedule::Scheme;
use crate::{CheckOptions, Compiler, Error, Project, SourceKind};

/// A fix can uncover another, and two that overlap take a round each.
const ROUNDS: usize = 16;

/// What `--fix` would do. Nothing has been written.
#[derive(Debug, Default)]
pub struct Fixes {
    pub rewrites: Vec<Rewrite>,
    /// The fixes that would be right for their own shader, and may not be for the whole project.
    pub unfixed: Vec<Unfixed>,
    /// The inputs and settings that could not be used.
    pub failures: Vec<Error>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unfixed {
    /// `file:line`
    pub place: String,
    /// It names the place that stands in the way.
    pub reason: String,
}

impl Compiler {
    /// The files that `paths` name, as they are after every fix that keeps the meaning. Nothing is
    /// written.
    pub fn fixes(&self, paths: &[impl AsRef<Path>]) -> Result<Vec<Rewrite>, Error> {
        let paths: Vec<_> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
        let options = CheckOptions { links: true, ..CheckOptions::default() };
        let Fixes { rewrites, failures, .. } = self.project(&paths).fixes(&options);
        failures.into_iter().next().map_or(Ok(rewrites), Err)
    }
}

struct Fixer<'a> {
    project: &'a Project<'a>,
    options: &'a CheckOptions<'a>,
    readers: ProjectReaders<'a>,
    /// The real paths of the inputs that may still be changed.
    editable: FxHashSet<PathBuf>,
    /// Every compilation that reads a file with something to fix.
    compilations: Vec<Proposals>,
    fixed: BTreeMap<PathBuf, Rewrite>,
    /// The files whose fixes would have added an error.
    spoilt: Vec<Unfixed>,
}

impl Project<'_> {
    /// The inputs as they are after every fix that keeps the meaning. Nothing is written.
    pub fn fixes(&self, options: &CheckOptions) -> Fixes {
        let run = self.schedule(options.scheme(), &|roots| {
            let analysis = self.compiler.analyze_roots(roots, &options.request)?;
            Ok((Outcome::new(&analysis, &CheckOptions::default()), Proposals::of(&analysis)))
        });
        let system = self.compiler.file_system();
        let mut fixer = Fixer {
            project: self,
            options,
            readers: ProjectReaders::new(self),
            editable: self.inputs.iter().map(|input| system.real_path(&input.path)).collect(),
            compilations: run.tasks.into_iter().map(|task| task.value).collect(),
            fixed: BTreeMap::new(),
            spoilt: Vec::new(),
        };
        fixer.add_other_includers();
        fixer.add_other_readers_on_the_web();
        let mut unfixed = Vec::new();
        for _ in 0..ROUNDS {
            let edits;
            (edits, unfixed) = fixer.agreed_edits();
            let round = edits.rewrites(self.compiler);
            if round.is_empty() {
                break;
            }
            fixer.apply(round);
        }
        unfixed.append(&mut fixer.spoilt);
        Fixes { rewrites: fixer.fixed.into_values().collect(), unfixed, failures: run.failures }
    }
}

impl Fixer<'_> {
    /// Compiles the shaders outside the inputs that include a file with something to fix.
    fn add_other_includers(&mut self) {
        let (project, request) = (self.project, &self.options.request);
        let system = project.compiler.file_system();
        let edited: FxHashSet<_> = self
            .compilations
            .iter()
            .flat_map(Proposals::edited_files)
            .map(Site::real_path)
            .collect();
        let roots = self.compilations.iter().flat_map(|it| &it.roots);
        let mut seen: FxHashSet<_> = roots.map(|root| system.real_path(root)).collect();
        let dependents = edited.into_iter().flat_map(|file| project.outermost_dependents(file));
        let mut others: Vec<_> = dependents.filter(|it| seen.insert(it.real.clone())).collect();
        others.sort_by_key(|path| &path.real);
        let compile = |path: &&std::sync::Arc<swizzle_core::FilePath>| {
            project
                .compiler
                .analyze_with(&[&path.spelled], request)
                .ok()
                .map(|it| Proposals::of(&it))
        };
        self.compilations
            .extend(project.compiler.workers.map(&others, compile).into_iter().flatten());
    }

    /// Imports, aliases and glslify lead to a file in ways that only compiling shows.
    fn add_other_readers_on_the_web(&mut self) {
        let (project, request) = (self.project, &self.options.request);
        let edited = self.compilations.iter().flat_map(Proposals::edited_files);
        let edited: FxHashSet<_> = edited.map(|site| site.real_path().to_owned()).collect();
        let is_for_the_web = || {
            project.files().iter().any(|path| {
                path.ends_with("package.json") || SourceKind::of(path) == Some(SourceKind::Script)
            })
        };
        if edited.is_empty() || !is_for_the_web() {
            return;
        }
        let others = project.rest_of_project().schedule(Scheme::EachFile, &|roots| {
            let analysis = project.compiler.analyze_roots(roots, request)?;
            Ok((Outcome::new(&analysis, &CheckOptions::default()), Proposals::of(&analysis)))
        });
        let system = project.compiler.file_system();
        let roots = self.compilations.iter().flat_map(|it| &it.roots);
        let seen: FxHashSet<_> = roots.map(|root| system.real_path(root)).collect();
        let others = others.tasks.into_iter().map(|task| task.value);
        self.compilations.extend(others.filter(|it| {
            !it.files_read.is_disjoint(&edited) && !seen.contains(&system.real_path(&it.roots[0]))
        }));
    }

    fn agreed_edits(&self) -> (Edits, Vec<Unfixed>) {
        let mut proposers = FxHashMap::<&[FileEdit], FxHashSet<usize>>::default();
        let mut objections = FxHashMap::default();
        let mut readers_of = FxHashMap::<&Path, Vec<usize>>::default();
        for (position, compilation) in self.compilations.iter().enumerate() {
            for fix in &compilation.fixes {
                proposers.entry(&fix.edits).or_default().insert(position);
                objections.extend(fix.objection.as_ref().map(|reason| (&fix.edits, reason)));
            }
            for file in &compilation.files_read {
                readers_of.entry(file).or_default().push(position);
            }
        }
        let (mut edits, mut unfixed) = (Edits::default(), Vec::new());
        let (mut unreached, mut printer) = (FxHashMap::default(), SitePrinter::default());
        for fix in self.compilations.iter().flat_map(|it| &it.fixes) {
            let site = &fix.edits[0].site;
            let is_editable = |edit: &FileEdit| self.editable.contains(edit.site.real_path());
            let Some(agreeing) = proposers.remove(&*fix.edits) else { continue };
            if !fix.edits.iter().all(is_editable) {
                continue;
            }
            let readers = &readers_of[site.real_path()];
            let by_type = fix.relies_on.as_ref().and_then(|expression| {
                let unreached = unreached
                    .entry(site.real_path())
                    .or_insert_with(|| self.unreached_include(site.real_path(), readers));
                let dissenter = readers.iter().find(|&&reader| {
                    !agreeing.contains(&reader) && self.compilations[reader].has_text(site)
                });
                let dissent = dissenter.map(|&it| self.compilations[it].dissent());
                dissent
                    .or(objections.get(&fix.edits).map(|reason| reason.to_string()))
                    .or(unreached.clone())
                    .or_else(|| self.importer_of_piece(fix))
                    .or_else(|| self.readers.against_relying_on(expression))
            });
            let by_text = || fix.edits.iter().find_map(|it| self.readers.against_editing(&it.site));
            match by_type.or_else(by_text) {
                Some(reason) => unfixed.push(Unfixed { place: printer.print(site), reason }),
                None => _ = edits.add(&fix.edits),
            }
        }
        (edits, unfixed)
    }

    /// Says so if another script may put the text of `fix` into a shader of its own.
    fn importer_of_piece(&self, fix: &Proposal) -> Option<String> {
        if !fix.is_in_script_piece {
            return None;
        }
        let import = self.readers.import_of_script(&fix.edits[0].site.file.path)?;
        Some(format!("{import} imports its script, and may put this text into another shader"))
    }

    /// Says so if some shader includes `file` only in a branch that was not compiled.
    fn unreached_include(&self, file: &Path, readers: &[usize]) -> Option<String> {
        let reached: FxHashSet<_> =
            readers.iter().flat_map(|&it| self.compilations[it].files_beside(file)).collect();
        let mut includers = self.project.includes().includers_at_any_depth(file).into_iter();
        let unreached = includers.find(|includer| !reached.contains(&includer.real))?;
        let other = unreached.spelled.display();
        Some(format!("{other} includes this text under defines that were not compiled"))
    }

    /// Takes a round's new texts, unless they add an error to a compilation that reads them.
    fn apply(&mut self, mut round: BTreeMap<PathBuf, Rewrite>) {
        while !round.is_empty() {
            let after = self.project.compiler.after(self.fixed.values().chain(round.values()));
            let is_affected = |it: &usize| {
                self.compilations[*it].files_read.iter().any(|it| round.contains_key(it))
            };
            let affected: Vec<_> = (0..self.compilations.len()).filter(is_affected).collect();
            let (compilations, request) = (&self.compilations, &self.options.request);
            let results = after.workers.map(&affected, |&position| {
                let old = &compilations[position];
                let new = Proposals::of(&after.analyze_with(&old.roots, request).ok()?);
                (new.error_count <= old.error_count).then_some(new)
            });
            let spoilt: Vec<_> =
                affected.iter().zip(&results).filter(|it| it.1.is_none()).map(|it| *it.0).collect();
            if spoilt.is_empty() {
                for (position, new) in affected.into_iter().zip(results.into_iter().flatten()) {
                    self.compilations[position] = new;
                }
                break;
            }
            for compilation in spoilt.into_iter().map(|position| &self.compilations[position]) {
                for (path, rewrite) in
                    round.extract_if(.., |it, _| compilation.files_read.contains(it))
                {
                    self.editable.remove(&path);
                    let reason = format!("{} would get an error", compilation.roots[0].display());
                    self.spoilt.push(Unfixed { place: rewrite.path.display().to_string(), reason });
                }
            }
        }
        for (path, rewrite) in round {
            let new = rewrite.new.clone();
            self.fixed.entry(path).or_insert(rewrite).new = new;
        }
    }
}

//! Compiles the variants of one analysis in turn, and keeps each diagnostic once.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::{Diagnostic, Policy, Site, count};
use swizzle_glsl::{Stage, codes};

use super::coverage::BranchCoverage;
use super::listed::Combinations;
use super::pass::{Extent, Pass};
use super::{Defines, describe};
use crate::analysis::{DiagnosticIdentity, users_files};
use crate::{Analysis, Error};

/// Picked defines that bring more new errors than this are hardly meant for the shader.
const FLOOD: usize = 10;

struct Occurrences {
    /// The position of the first among the diagnostics of the analysis.
    diagnostic: usize,
    /// The positions of the variants that have it.
    variants: Vec<usize>,
}

/// A stage of a file that holds several.
struct Half {
    stage: Stage,
    defines: Defines,
    /// "vertex shader, because …"
    explanation: String,
}

/// The variants so far, and what they have shown.
pub(super) struct Run<'a> {
    pass: &'a Pass<'a>,
    analysis: &'a mut Analysis,
    coverage: BranchCoverage,
    combinations: Combinations,
    variants: Vec<Defines>,
    /// The listed variants come first.
    listed_count: usize,
    halves: Vec<Half>,
    occurrences: FxHashMap<DiagnosticIdentity, Occurrences>,
    files_read: FxHashSet<PathBuf>,
}

fn is_error_directive(diagnostic: &Diagnostic) -> bool {
    *diagnostic.code == codes::ERROR_DIRECTIVE
}

impl<'a> Run<'a> {
    /// `analysis` holds the first variant already.
    pub fn new(
        pass: &'a Pass<'a>,
        analysis: &'a mut Analysis,
        coverage: BranchCoverage,
        combinations: Combinations,
    ) -> Run<'a> {
        let (variants, halves, occurrences, files_read) = Default::default();
        let listed_count = 0;
        Run {
            pass,
            analysis,
            coverage,
            combinations,
            variants,
            listed_count,
            halves,
            occurrences,
            files_read,
        }
    }

    /// Adds all further variants of the shader at `path`.
    pub fn complete(mut self, path: &Path) -> Result<(), Error> {
        let is_first_refused = self.analysis.diagnostics.iter().any(is_error_directive);
        self.note_half(&Defines::new(), Extent::default());
        self.take_in(self.combinations.first(), Extent::default());
        while let Some(defines) = self.combinations.next(path)? {
            let before = self.compile(&defines)?;
            self.keep(defines, before);
        }
        self.add_further_commands()?;
        self.listed_count = self.variants.len();
        while let Some(defines) = self.coverage.next_defines() {
            self.add_picked(defines)?;
        }
        let has_found_a_way = is_first_refused && self.listed_count == 1 && self.variants.len() > 1;
        self.add_halves_of_listed()?;
        self.finish(has_found_a_way);
        Ok(())
    }

    /// Compiles each root in the other ways that the build has, with the first listed values.
    fn add_further_commands(&mut self) -> Result<(), Error> {
        let (pass, listed) = (self.pass, self.combinations.first());
        for (position, settings) in pass.settings.iter().enumerate() {
            let telling = pass.telling_defines(position, settings);
            self.variants.iter_mut().for_each(|defines| defines.extend(telling.clone()));
        }
        for (position, settings) in &pass.further_settings {
            pass.request.stop_if_cancelled()?;
            let before = Extent::of(self.analysis);
            pass.run_job(self.analysis, *position, settings, &listed, None)?;
            self.keep(listed.clone(), before);
            if let Some(defines) = self.variants.last_mut() {
                defines.extend(pass.telling_defines(*position, settings));
            }
        }
        Ok(())
    }

    /// Gives what the analysis held before.
    fn compile(&mut self, defines: &Defines) -> Result<Extent, Error> {
        self.pass.request.stop_if_cancelled()?;
        let before = Extent::of(self.analysis);
        self.pass.run(self.analysis, defines)?;
        Ok(before)
    }

    fn keep(&mut self, defines: Defines, before: Extent) {
        self.take_in(defines, before);
        if !self.pass.request.keeps_every_variant {
            before.drop_results(self.analysis);
        }
    }

    /// Adds a variant that the user did not choose, unless the shader is not meant for it.
    fn add_picked(&mut self, defines: Defines) -> Result<(), Error> {
        let before = self.compile(&defines)?;
        let (sources, added) =
            (&self.analysis.sources, &self.analysis.diagnostics[before.diagnostics..]);
        let is_second_main =
            |it: &Diagnostic| *it.code == codes::REDEFINITION && sources.text(it.span) == "main";
        let refusal = added.iter().find(|it| is_error_directive(it));
        if refusal.is_some() || added.iter().any(is_second_main) {
            if let Some(site) = refusal.and_then(|it| Site::of(sources, it.span)) {
                self.coverage.try_again_avoiding(&site);
            }
            before.restore(self.analysis);
        } else if self.cut_flood_short(before) {
            self.merge_diagnostics(defines, before);
            before.drop_results(self.analysis);
        } else {
            self.note_half(&defines, before);
            self.keep(defines, before);
        }
        Ok(())
    }

    /// If the variant since `before` has a flood of new errors, leaves it only the first.
    fn cut_flood_short(&mut self, before: Extent) -> bool {
        let Analysis { sources, diagnostics, .. } = &mut *self.analysis;
        let is_new_error = |it: &&Diagnostic| {
            it.code.policy == Policy::Error
                && !self.occurrences.contains_key(&DiagnosticIdentity::of(sources, it))
        };
        let errors: Vec<_> =
            diagnostics[before.diagnostics..].iter().filter(is_new_error).collect();
        if errors.len() <= FLOOD {
            return false;
        }
        let first = errors[0].clone().note(format!(
            "these defines bring {} more errors; if the shader is not meant for one of them, set \
             it to `false` under `define` in swizzle.toml",
            errors.len() - 1
        ));
        diagnostics.truncate(before.diagnostics);
        diagnostics.push(first);
        true
    }

    /// Remembers the variant since `before` if it is the first of its stage.
    fn note_half(&mut self, defines: &Defines, before: Extent) {
        if let [shader] = &self.analysis.shaders[before.shaders..]
            && let (Some(stage), Some(_)) = (shader.module.language.stage, shader.module.main)
            && self.halves.iter().all(|half| half.stage != stage)
        {
            let mut defines = defines.clone();
            self.combinations.drop_listed(&mut defines);
            let explanation = format!("{} shader, because {}", stage.name(), shader.evidence.stage);
            self.halves.push(Half { stage, defines, explanation });
        }
    }

    /// Compiles the halves of a file under each listed combination, and links them if that is asked.
    fn add_halves_of_listed(&mut self) -> Result<(), Error> {
        if self.halves.iter().all(|half| half.defines.is_empty()) {
            self.halves.clear();
            return Ok(());
        }
        let links = self.pass.request.links_halves && self.halves.len() > 1;
        for position in usize::from(!links)..self.listed_count {
            let (listed, before) = (self.variants[position].clone(), Extent::of(self.analysis));
            for half in 0..self.halves.len() {
                let own = self.halves[half].defines.clone();
                self.compile(&listed.clone().into_iter().chain(own).collect())?;
            }
            if links {
                self.analysis.link((before.shaders..self.analysis.shaders.len()).collect());
            }
            self.keep(listed, before);
        }
        Ok(())
    }

    /// Learns from the variant that has been added to the analysis since `before`.
    fn take_in(&mut self, defines: Defines, before: Extent) {
        self.combinations.note_mentions(&self.analysis.sources, before.sources);
        self.coverage.note_variant(self.analysis, before, &defines);
        self.merge_diagnostics(defines, before);
    }

    /// Keeps those diagnostics of the variant since `before` that are new.
    fn merge_diagnostics(&mut self, defines: Defines, before: Extent) {
        let analysis = &mut *self.analysis;
        for path in users_files(&analysis.sources) {
            if !self.files_read.contains(&path.real) {
                self.files_read.insert(path.real.clone());
                analysis.other_files_read.push(path.clone());
            }
        }
        let position = self.variants.len();
        self.variants.push(defines);
        for diagnostic in analysis.diagnostics.split_off(before.diagnostics) {
            match self.occurrences.entry(DiagnosticIdentity::of(&analysis.sources, &diagnostic)) {
                Entry::Occupied(mut known) => {
                    if known.get().variants.last() != Some(&position) {
                        known.get_mut().variants.push(position);
                    }
                    let earlier = &mut analysis.diagnostics[known.get().diagnostic];
                    if !diagnostic.fix.is_some_and(|fix| fix.keeps_meaning)
                        && let Some(fix) = &mut earlier.fix
                    {
                        fix.keeps_meaning = false;
                    }
                }
                Entry::Vacant(new) => {
                    let variants = vec![position];
                    new.insert(Occurrences { diagnostic: analysis.diagnostics.len(), variants });
                    analysis.diagnostics.push(diagnostic);
                }
            }
        }
    }

    /// `drops_first` says that the shader refuses to be compiled without defines, and that some
    /// were found. What only that attempt has shown is then no fault of the shader's.
    fn finish(mut self, drops_first: bool) {
        for defines in &mut self.variants {
            self.combinations.drop_unmentioned(defines);
        }
        let (listed, mut dropped) = (&self.variants[..self.listed_count], FxHashSet::default());
        for Occurrences { diagnostic, variants } in self.occurrences.into_values() {
            if drops_first && variants == [0] {
                dropped.insert(diagnostic);
            }
            self.analysis.diagnostics[diagnostic].reached_with =
                reached_with(&self.variants, listed, &variants).map(Into::into);
        }
        let mut positions = 0..;
        self.analysis
            .diagnostics
            .retain(|_| positions.next().is_some_and(|it| !dropped.contains(&it)));
        if self.variants.len() > 1 {
            let mut seen = FxHashSet::default();
            let distinct = self.variants.iter().filter(|defines| seen.insert(*defines));
            self.analysis.variants = distinct.map(describe).collect();
            let explain =
                |half: &Half| format!("{}: {}", describe(&half.defines), half.explanation);
            self.analysis.halves = self.halves.iter().map(explain).collect();
            self.analysis.untaken_branches = self.coverage.into_untaken();
        }
    }
}

/// The defines that lead to a diagnostic which the variants at `positions` have. `None` if every
/// one of the `listed` has it.
fn reached_with(all: &[Defines], listed: &[Defines], positions: &[usize]) -> Option<String> {
    let first = &all[positions[0]];
    let among_listed = &positions[..positions.partition_point(|&it| it < listed.len())];
    if among_listed.len() == listed.len() || first.is_empty() {
        return None;
    }
    if among_listed.len() < 2 {
        return Some(describe(first));
    }
    let mut shared = first.clone();
    shared.retain(|name, value| among_listed.iter().all(|&it| all[it].get(name) == Some(value)));
    let has_shared = |it: &&Defines| shared.iter().all(|(name, value)| it.get(name) == Some(value));
    Some(if listed.iter().filter(has_shared).count() == among_listed.len() {
        describe(&shared)
    } else {
        let others = count(among_listed.len() - 1, "other variant");
        format!("{}, and in {others}", describe(first))
    })
}

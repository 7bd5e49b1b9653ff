//! Which `#if` branches the variants of a shader have taken, and which to try for next.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::branches::{Branch, BranchRole, branch_at, branches};
use swizzle_core::{FileId, Site, SourceMap, Span};
use swizzle_glsl::Module;

use super::names::Names;
use super::pass::Extent;
use super::solve::{Puzzle, Situation};
use super::{Defines, defines_main};
use crate::{Analysis, Settings};

/// A branch is tried for from this many variants, each of which may bar the way to it differently.
const ATTEMPTS: usize = 3;

/// Which branches defines are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    EveryBranch,
    /// Those that hold a `main`.
    EveryMain,
}

#[derive(Default)]
pub(super) struct BranchCoverage {
    goal: Option<Goal>,
    names: Names,
    /// By the text itself, which many variants share.
    structures: FxHashMap<Arc<str>, Rc<[Branch]>>,
    taken: FxHashSet<Site>,
    /// Each branch that some variant passed over, with the count of puzzles made for it.
    passed_over: FxHashMap<Site, usize>,
    order_passed_over: Vec<Site>,
    puzzles: VecDeque<(Site, Puzzle)>,
    /// The one whose answer is being compiled.
    current: Option<(Site, Puzzle)>,
    /// Those that need a macro which the shader defines only in some other branch.
    stuck: Vec<(Site, Puzzle)>,
    /// Of every variant, if there is a goal.
    situations: Vec<Rc<Situation>>,
    tried: FxHashSet<Defines>,
}

/// What one front end's run has read and skipped.
struct Reading<'a> {
    texts: Vec<FileId>,
    skipped: &'a [Span],
    module: Option<&'a Module>,
}

/// The outermost branches that no variant of `analysis` took.
pub(crate) fn untaken_branches(analysis: &Analysis) -> Vec<Site> {
    if !analysis.variants.is_empty() {
        return analysis.untaken_branches.clone();
    }
    let mut coverage = BranchCoverage::default();
    coverage.note_variant(analysis, Extent::default(), &Defines::new());
    coverage.into_untaken()
}

fn readings(analysis: &Analysis, since: Extent) -> Vec<Reading<'_>> {
    let shaders = analysis.shaders[since.shaders..].iter().map(|shader| {
        let record = &shader.module.preprocessing;
        let includes = record.includes.iter().map(|&(_, file)| file);
        let texts = [shader.text].into_iter().chain(includes).collect();
        Reading { texts, skipped: &record.inactive, module: Some(&shader.module) }
    });
    #[cfg(feature = "dreamshader")]
    let shaders = shaders.chain(analysis.materials[since.materials..].iter().map(|material| {
        let added = analysis.sources.iter().skip(since.sources);
        let imports =
            added.filter(|(_, source)| matches!(source.origin, swizzle_core::Origin::Included(_)));
        let texts = [material.file].into_iter().chain(imports.map(|(file, _)| file)).collect();
        Reading { texts, skipped: &material.inactive, module: None }
    }));
    shaders.collect()
}

impl BranchCoverage {
    pub fn new(goal: Option<Goal>, settings: &[Arc<Settings>]) -> BranchCoverage {
        let fixed = settings.iter().flat_map(|it| &it.defines).map(|(name, _)| name);
        let listed = settings.iter().flat_map(|it| &it.varied_defines).map(|it| &it.name);
        let names = Names::with_given(fixed.chain(listed).cloned());
        BranchCoverage { goal, names, ..BranchCoverage::default() }
    }

    /// Learns from the variant, made with `defines`, that was added to `analysis` after `since`.
    pub fn note_variant(&mut self, analysis: &Analysis, since: Extent, defines: &Defines) {
        self.tried.insert(defines.clone());
        for reading in readings(analysis, since) {
            let mut skipped = reading.skipped.to_vec();
            skipped.sort();
            let situation = self
                .goal
                .map(|_| Rc::new(situation_of(&analysis.sources, reading.module, defines)));
            for &text in &reading.texts {
                let structure = self.structure(&analysis.sources[text].text);
                let wanted = self.note_text(&analysis.sources, text, &structure, &skipped);
                let Some(situation) = &situation else { continue };
                for (position, site) in wanted {
                    let puzzle = Puzzle::new(structure.clone(), position, situation.clone());
                    self.puzzles.push_back((site, puzzle));
                }
            }
            self.situations.extend(situation);
        }
    }

    /// Notes which branches of one text were taken, and returns those to look for a way into.
    fn note_text(
        &mut self,
        sources: &SourceMap,
        text: FileId,
        structure: &[Branch],
        skipped: &[Span],
    ) -> Vec<(usize, Site)> {
        let (source, mut wanted) = (&sources[text], Vec::new());
        let is_taken = |branch: &Branch| {
            let start = source.span().start + branch.body.start as u32;
            let before = &skipped[..skipped.partition_point(|span| span.start <= start)];
            before.last().is_none_or(|span| span.end < start)
        };
        for (position, branch) in structure.iter().enumerate() {
            let directive = source.span().slice(branch.directive.start, branch.directive.len());
            // The branches of an engine's own text are not the user's to check.
            let site = sources.editable_span(directive).and_then(|span| Site::of(sources, span));
            let Some(site) = site else { continue };
            if is_taken(branch) {
                self.taken.insert(site);
            } else if branch.role == BranchRole::Ordinary
                && branch.parent.is_none_or(|parent| is_taken(&structure[parent]))
                && !self.taken.contains(&site)
            {
                let is_wanted = self.goal.is_some_and(|goal| {
                    goal == Goal::EveryBranch || defines_main(&source.text[branch.body.clone()])
                });
                let attempts = self.passed_over.entry(site.clone()).or_insert_with(|| {
                    self.order_passed_over.push(site.clone());
                    0
                });
                if is_wanted && *attempts < ATTEMPTS {
                    *attempts += 1;
                    wanted.push((position, site));
                }
            }
        }
        wanted
    }

    fn structure(&mut self, text: &Arc<str>) -> Rc<[Branch]> {
        if let Some(known) = self.structures.get(text) {
            return known.clone();
        }
        let structure: Rc<[Branch]> = branches(text).into();
        if self.goal.is_some() {
            self.names.note_text(text, &structure);
        }
        self.structures.insert(text.clone(), structure.clone());
        structure
    }

    /// Defines that lead into a branch which has not been taken, if any are left to try.
    pub fn next_defines(&mut self) -> Option<Defines> {
        loop {
            let Some((site, puzzle)) = self.puzzles.pop_front() else {
                let (site, puzzle) = self.stuck.pop()?;
                if !self.taken.contains(&site) {
                    let others = puzzle.with_macros_of_others(&self.situations, &self.names);
                    self.puzzles.extend(others.take(ATTEMPTS).map(|it| (site.clone(), it)));
                }
                continue;
            };
            if self.taken.contains(&site) {
                continue;
            }
            match puzzle.solve(&self.names) {
                Some(defines) if self.tried.insert(defines.clone()) => {
                    self.current = Some((site, puzzle));
                    return Some(defines);
                }
                Some(_) => {}
                None => self.stuck.push((site, puzzle)),
            }
        }
    }

    /// The last defines have met the `#error` at `refusal`. Looks for others that keep clear of it.
    pub fn try_again_avoiding(&mut self, refusal: &Site) {
        let structure = self.structure(&refusal.file.text);
        if let Some((site, puzzle)) = self.current.take()
            && let Some(branch) = branch_at(&structure, refusal.range.start)
            && let Some(puzzle) = puzzle.avoiding(&structure, branch)
        {
            self.puzzles.push_front((site, puzzle));
        }
    }

    /// The directives of the outermost branches that no variant took.
    pub fn into_untaken(mut self) -> Vec<Site> {
        self.order_passed_over.retain(|site| !self.taken.contains(site));
        self.order_passed_over
    }
}

fn situation_of(sources: &SourceMap, module: Option<&Module>, defines: &Defines) -> Situation {
    let mut situation = Situation::new(defines.clone());
    if let Some(module) = module {
        situation.language = module.language;
        for definition in &module.preprocessing.macros {
            let (name, whole) = (&module[definition.name], sources.text(definition.extent));
            if let Some(rest) = whole.strip_prefix(name) {
                situation.macros.insert(name.to_owned(), rest.to_owned());
            }
        }
    }
    situation
}

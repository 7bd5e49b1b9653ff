//! Which `#if` branches the variants of a shader have taken, and which to try for next.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::branches::{Branch, BranchRole, branches};
use swizzle_core::{FileId, Site, SourceMap, Span, raw};
use swizzle_glsl::Module;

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
    /// The names that the settings define, or list values for.
    given_names: FxHashSet<String>,
    /// The names that the sources define, in any branch.
    defined_names: FxHashSet<String>,
    /// Those of them that get their value only if the build gives none.
    defaulted_names: FxHashSet<String>,
    /// The words that stand in code or in macros, where a define would need a real value.
    names_in_code: FxHashSet<String>,
    /// By the text itself, which many variants share.
    structures: FxHashMap<Arc<str>, Rc<[Branch]>>,
    taken: FxHashSet<Site>,
    /// Each branch that some variant passed over, with the count of puzzles made for it.
    passed_over: FxHashMap<Site, usize>,
    order_passed_over: Vec<Site>,
    puzzles: VecDeque<(Site, Puzzle)>,
    tried: FxHashSet<Defines>,
}

/// What one front end's run has read and skipped.
struct Reading<'a> {
    texts: Vec<FileId>,
    skipped: &'a [Span],
    module: Option<&'a Module>,
}

/// The outermost branches that the one variant of `analysis` did not take.
pub(crate) fn untaken_branches(analysis: &Analysis) -> Vec<Site> {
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
        let given_names = fixed.chain(listed).cloned().collect();
        BranchCoverage { goal, given_names, ..BranchCoverage::default() }
    }

    /// Learns from the variant, made with `defines`, that was added to `analysis` after `since`.
    pub fn note_variant(&mut self, analysis: &Analysis, since: Extent, defines: &Defines) {
        self.tried.insert(defines.clone());
        for reading in readings(analysis, since) {
            let mut skipped = reading.skipped.to_vec();
            skipped.sort();
            let mut situation = None;
            for &text in &reading.texts {
                let structure = self.structure(&analysis.sources[text].text);
                for (position, site) in
                    self.note_text(&analysis.sources, text, &structure, &skipped)
                {
                    let situation = situation.get_or_insert_with(|| {
                        Rc::new(situation_of(&analysis.sources, reading.module, defines))
                    });
                    let puzzle = Puzzle::new(structure.clone(), position, situation.clone());
                    self.puzzles.push_back((site, puzzle));
                }
            }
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
            self.note_names(text, &structure);
        }
        self.structures.insert(text.clone(), structure.clone());
        structure
    }

    fn note_names(&mut self, text: &str, structure: &[Branch]) {
        for branch in structure {
            if let BranchRole::DefaultOf(name) = &branch.role {
                self.defaulted_names.insert(name.clone());
            }
        }
        let mut code_start = 0;
        for directive in raw::directives(text) {
            let mut words = raw::words(directive.rest).map(|word| word.text.to_owned());
            if directive.name == "define" {
                self.defined_names.extend(words.next());
                self.names_in_code.extend(words);
            }
            self.note_code(&text[code_start..directive.range.start]);
            code_start = directive.next_line;
        }
        self.note_code(&text[code_start..]);
    }

    fn note_code(&mut self, code: &str) {
        for word in raw::words(code) {
            if !self.names_in_code.contains(word.text) {
                self.names_in_code.insert(word.text.to_owned());
            }
        }
    }

    /// Whether a build could choose the value of `name`.
    fn is_free(&self, name: &str) -> bool {
        let is_built_in = name.starts_with("GL_") || name.starts_with("__") || name == "VULKAN";
        let is_decided = self.defined_names.contains(name) && !self.defaulted_names.contains(name);
        !is_built_in && name != "defined" && !is_decided && !self.given_names.contains(name)
    }

    /// Defines that lead into a branch which has not been taken, if any are left to try.
    pub fn next_defines(&mut self) -> Option<Defines> {
        while let Some((site, puzzle)) = self.puzzles.pop_front() {
            if !self.taken.contains(&site)
                && let Some(defines) = puzzle.solve(&|name| self.is_free(name), &self.names_in_code)
                && self.tried.insert(defines.clone())
            {
                return Some(defines);
            }
        }
        None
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

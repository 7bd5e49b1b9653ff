//! Compiles some files under each set of defines that is asked for, and reports each fault once.
//!
//! `listed` gives the combinations of the values that the settings list. `coverage` knows which
//! `#if` branches have been compiled, and `solve` finds defines that lead into another.

mod coverage;
mod listed;
mod pass;
mod solve;

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

pub(crate) use coverage::untaken_branches;
use coverage::{BranchCoverage, Goal};
use listed::Combinations;
pub(crate) use listed::first_unchosen_define;
use pass::Pass;
use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::raw;
use swizzle_glsl::Purpose;

use crate::analysis::{DiagnosticIdentity, users_files};
use crate::compiler::RootFile;
use crate::{Analysis, Compiler, Error, Request, SourceKind, Variants};

/// The defines that make one variant. `None` says that a name is left undefined.
pub(crate) type Defines = BTreeMap<String, Option<String>>;

/// "with A=2, B, without C"
fn describe(defines: &Defines) -> String {
    let (mut given, mut absent) = (Vec::new(), Vec::new());
    for (name, value) in defines {
        match value.as_deref() {
            None => absent.push(name.clone()),
            Some(value) if value.contains(swizzle_glsl::UNKNOWN) => given.push(name.clone()),
            Some(value) => given.push(format!("{name}={value}")),
        }
    }
    let lists = [("with", given), ("without", absent)].into_iter();
    let clauses: Vec<_> = lists
        .filter(|(_, names)| !names.is_empty())
        .map(|(word, names)| format!("{word} {}", names.join(", ")))
        .collect();
    if clauses.is_empty() { "with no further defines".into() } else { clauses.join(", ") }
}

/// Compiles one file once, for a product, with none of the listed values.
pub(crate) fn compile_for_product(compiler: &Compiler, root: &RootFile) -> Result<Analysis, Error> {
    let (roots, request) = ([root], Request::default());
    let (mut pass, mut analysis) = Pass::begin(compiler, &roots, &request)?;
    pass.purpose = Purpose::SpirV;
    pass.run(&mut analysis, &Defines::new())?;
    Ok(analysis)
}

/// Checks `roots`, as one program if there are several, in each variant that `request` asks for.
pub(crate) fn check_each(
    compiler: &Compiler,
    roots: &[&RootFile],
    request: &Request,
) -> Result<Analysis, Error> {
    let (pass, mut analysis) = Pass::begin(compiler, roots, request)?;
    let mut combinations = Combinations::new(&pass.settings);
    pass.run(&mut analysis, &combinations.first())?;
    let goal = match request.variants {
        Variants::AllBranches => Some(Goal::EveryBranch),
        Variants::Listed if has_main_only_in_branches(roots, &analysis) => Some(Goal::EveryMain),
        Variants::Listed | Variants::First => None,
    };
    if request.variants != Variants::First && (goal.is_some() || !combinations.is_empty()) {
        let coverage = BranchCoverage::new(goal, &pass.settings);
        let mut run = Run::new(&pass, &mut analysis, coverage);
        run.adopt_first(&mut combinations);
        while let Some(defines) = combinations.next(roots[0].path())? {
            run.add(defines, &mut combinations, VariantOrigin::Listed)?;
        }
        while let Some(defines) = run.coverage.next_defines() {
            run.add(defines, &mut combinations, VariantOrigin::Solved)?;
        }
        run.finish(&combinations);
    }
    analysis.tidy();
    Ok(analysis)
}

/// Whether it is a file such as one with a vertex and a fragment half, of which nothing would be
/// checked without a define.
fn has_main_only_in_branches(roots: &[&RootFile], analysis: &Analysis) -> bool {
    let ([root], [shader]) = (roots, &analysis.shaders[..]) else { return false };
    let mut skipped = shader.module.preprocessing.inactive.iter();
    root.kind() == SourceKind::Glsl
        && shader.module.main.is_none()
        && skipped.any(|&span| defines_main(analysis.sources.text(span)))
}

/// Whether `text` has `void main`, in any branch.
pub(crate) fn defines_main(text: &str) -> bool {
    let words = raw::words(text).map(|word| word.text);
    text.contains("main") && words.clone().zip(words.skip(1)).any(|pair| pair == ("void", "main"))
}

/// Where a variant's defines come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum VariantOrigin {
    Listed,
    Solved,
}

struct Occurrences {
    /// The position of the first among the diagnostics of the analysis.
    diagnostic: usize,
    /// The positions of the variants that have it.
    variants: Vec<usize>,
}

/// The variants so far, and what they have shown.
struct Run<'a> {
    pass: &'a Pass<'a>,
    analysis: &'a mut Analysis,
    coverage: BranchCoverage,
    variants: Vec<Defines>,
    /// The listed variants come first.
    listed_count: usize,
    occurrences: FxHashMap<DiagnosticIdentity, Occurrences>,
    files_read: FxHashSet<std::path::PathBuf>,
}

impl<'a> Run<'a> {
    fn new(pass: &'a Pass<'a>, analysis: &'a mut Analysis, coverage: BranchCoverage) -> Run<'a> {
        let (occurrences, files_read) = Default::default();
        let variants = Vec::new();
        Run { pass, analysis, coverage, variants, listed_count: 0, occurrences, files_read }
    }

    /// Takes in the variant that the analysis holds already.
    fn adopt_first(&mut self, combinations: &mut Combinations) {
        self.take_in(combinations.first(), combinations, pass::Extent::default());
        self.listed_count = 1;
    }

    fn add(
        &mut self,
        defines: Defines,
        combinations: &mut Combinations,
        origin: VariantOrigin,
    ) -> Result<(), Error> {
        self.pass.request.stop_if_cancelled()?;
        let before = pass::Extent::of(self.analysis);
        self.pass.run(self.analysis, &defines)?;
        let added = &self.analysis.diagnostics[before.diagnostics..];
        // The shader says that it is not meant for these defines, and the user did not choose them.
        if origin == VariantOrigin::Solved && added.iter().any(pass::is_error_directive) {
            before.restore(self.analysis);
            return Ok(());
        }
        self.listed_count += usize::from(origin == VariantOrigin::Listed);
        self.take_in(defines, combinations, before);
        if !self.pass.request.keeps_every_variant {
            before.drop_results(self.analysis);
        }
        Ok(())
    }

    /// Learns from the variant that has been added to the analysis since `before`, and keeps those
    /// of its diagnostics that are new.
    fn take_in(&mut self, defines: Defines, combinations: &mut Combinations, before: pass::Extent) {
        let analysis = &mut *self.analysis;
        combinations.note_mentions(&analysis.sources, before.sources);
        self.coverage.note_variant(analysis, before, &defines);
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

    fn finish(mut self, combinations: &Combinations) {
        for defines in &mut self.variants {
            combinations.drop_unmentioned(defines);
        }
        let listed = &self.variants[..self.listed_count];
        for Occurrences { diagnostic, variants } in self.occurrences.into_values() {
            self.analysis.diagnostics[diagnostic].reached_with =
                reached_with(&self.variants, listed, &variants).map(Into::into);
        }
        if self.variants.len() > 1 {
            self.analysis.variants = self.variants.iter().map(describe).collect();
            self.analysis.untaken_branches = self.coverage.into_untaken();
        }
    }
}

/// The defines that lead to a diagnostic which the variants at `positions` have. `None` if every
/// one of the `listed` has it.
fn reached_with(all: &[Defines], listed: &[Defines], positions: &[usize]) -> Option<String> {
    let first = &all[positions[0]];
    let among_listed = &positions[..positions.partition_point(|&it| it < listed.len())];
    if among_listed.len() == listed.len() {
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
        let others = swizzle_core::count(among_listed.len() - 1, "other variant");
        format!("{}, and in {others}", describe(first))
    })
}

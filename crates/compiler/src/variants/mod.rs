//! Compiles some files under each set of defines that is asked for, and reports each fault once.
//!
//! `listed` gives the combinations of the values that the settings list. `coverage` knows which
//! `#if` branches have been compiled, and `solve` finds defines that lead into another. `run`
//! compiles the variants and merges what they show.

mod coverage;
mod listed;
mod names;
mod pass;
mod run;
mod solve;

use std::collections::BTreeMap;

pub(crate) use coverage::untaken_branches;
use coverage::{BranchCoverage, Goal};
use listed::Combinations;
pub(crate) use listed::first_unchosen_define;
pub(crate) use names::is_for_a_build_to_define;
use pass::Pass;
use run::Run;
use swizzle_core::raw;
use swizzle_glsl::Purpose;

use crate::compiler::RootFile;
use crate::{Analysis, Compiler, Emit, Error, Evidence, Request, SourceKind, Variants};

/// The defines that make one variant. `None` says that a name is left undefined.
pub(crate) type Defines = BTreeMap<String, Option<String>>;

/// "with A=2, B, without C"
fn describe(defines: &Defines) -> String {
    let (mut given, mut absent) = (Vec::new(), Vec::new());
    for (name, value) in defines {
        match value.as_deref() {
            None => absent.push(name.clone()),
            Some(value) if value.is_empty() || value.contains(swizzle_glsl::UNKNOWN) => {
                given.push(name.clone())
            }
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
pub(crate) fn compile_for_product(
    compiler: &Compiler,
    root: &RootFile,
    emit: Option<Emit>,
) -> Result<Analysis, Error> {
    let (roots, request) = ([root], Request::default());
    let (mut pass, mut analysis) = Pass::begin(compiler, &roots, &request, Purpose::SpirV)?;
    pass.only_preprocesses = emit == Some(Emit::Preprocessed);
    pass.run(&mut analysis, &Defines::new())?;
    Ok(analysis)
}

/// Checks `roots`, as one program if there are several, in each variant that `request` asks for.
pub(crate) fn check_each(
    compiler: &Compiler,
    roots: &[&RootFile],
    request: &Request,
) -> Result<Analysis, Error> {
    let (pass, mut analysis) = Pass::begin(compiler, roots, request, Purpose::Check)?;
    let combinations = Combinations::new(&pass.settings);
    pass.run(&mut analysis, &combinations.first())?;
    let goal = match request.variants {
        Variants::AllBranches => Some(Goal::EveryBranch),
        Variants::Listed if has_other_halves(roots, &analysis) => Some(Goal::EveryMain),
        Variants::Listed | Variants::First => None,
    };
    let has_more = goal.is_some() || !combinations.is_empty() || !pass.further_settings.is_empty();
    if request.variants != Variants::First && has_more {
        let coverage = BranchCoverage::new(goal, &pass.settings);
        Run::new(&pass, &mut analysis, coverage, combinations).complete(roots[0].path())?;
    }
    analysis.tidy();
    Ok(analysis)
}

/// Whether it is a file such as one with a vertex and a fragment half: a `main` has been skipped,
/// and it may be the only one or that of another stage.
fn has_other_halves(roots: &[&RootFile], analysis: &Analysis) -> bool {
    let ([root], [shader]) = (roots, &analysis.shaders[..]) else { return false };
    let has_fixed_stage = matches!(shader.evidence.stage, Evidence::Setting | Evidence::FileName);
    let mut skipped = shader.module.preprocessing.inactive.iter();
    root.kind() == SourceKind::Glsl
        && (shader.module.main.is_none() || !has_fixed_stage)
        && skipped.any(|&span| defines_main(analysis.sources.text(span)))
}

/// Whether `text` has `void main`, in any branch.
pub(crate) fn defines_main(text: &str) -> bool {
    let words = raw::words(text).map(|word| word.text);
    text.contains("main") && words.clone().zip(words.skip(1)).any(|pair| pair == ("void", "main"))
}

//! Swizzle's GLSL front end: [`compile`] turns text into a typed [`Module`].
//!
//! The preprocessor, the parser and the checker run in step, one top-level item at a time,
//! so only the typed module grows with the input.

mod ast;
pub mod builtins;
mod check;
pub mod codes;
mod evaluate;
mod keyword;
mod language;
pub mod layout;
pub mod link;
mod literal;
pub mod locations;
mod module;
mod options;
mod parse;
mod preprocess;
mod report;
mod resource_limits;
mod survey;
mod token;
mod type_names;
mod unwritten;

pub use check::layout_names;
pub use evaluate::evaluate_lane;
pub use keyword::{is_free_name, keywords};
pub use language::{
    Extension, Extensions, Gate, Language, Profile, Refusal, SpirvVersion, Stage, Stages, Target,
    Version, newer,
};
pub use module::*;
pub use options::{Options, Purpose, RelaxedVulkanRules, Tool};
pub use preprocess::{Preprocessed, preprocess, stated_version};
pub use resource_limits::ResourceLimits;
pub use survey::{Survey, condition_holds, survey};
use swizzle_core::{Diagnostic, FileId, Includer, SourceMap, count};
pub use type_names::spell as builtin_type_name;

/// Stands in a source for text that a host program fills in at run time. It may be a value, a
/// part of a name, statements or declarations, and nothing that it could mend is reported.
pub const UNKNOWN: char = '\u{fffc}';

/// Preprocesses, parses and checks `roots`, read one after the other as one shader: any preludes,
/// then the shader itself. Included files are added to `sources`.
///
/// There is always a module. It is fit for a back end only if no diagnostic is an error.
pub fn compile(
    sources: &mut SourceMap,
    roots: &[FileId],
    options: &Options,
    includer: &dyn Includer,
) -> (Module, Vec<Diagnostic>) {
    let bytes = roots.iter().map(|&root| sources[root].text.len()).sum();
    let start = roots.last().map_or(swizzle_core::Span::NONE, |&root| {
        swizzle_core::Span::at(sources[root].span().start)
    });
    let preprocessor = preprocess::Preprocessor::new(sources, roots, options, includer);
    let (module, mut diagnostics) = check::check(parse::Parser::new(preprocessor), options, bytes);
    // What is wrong may be the very statement that writes.
    if !diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics.extend(unwritten::warnings(&module, sources));
    }
    for diagnostic in &mut diagnostics {
        diagnostic.span = diagnostic.span.or(start);
        report::mention_macros(diagnostic, &module);
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    (module, diagnostics)
}

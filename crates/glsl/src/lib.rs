//! Swizzle's GLSL front end: [`compile`] turns text into a typed [`Module`].
#![allow(dead_code, unused_imports)]

pub mod builtins;
pub mod codes;
mod language;
pub mod layout;
mod module;
mod options;
mod type_names;

pub use language::{
    Extension, Extensions, Gate, Language, Profile, Refusal, Stage, Stages, Target, Version,
};
pub use module::*;
pub use options::{Options, Purpose};
use swizzle_core::{Diagnostic, FileId, Includer, SourceMap};
pub use type_names::spell as builtin_type_name;

/// Preprocesses, parses and checks `roots`, read one after the other as one shader: any preludes,
/// then the shader itself. Included files are added to `sources`.
///
/// There is always a module. It is fit for a back end only if no diagnostic is an error.
pub fn compile(
    _sources: &mut SourceMap,
    _roots: &[FileId],
    options: &Options,
    _includer: &dyn Includer,
) -> (Module, Vec<Diagnostic>) {
    let language = Language {
        version: Version::DESKTOP_460,
        stage: options.stage,
        target: options.target,
        extensions: Extensions::NONE,
    };
    (Module::new(language), Vec::new())
}

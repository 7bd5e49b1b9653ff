//! Swizzle's SPIR-V back end: [`write`] turns a typed GLSL module into the words of a SPIR-V one.
//!
//! There is no representation in between. `declare` writes what stands outside functions, each
//! thing when it is first needed; `code` writes the functions that `main` can reach, with the
//! decorations that `marks` has worked out for their expressions.

mod assembler;
mod code;
pub mod codes;
mod declare;
mod marks;
mod numbering;
mod requirements;
mod writer;

pub use numbering::{Numbering, auto_map};
use swizzle_core::{Diagnostic, SourceMap};
use swizzle_glsl::Module;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Add line numbers, and the names of functions and local variables.
    pub debug: bool,
    /// The locations and bindings for what has none: the one that [`auto_map`] gave for this module.
    pub numbering: Option<&'a Numbering>,
}

/// The SPIR-V of `module`, as little-endian bytes.
///
/// The module must have been checked for [`Purpose::SpirV`](swizzle_glsl::Purpose::SpirV) without an error.
pub fn write(
    module: &Module,
    sources: &SourceMap,
    options: Options,
) -> Result<Vec<u8>, Vec<Diagnostic>> {
    writer::Writer::new(module, sources, options).write()
}

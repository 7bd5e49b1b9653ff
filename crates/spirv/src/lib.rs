//! Swizzle's SPIR-V back end: [`write`] turns a typed GLSL module into the words of a SPIR-V one.
//!
//! There is no representation in between. `declare` writes what stands outside functions, each
//! thing when it is first needed; `code` writes the functions that `main` can reach, with the
//! decorations that `marks` has worked out for their expressions. `debug` adds what a debugger needs.

mod assembler;
mod code;
pub mod codes;
mod debug;
mod declare;
mod disassemble;
mod extensions;
mod interface;
mod marks;
mod numbering;
mod requirements;
mod writer;

pub use disassemble::disassemble;
pub use interface::{InterfaceVariable, interface};
pub use numbering::{BindingShift, Numbering, ResourceKind, ToolNumbering, auto_map};
use swizzle_core::{Diagnostic, SourceMap};
use swizzle_glsl::Module;

/// What a module tells a debugger. Each level but the first has a named variable for each local.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum DebugInformation {
    #[default]
    None,
    /// The source text in `OpSource`, and line numbers in `OpLine`.
    Source,
    /// `NonSemantic.Shader.DebugInfo.100`, which describes lines, scopes, types and variables.
    NonSemantic,
    /// The same, with the source text in it.
    NonSemanticWithSource,
}

/// An option of the build, for a debugger that compiles the source again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildOption {
    /// glslang's name for it, without the dashes, since that is what debuggers run. A name of one
    /// letter has its value joined to it.
    pub name: &'static str,
    pub values: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    pub debug: DebugInformation,
    /// What the debug information records of how the shader was built.
    pub build_options: &'a [BuildOption],
    /// The name by which the application asks for the entry point, if not `main`.
    pub entry_name: Option<&'a str>,
    /// Negate the `y` of the position that the stage puts out.
    pub invert_y: bool,
    /// Make `min`, `max` and `clamp` give the other operand where one is not a number.
    pub nan_clamp: bool,
    /// From SPIR-V 1.6, make `discard` go on as a helper invocation, as glslang does.
    pub discard_demotes: bool,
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

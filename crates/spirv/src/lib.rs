//! Swizzle's SPIR-V back end: [`write`] turns a typed GLSL module into the words of a SPIR-V one.
//!
//! It lowers the module into the SSA form of `swizzle_ssa`, which optimizes it if that is asked for.
//! `declare` writes what stands outside functions, each thing when it is first needed; `code` writes
//! the functions that `main` can reach, with the decorations that `marks` has worked out for their
//! expressions. `debug` adds what a debugger needs.

mod code;
pub mod codes;
mod debug;
mod declare;
mod extensions;
mod interface;
mod marks;
mod numbering;
mod remains;
mod requirements;
mod writer;

pub use interface::{InterfaceVariable, interface};
pub use numbering::{BindingShift, Numbering, ResourceKind, ToolNumbering, auto_map};
pub use remains::{LanesRead, Remains, remains};
use swizzle_core::{Diagnostic, SourceMap};
use swizzle_glsl::Module;
pub use swizzle_ssa::{Counts, Goal, disassemble};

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
    /// What to optimize for, if at all.
    pub optimize: Option<Goal>,
    /// Run the optimizer's verifier after every pass, as a build with debug assertions always does.
    pub verifies: bool,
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
    let lowered = writer::Writer::new(module, sources, options).lower()?;
    let assembled = match options.optimize {
        Some(goal) => run_optimizer(lowered, goal, options).assemble(),
        None => lowered,
    };
    assembled.finish().ok_or_else(|| vec![writer::too_large(module)])
}

/// The module as it is just before [`write`] lays it out, for the speed unless `options` say otherwise.
pub fn optimized(
    module: &Module,
    sources: &SourceMap,
    options: Options,
) -> Result<swizzle_ssa::Optimized, Vec<Diagnostic>> {
    let goal = options.optimize.unwrap_or(Goal::Speed);
    let writer = writer::Writer::new(module, sources, Options { optimize: Some(goal), ..options });
    Ok(run_optimizer(writer.lower()?, goal, options))
}

fn run_optimizer(
    lowered: swizzle_ssa::Assembler,
    goal: Goal,
    options: Options,
) -> swizzle_ssa::Optimized {
    let verifies = options.verifies || cfg!(debug_assertions);
    let evaluate_lane = swizzle_glsl::evaluate_lane;
    swizzle_ssa::optimize(lowered, swizzle_ssa::Options { goal, evaluate_lane, verifies })
}

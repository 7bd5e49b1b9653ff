//! The commands. Each has a module with its arguments and a `run`.

mod build;
mod check;
mod cost;
mod explain;
mod layout;
mod lsp;
mod pack;
mod reflect;
mod shell;

use swizzle_compiler::Error;

use crate::Status;

/// Their arguments are not for clap to read.
const STAND_INS: &str = "`swizzle glslc …` and `swizzle glslang …` take the arguments of those compilers. \
                         So does a link to this program that has one of their names.";

/// A shader compiler for GLSL and DreamShader
#[derive(clap::Parser)]
#[command(name = "swizzle", version, args_override_self = true, defer = true, after_help = STAND_INS)]
pub enum Command {
    /// Report the errors in shaders and materials
    Check(check::Arguments),
    /// Compile GLSL to SPIR-V, and DreamShader to material graphs
    Build(build::Arguments),
    /// Show what swizzles, padding and varyings cost
    Cost(cost::Arguments),
    /// Show where the members of blocks lie, or print host types that match
    Layout(layout::Arguments),
    /// Join small varyings and close the holes in blocks
    Pack(pack::Arguments),
    /// Show the resources, inputs, outputs and constants of what `build` writes
    Reflect(reflect::Arguments),
    /// Describe a diagnostic, or list them all
    Explain(explain::Arguments),
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp(lsp::Arguments),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

impl Command {
    pub fn run(self) -> Result<Status, Error> {
        match self {
            Command::Check(arguments) => check::run(&arguments),
            Command::Build(arguments) => build::run(&arguments),
            Command::Cost(arguments) => cost::run(&arguments),
            Command::Layout(arguments) => layout::run(&arguments),
            Command::Pack(arguments) => pack::run(&arguments),
            Command::Reflect(arguments) => reflect::run(&arguments),
            Command::Explain(arguments) => explain::run(&arguments),
            Command::Lsp(arguments) => lsp::run(&arguments),
            Command::Completions { shell } => shell::completions(shell),
            Command::Man => shell::manual(),
        }
    }
}

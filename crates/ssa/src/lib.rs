//! The SSA form between Swizzle's checker and SPIR-V. Nothing here knows GLSL.
//!
//! A back end lowers a shader into an [`Assembler`], as flat runs of instructions that have
//! SPIR-V's opcodes. Without optimization those runs are the output. [`optimize`] indexes them as a
//! module of functions and blocks, runs the passes on it, and lays it out again.

mod assembler;
mod demand;
mod disassemble;
mod dump;
mod flow;
mod function;
mod globals;
mod grammar;
mod id_map;
mod module;
mod nature;
mod passes;
mod read;
mod statistics;
mod verify;
mod write;

pub use assembler::{Assembler, Id, Opcode, Section, Target, string};
pub use disassemble::disassemble;
pub use nature::is_derivative;
pub use statistics::{Counts, InputLanes, Statistics};
use swizzle_core::Number;

/// What to prefer where the two conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Speed,
    Size,
}

/// One lane of an instruction of `GLSL.std.450`, from that lane of each operand.
pub type EvaluateLane = fn(spirv::GlslStd450Op, &[Number]) -> Option<Number>;

#[derive(Clone, Copy)]
pub struct Options {
    pub goal: Goal,
    /// The front end's own, so that a function has one value wherever it is folded.
    pub evaluate_lane: EvaluateLane,
    /// Whether to run the verifier after every pass, and panic if it finds a fault.
    pub verifies: bool,
}

/// An optimized shader.
pub struct Optimized {
    module: module::Module,
    /// Those that are still used, with the entry point first.
    functions: Vec<function::Function>,
}

/// `lowered` must be a whole module within SPIR-V's limits, from [`Assembler::for_optimizer`].
pub fn optimize(lowered: Assembler, options: Options) -> Optimized {
    let (mut module, functions) = read::read(lowered);
    let functions = passes::run(&mut module, functions, options);
    Optimized { module, functions }
}

impl Optimized {
    pub fn assemble(&self) -> Assembler {
        write::write(&self.module, &self.functions)
    }

    /// The functions as short text for tests, with types and constants spelled in place.
    pub fn dump(&self) -> String {
        self.functions.iter().map(|function| dump::dump(&self.module, function)).collect()
    }

    pub fn statistics(&self) -> Statistics {
        statistics::count(&self.module, &self.functions)
    }
}

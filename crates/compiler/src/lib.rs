//! Swizzle as a library: files and settings in, products and diagnostics out.
//!
//! This `build.rs` compiles a shader to SPIR-V, and runs again when the shader or one of its
//! includes changes:
//!
//! ```no_run
//! use swizzle_compiler::{Compiler, Error, Settings};
//!
//! fn main() -> Result<(), Error> {
//!     Compiler::new(Settings::default()).build_for_cargo("shaders/blur.frag")?;
//!     Ok(())
//! }
//! ```
//!
//! The crate then has the bytes as `include_bytes!(concat!(env!("OUT_DIR"), "/blur.frag.spv"))`.
//!
//! Files need not be on disk. A [`Project`] checks all of a folder, as `swizzle check` does:
//!
//! ```
//! use std::sync::Arc;
//! use swizzle_compiler::{CheckOptions, Compiler, MemoryFileSystem, Settings, Severity};
//!
//! let files = MemoryFileSystem::new([
//!     ("shaders/a.vert", "#version 450\n#include \"lib.glsl\"\nvoid main() { place(); }"),
//!     ("shaders/lib.glsl", "void place() {\n    gl_Position.xg = vec2(0);\n}"),
//! ]);
//! let compiler = Compiler::with_file_system(Settings::default(), Arc::new(files));
//! let report = compiler.project(&["shaders".into()]).check(&CheckOptions::default());
//! let finding = &report.problems[0].finding;
//! assert_eq!((finding.place.line, finding.severity), (2, Severity::Error));
//! ```
//!
//! The features `web` and `dreamshader` are on by default. Without them the library reads only GLSL.

mod analysis;
mod build;
mod build_commands;
mod build_options;
mod cache;
pub mod codes;
pub mod command_line;
mod compiler;
mod config;
mod configuration;
mod costs;
mod depfile;
pub mod direct;
#[cfg(feature = "dreamshader")]
mod dream_file;
mod error;
mod file_system;
mod files;
mod finding;
mod glsl_file;
mod job;
mod kind;
mod link;
mod lints;
#[cfg(feature = "dreamshader")]
mod material_costs;
mod material_uniforms;
mod numbering;
mod project;
pub mod reflection;
mod render;
mod request;
pub mod rewrite;
mod settings;
pub mod spirv_text;
mod variants;
#[cfg(feature = "web")]
mod web;
mod workers;

pub use analysis::{Analysis, Coverage, Shader};
pub use build::{Build, Emit, Product};
pub use compiler::Compiler;
pub use configuration::{Evidence, ShaderEvidence};
pub use costs::{InputCosts, ShaderCost, Uncounted, UnreadLanes, UnreadVarying};
pub use depfile::dependency_rule;
#[cfg(feature = "dreamshader")]
pub use dream_file::MaterialSource;
pub use error::Error;
pub use file_system::{Disk, EntryKind, FileSystem, MemoryFileSystem, Replacement, read_text};
pub use finding::{Finding, Place, Related, Suggestion, TextEdit};
pub use kind::SourceKind;
pub use lints::{Level, Lint};
#[cfg(feature = "dreamshader")]
pub use material_costs::{AssetCost, GraphSize, MaterialCost, SwizzleCost};
pub use project::{Built, CheckOptions, Input, Problem, Project, Report, ShaderCounts};
pub use render::Colors;
pub use request::{Detail, Request, Variants};
pub use settings::{
    CompileCommands, Optimization, Preset, Settings, ToolOptions, VariedDefine,
    parse_debug_information, parse_spirv_version, parse_stage, parse_target,
};
// The types of other crates that the items above are made of.
pub use swizzle_core::{Code, Diagnostic, FilePath, Policy, Severity, Site, SourceMap, Span};
pub use swizzle_cost::Slots;
pub use swizzle_cost::block::Block;
pub use swizzle_cost::pack::{Options as PackOptions, Plan as PackPlan};
pub use swizzle_glsl::{
    Module, RelaxedVulkanRules, ResourceLimits, SpirvVersion, Stage, Target, Tool, Version,
};
pub use swizzle_spirv::{BindingShift, Counts, DebugInformation, ResourceKind, ToolNumbering};
pub use workers::Workers;

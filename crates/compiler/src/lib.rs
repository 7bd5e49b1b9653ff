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
//! Text need not be on disk:
//!
//! ```
//! use swizzle_compiler::{Compiler, Settings};
//!
//! let mut compiler = Compiler::new(Settings::default());
//! compiler.set_text("a.vert", "#version 450\nvoid main() { gl_Position.xg = vec2(0); }");
//! let analysis = compiler.analyze(&["a.vert"])?;
//! let finding = analysis.findings().next().unwrap();
//! assert_eq!((finding.place.line, finding.severity), (2, "error"));
//! # Ok::<(), swizzle_compiler::Error>(())
//! ```

mod analysis;
mod build;
pub mod codes;
mod compiler;
mod config;
mod dream_file;
mod error;
mod files;
mod finding;
mod fix;
mod glsl_file;
mod infer;
pub mod inputs;
mod lints;
pub mod output;
mod pack;
mod render;
pub mod rewrite;
mod settings;
mod spending;
mod web_file;

pub use analysis::{Analysis, Coverage, Shader};
pub use build::{Build, Emit, Product};
pub use compiler::Compiler;
pub use dream_file::MaterialSource;
pub use error::Error;
pub use finding::{Finding, Place, Related, Replacement, Suggestion};
pub use glsl::{Stage, Target, Version};
pub use lints::Level;
pub use pack::Packing;
pub use render::{Colors, render};
pub use settings::{Preset, Settings, parse_stage, parse_target};
pub use spending::{AssetCost, GraphSize, MaterialCost, ShaderCost, SwizzleCost};
pub use swizzle_web::MaterialKind;
pub use {
    swizzle_core as core, swizzle_cost as cost, swizzle_dream as dream, swizzle_glsl as glsl,
    swizzle_graph as graph,
};

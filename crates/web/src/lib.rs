//! Shaders where the web keeps them: in scripts and pages, and behind an engine's additions.
//!
//! `script` finds the shaders, as texts that remember where each byte came from. `prepare` and
//! `three` do to them what the bundler and the engine do. `rules` choose from evidence what only the
//! running program knows, and `settle` compiles them so.

mod bundler;
mod check;
pub mod codes;
mod compile;
mod engine;
mod evidence;
mod host;
mod material;
mod outline;
mod page;
mod prepare;
mod rules;
mod script;
mod settle;
mod text;
mod three;
mod uniforms;
mod vendored;
mod words;

pub use check::{Checked, CheckedShader, Checker, is_for_an_engine};
pub use evidence::ProjectFiles;
pub use host::Host;
pub use material::{Obstacle, Unchecked};
pub use script::{ScriptString, StringKind, strings};
pub use three::MaterialKind;
pub use vendored::is_generated;

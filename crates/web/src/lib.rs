//! Shaders where the web keeps them: in the strings of a script, and behind an engine's additions.
//!
//! `script` finds the shaders in JavaScript and TypeScript, as texts that remember where each byte
//! came from. `three` does to them what Three.js does. `rules` choose from evidence what
//! only the running program knows, and `check` compiles them so.

mod check;
pub mod codes;
mod compile;
mod material;
mod outline;
mod rules;
mod script;
mod text;
mod three;
mod words;

pub use check::{Checked, CheckedShader, Checker};
pub use script::{ScriptString, StringKind, strings};
pub use three::{Installation, MaterialKind, may_add_to_shaders, states_version};

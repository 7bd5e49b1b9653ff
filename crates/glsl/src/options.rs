//! What the caller decides about a compilation.

use crate::{Stage, Target, Version};

#[derive(Clone, Debug)]
pub struct Options {
    /// `None` for a library whose stage is unknown.
    pub stage: Option<Stage>,
    pub target: Target,
    /// Whether the caller will try Vulkan instead if the shader needs it. Checking stops as soon as it does.
    pub is_target_a_guess: bool,
    /// Overrides `#version`.
    pub version: Option<Version>,
    /// For a source without `#version`. If `None`: 100 if it sets a precision, else 110.
    pub default_version: Option<Version>,
    /// Macros as `-D` gives them: the name, with any parameters, and the body.
    pub defines: Vec<(String, String)>,
    /// Whether the caller has put [`UNKNOWN`](crate::UNKNOWN) into the text. If not, it is a stray character.
    pub has_unknown_text: bool,
    pub purpose: Purpose,
    /// Whether to fill [`Module::index`](crate::Module::index), which editors and rewriting need.
    pub index: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Accept what a driver's compiler accepts: `main` and other bodies may be in another file.
    Check,
    /// Also refuse what can't become one SPIR-V module. Missing locations and bindings
    /// are left to the back end, which can assign them.
    SpirV,
}

impl Options {
    pub fn new(stage: Option<Stage>, target: Target) -> Options {
        Options {
            stage,
            target,
            is_target_a_guess: false,
            version: None,
            default_version: None,
            defines: Vec::new(),
            has_unknown_text: false,
            purpose: Purpose::Check,
            index: false,
        }
    }
}

//! What Three.js does to a shader before WebGL sees it.

mod built_in;
mod chunks;
mod expand;
mod features;
mod prefix;
mod release;

pub use built_in::{BUILT_INS, BuiltIn, missed_search, text_at};
pub use chunks::{Chunk, chunk_texts};
pub use expand::{Expander, zero_count_at};
pub use features::{
    BACK_SIDE, CLIP_DISTANCE, DOUBLE_SIDE, EXTENSION_OPTIONS, FEATURES, Feature, OPTIONS,
    TONE_MAPPING, VERTEX_ALPHA, VERTEX_COLORS,
};
pub use prefix::{Setup, prefix, tone_mapping};
pub use release::may_define;
use swizzle_core::raw;

use crate::words::has_phrase;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MaterialKind {
    /// `ShaderMaterial`, which declares the matrices, the attributes and more.
    #[default]
    Shader,
    /// `RawShaderMaterial`, which adds only defines.
    Raw,
}

impl MaterialKind {
    /// The name of its class in Three.js.
    pub fn class(self) -> &'static str {
        match self {
            MaterialKind::Shader => "ShaderMaterial",
            MaterialKind::Raw => "RawShaderMaterial",
        }
    }
}

/// Whether the shader includes a chunk, or takes Three.js's matrices for granted.
pub(crate) fn is_assumed_by(text: &str) -> bool {
    let includes = raw::directives(text).filter(|it| it.name == "include");
    let mut names = includes.filter_map(|it| it.rest.strip_prefix('<')?.split_once('>'));
    let declarations: [&[&str]; 4] = [
        &["mat4", "projectionMatrix"],
        &["mat4", "modelViewMatrix"],
        &["attribute", "vec3", "position"],
        &["in", "vec3", "position", ";"],
    ];
    let declares_its_own = || declarations.iter().any(|phrase| has_phrase(text, phrase));
    // Babylon.js has includes too, whose names have capitals.
    names.any(|(name, _)| !name.contains(|it: char| it == '.' || it == '/' || it.is_uppercase()))
        || has_phrase(text, &["projectionMatrix", "*", "modelViewMatrix"]) && !declares_its_own()
}

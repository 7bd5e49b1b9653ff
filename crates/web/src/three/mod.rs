//! What Three.js does to a shader before WebGL sees it.

mod expand;
mod features;
mod prefix;

use std::sync::Arc;

pub use expand::{Expander, zero_count_at};
pub use features::{CLIP_DISTANCE, FEATURES, Feature, TONE_MAPPING, VERTEX_ALPHA, VERTEX_COLORS};
pub use prefix::{Setup, prefix, tone_mapping};
use swizzle_core::word::is_word_byte;
use swizzle_core::{SourceFile, raw};

use crate::text::word_places;
use crate::words::{has_phrase, version_line};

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

/// Whether the shader has a `#version` line, and so can't be a material's.
pub fn states_version(text: &str) -> bool {
    version_line(text).is_some()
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
    names.any(|(name, _)| !name.contains(['.', '/']))
        || has_phrase(text, &["projectionMatrix", "*", "modelViewMatrix"]) && !declares_its_own()
}

/// Whether the script may be giving chunks or names to the shaders of other files.
pub fn may_add_to_shaders(script: &str) -> bool {
    ["ShaderChunk", "addVariable", ".defines"].iter().any(|mark| script.contains(mark))
}

/// Whether the script names `ShaderChunk`, and `chunk` other than in an include. A name with a
/// folder is a library's own, and is put together at run time.
pub(crate) fn may_add_chunk(script: &str, chunk: &str) -> bool {
    script.contains("ShaderChunk")
        && (chunk.contains('/')
            || word_places(script, chunk).any(|at| !script[..at.start].ends_with('<')))
}

/// Whether the script sets a define of this name, or has `GPUComputationRenderer` declare it:
/// that gives its shaders `resolution`, and a sampler for each variable.
pub(crate) fn may_add_name(script: &str, name: &str) -> bool {
    let follows = |mark: &str| {
        word_places(script, name).any(|at| {
            script[..at.start]
                .trim_end_matches([' ', '\t', '\r', '\n', '(', '[', '.', '\'', '"', '`'])
                .ends_with(mark)
        })
    };
    follows("defines")
        || follows(".addVariable")
        || name == "resolution" && script.contains(".addVariable")
}

/// The user's copy of Three.js, and the project around it.
pub trait Installation {
    /// The number after `0.` in its version. `None` if it is not installed.
    fn revision(&self) -> Option<u32>;
    /// A file under `src/renderers/shaders`.
    fn shader_file(&self, path: &str) -> Option<SourceFile>;
    fn chunk_names(&self) -> Vec<String>;
    /// The project's scripts that [`may_add_to_shaders`].
    fn scripts(&self) -> &[Arc<str>];
}

/// The file that has the chunk, and where in it the chunk's template literal is.
fn find_chunk(
    three: &dyn Installation,
    name: &str,
) -> Option<(SourceFile, std::ops::Range<usize>)> {
    if !name.bytes().all(is_word_byte) {
        return None;
    }
    let whole_shader = || {
        let (material, stage) = name.rsplit_once('_')?;
        let export = [("vert", "const vertex"), ("frag", "const fragment")]
            .into_iter()
            .find(|it| it.0 == stage)?
            .1;
        Some((three.shader_file(&format!("ShaderLib/{material}.glsl.js"))?, export))
    };
    let (file, export) = three
        .shader_file(&format!("ShaderChunk/{name}.glsl.js"))
        .map(|file| (file, "export"))
        .or_else(whole_shader)?;
    let after = |from: usize, mark: &str| Some(from + file.text[from..].find(mark)? + mark.len());
    let start = after(after(0, export)?, "`")?;
    let range = start..after(start, "`")? - 1;
    Some((file, range))
}

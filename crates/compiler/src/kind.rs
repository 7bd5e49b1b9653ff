//! Which language a file is in.

use std::path::Path;

use crate::configuration::file_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    Glsl,
    /// JavaScript, TypeScript, or a page or a component with scripts, which may hold shaders.
    Script,
    DreamShader,
}

impl SourceKind {
    /// What the file's extension says it is.
    pub fn of(path: &Path) -> Option<SourceKind> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "cts" | "tsx" => Some(SourceKind::Script),
            "html" | "htm" | "vue" | "svelte" | "astro" => Some(SourceKind::Script),
            "dsm" | "dsf" | "dsh" | "dss" | "dsi" | "dsp" => Some(SourceKind::DreamShader),
            "glsl" => Some(SourceKind::Glsl),
            extension => file_name::stage_of_extension(extension).map(|_| SourceKind::Glsl),
        }
    }

    /// A file that is named outright is GLSL unless its extension says otherwise.
    pub fn of_named(path: &Path) -> SourceKind {
        SourceKind::of(path).unwrap_or(SourceKind::Glsl)
    }
}

//! Shaders that run together, and what is known about the material that they belong to.

use swizzle_core::{FileId, Span};
use swizzle_glsl::Stage;

use crate::MaterialKind;
use crate::text::Text;

#[derive(Clone, Debug, Default)]
pub struct Material {
    pub shaders: Vec<Shader>,
    /// The stages that are GLSL files, until they are read and join `shaders`.
    pub imports: Vec<Import>,
    /// `None` if no constructor was seen.
    pub kind: Option<MaterialKind>,
    /// Where the script makes it.
    pub construction: Option<Span>,
    /// Whether its `glslVersion` is `GLSL3`; `None` if that can't be told.
    pub is_glsl3: Option<bool>,
    pub defines: Vec<Define>,
    /// Whether `defines` are all that it can have.
    pub has_all_defines: bool,
    /// Whether its script changes the shaders of some material after making it.
    pub is_patched: bool,
    /// Its `vertexColors`; `None` if that can't be told.
    pub has_vertex_colors: Option<bool>,
    /// Whether it is certain to have no `extensions`.
    pub has_no_extensions: bool,
}

#[derive(Clone, Debug)]
pub struct Shader {
    pub stage: Stage,
    pub text: Text,
    /// The file that it was imported from.
    pub imported: Option<FileId>,
}

impl Shader {
    pub fn inline(stage: Stage, text: Text) -> Shader {
        Shader { stage, text, imported: None }
    }
}

#[derive(Clone, Debug)]
pub struct Import {
    pub stage: Stage,
    pub path: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Define {
    pub name: String,
    pub value: Text,
    pub span: Span,
}

//! Shaders that run together, and what is known about the material that they belong to.

use swizzle_core::Span;
use swizzle_glsl::{Precision, Stage};

use crate::MaterialKind;
use crate::engine::Engine;
use crate::text::Text;
use crate::three::{BuiltIn, Feature};

#[derive(Clone, Debug, Default)]
pub struct Material {
    pub shaders: Vec<Shader>,
    pub engine: Option<EngineChoice>,
    /// `None` if no constructor was seen.
    pub kind: Option<MaterialKind>,
    /// Where the script makes it.
    pub construction: Option<Span>,
    /// Whether the shaders are seen to reach the engine as they are. If not, code that is not
    /// understood may add to them.
    pub is_final: bool,
    /// Whether its `glslVersion` is `GLSL3`; `None` if that can't be told.
    pub is_glsl3: Option<bool>,
    pub defines: Vec<Define>,
    /// Whether `defines` are all that it can have.
    pub has_all_defines: bool,
    /// Its `vertexColors`; `None` if that can't be told.
    pub has_vertex_colors: Option<bool>,
    /// Whether it is certain to have no `extensions`.
    pub has_no_extensions: bool,
    /// What its options switch on, each with the option's name.
    pub features: Vec<(&'static Feature, &'static str)>,
    pub precision: Option<Precision>,
    pub uniforms: Option<Uniforms>,
    /// Set if it is one of Three.js's own materials, as an `onBeforeCompile` leaves it.
    pub patch: Option<Patch>,
}

#[derive(Clone, Debug)]
pub struct EngineChoice {
    pub engine: &'static Engine,
    /// The clause that follows "because".
    pub reason: String,
}

#[derive(Clone, Debug)]
pub struct Shader {
    pub stage: Stage,
    pub text: Text,
}

#[derive(Clone, Debug)]
pub struct Define {
    pub name: String,
    pub value: Text,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub built_in: &'static BuiltIn,
    /// Whether the script shows the material's class. If not, the searches have chosen it.
    pub is_class_known: bool,
    /// Whether some of its steps are taken only under a condition.
    pub has_conditions: bool,
}

/// The `uniforms` of a material.
#[derive(Clone, Debug, Default)]
pub struct Uniforms {
    pub entries: Vec<UniformEntry>,
    /// Whether these are all, as far as the place that makes the material tells.
    pub is_complete: bool,
}

#[derive(Clone, Debug)]
pub struct UniformEntry {
    pub name: String,
    pub key: Span,
    /// Whether it is written for this material, and not in an object that others may share.
    pub is_own: bool,
    /// `None` if it can't be told, or the script may give it another.
    pub value: Option<(ValueKind, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Number,
    Vector(u8),
    Color,
    Matrix(u8),
    /// A value that stands where `{ value: … }` should.
    Unboxed,
}

impl Material {
    pub fn engine(&self) -> Option<&'static Engine> {
        self.engine.as_ref().map(|choice| choice.engine)
    }
}

/// GLSL that no material of its script is seen to take.
#[derive(Clone, Debug)]
pub struct Loose {
    /// What the script or the page calls it, which may tell its stage.
    pub name: String,
    pub text: Text,
    pub extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// A file, or a string that is a whole shader.
    Whole,
    /// A string that may start or end anywhere.
    Piece,
}

/// Something that looks like a shader, and was not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unchecked {
    pub span: Span,
    pub reason: Obstacle,
}

/// It prints as the clause that follows "because".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    UnknownText,
    Incomplete,
    NotPlainlyGlsl,
    Generated,
    ThreeNotInstalled,
}

impl std::fmt::Display for Obstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Obstacle::UnknownText => "the shader's text is not known here",
            Obstacle::Incomplete => "the rest of the shader is put together at run time",
            Obstacle::NotPlainlyGlsl => {
                "the string is not plainly GLSL; mark it `/* glsl */` if it is"
            }
            Obstacle::Generated => "the script is minified or bundled",
            Obstacle::ThreeNotInstalled => "Three.js, whose shader it patches, is not installed",
        })
    }
}

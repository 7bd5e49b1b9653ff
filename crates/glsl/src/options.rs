//! What the caller decides about a compilation.

use crate::{Language, ResourceLimits, SpirvVersion, Stage, Target, Version};

#[derive(Clone, Debug)]
pub struct Options {
    /// `None` for a library whose stage is unknown.
    pub stage: Option<Stage>,
    pub target: Target,
    /// Whether nothing says that the shader is not a browser's. GLSL ES 1.00 then gets the
    /// liberties of WebGL, and none of its restrictions.
    pub may_be_for_webgl: bool,
    /// Overrides `#version`.
    pub version: Option<Version>,
    /// For a source without `#version`. If `None`: 100 if it sets a precision, else 110.
    pub default_version: Option<Version>,
    /// Macros as `-D` gives them: the name, with any parameters, and the body.
    pub defines: Vec<(String, String)>,
    /// The compiler whose predefined macros and extensions the shader is written for.
    pub tool: Option<Tool>,
    /// The function to take for `main`. A `main` that the source has is then an ordinary function.
    pub source_entry: Option<String>,
    /// Whether the caller has put [`UNKNOWN`](crate::UNKNOWN) into the text. If not, it is a stray character.
    pub has_unknown_text: bool,
    /// Whether a name is reported as undeclared even where unknown text may have declared it, for a
    /// caller that knows more.
    pub reports_names_after_unknown_text: bool,
    pub purpose: Purpose,
    /// If `None`: the latest that the target is sure to take.
    pub spirv_version: Option<SpirvVersion>,
    pub limits: ResourceLimits,
    /// Lets a shader for Vulkan be written as for OpenGL.
    pub relaxed_vulkan_rules: Option<RelaxedVulkanRules>,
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

/// The rules of `GL_EXT_vulkan_glsl_relaxed`: uniforms outside blocks are gathered into one block,
/// and the atomic counters of each binding into a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelaxedVulkanRules {
    pub uniform_block_name: String,
    pub uniform_block_set: Option<u32>,
    pub uniform_block_binding: Option<u32>,
    /// The counters' binding is added to it, as in `gl_AtomicCounterBlock_0`.
    pub counter_block_name: String,
    pub counter_block_set: Option<u32>,
}

impl Default for RelaxedVulkanRules {
    fn default() -> Self {
        RelaxedVulkanRules {
            uniform_block_name: "gl_DefaultUniformBlock".into(),
            uniform_block_set: None,
            uniform_block_binding: None,
            counter_block_name: "gl_AtomicCounterBlock".into(),
            counter_block_set: None,
        }
    }
}

/// A compiler that Swizzle stands in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tool {
    /// `glslc`, and its library shaderc.
    Glslc,
    Glslang,
}

impl Options {
    /// Whether what browsers take beyond the language is accepted.
    pub(crate) fn has_webgl_liberties(&self, language: &Language) -> bool {
        language.target.is_webgl() || self.may_be_for_webgl && language.version == Version::ES_100
    }

    pub fn new(stage: Option<Stage>, target: Target) -> Options {
        Options {
            stage,
            target,
            may_be_for_webgl: false,
            version: None,
            default_version: None,
            defines: Vec::new(),
            tool: None,
            source_entry: None,
            has_unknown_text: false,
            reports_names_after_unknown_text: false,
            purpose: Purpose::Check,
            spirv_version: None,
            limits: ResourceLimits::default(),
            relaxed_vulkan_rules: None,
            index: false,
        }
    }
}

//! Which GLSL a shader is written in, and what each GLSL has.

mod extension;
pub(crate) mod feature;
mod gate;
pub mod newer;
mod stage;
mod version;

pub(crate) use extension::EXPLICIT_TYPE_PARTS;
pub use extension::{Extension, Extensions};
pub use gate::{Gate, Refusal};
pub use stage::{Stage, Stages};
use swizzle_core::{Diagnostic, Span};
pub use version::{Profile, SpirvVersion, Version};

use crate::codes;

/// The API whose rules apply on top of the language's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The plain language, desktop or ES.
    OpenGl,
    /// Vulkan 1.`minor`.
    Vulkan {
        minor: u8,
    },
    WebGl1,
    WebGl2,
}

impl Target {
    pub fn is_vulkan(self) -> bool {
        matches!(self, Target::Vulkan { .. })
    }

    pub fn is_webgl(self) -> bool {
        matches!(self, Target::WebGl1 | Target::WebGl2)
    }

    /// The latest SPIR-V that every driver for it takes.
    pub fn spirv_version(self) -> SpirvVersion {
        let minor = match self {
            Target::Vulkan { minor: 1 } => 3,
            Target::Vulkan { minor: 2 } => 5,
            Target::Vulkan { minor: 3.. } => 6,
            _ => 0,
        };
        SpirvVersion { minor }
    }

    /// The error for the name or number `text`, if it is longer than a browser takes.
    pub(crate) fn refuse_long_token(self, text: &str, span: Span) -> Option<Diagnostic> {
        let longest = match self {
            Target::WebGl1 => 256,
            Target::WebGl2 => 1024,
            Target::OpenGl | Target::Vulkan { .. } => return None,
        };
        (text.len() > longest).then(|| {
            let message =
                format!("{self} allows names and numbers of at most {longest} characters");
            codes::WEBGL_RESTRICTION.at(span, message)
        })
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Target::OpenGl => f.write_str("OpenGL"),
            Target::Vulkan { minor } => write!(f, "Vulkan 1.{minor}"),
            Target::WebGl1 => f.write_str("WebGL 1"),
            Target::WebGl2 => f.write_str("WebGL 2"),
        }
    }
}

/// Everything that decides whether a [`Gate`] is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    pub version: Version,
    /// `None` for a library whose stage is unknown: it may use what any stage has.
    pub stage: Option<Stage>,
    pub target: Target,
    pub extensions: Extensions,
    /// Whether Vulkan takes OpenGL's uniforms and atomic counters here.
    pub has_relaxed_rules: bool,
    /// Whether Swizzle stands in for glslc or glslang.
    pub follows_tool: bool,
}

impl Language {
    /// With no stage and no extension.
    pub fn plain(version: Version, target: Target) -> Language {
        let extensions = Extensions::NONE;
        Language {
            version,
            stage: None,
            target,
            extensions,
            has_relaxed_rules: false,
            follows_tool: false,
        }
    }

    pub fn is_es(&self) -> bool {
        self.version.is_es()
    }

    /// Whether the version is at least `desktop` or `es`, whichever applies.
    pub fn at_least(&self, desktop: u16, es: u16) -> bool {
        self.version.number >= if self.is_es() { es } else { desktop }
    }

    /// Whether the stage is known to be one of `stages`.
    pub fn is_stage(&self, stages: Stages) -> bool {
        self.stage.is_some_and(|stage| stages.has(stage))
    }

    /// The code for breaking a rule that Vulkan's usual compiler does not enforce: shaders written
    /// against that one must build here, so for Vulkan and in its place it is a warning.
    pub(crate) fn strict(&self, error: &'static swizzle_core::Code) -> &'static swizzle_core::Code {
        if self.follows_glslang() { &crate::codes::NONSTANDARD } else { error }
    }

    pub(crate) fn follows_glslang(&self) -> bool {
        self.target.is_vulkan() || self.follows_tool
    }

    /// The code for a real mistake that glslang overlooks. A build that works with it must go on.
    pub(crate) fn overlooked(
        &self,
        error: &'static swizzle_core::Code,
    ) -> &'static swizzle_core::Code {
        if self.follows_tool { &crate::codes::NONSTANDARD } else { error }
    }

    /// Whether operators and built-in functions take `kind`. The storage extensions give some
    /// types that can only be loaded, stored and converted.
    pub fn has_arithmetic(&self, kind: swizzle_core::ScalarKind) -> bool {
        self.allows(feature::arithmetic(kind))
    }

    /// Whether the ray tracing or mesh stages are NVIDIA's older ones.
    pub fn has_nvidia_stage(&self) -> bool {
        let has = |extension| self.extensions.has(extension);
        match self.stage {
            Some(Stage::Task | Stage::Mesh) => has(Extension::NV_mesh_shader),
            _ => has(Extension::NV_ray_tracing) && self.is_stage(Stages::RAY),
        }
    }

    #[inline]
    pub fn allows(&self, gate: &Gate) -> bool {
        gate.check(self).is_ok()
    }
}

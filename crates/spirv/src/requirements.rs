//! The capabilities and extensions of a module. Those of a built-in stand in its row's gate, but
//! for the few that depend on the stage or on a type.

use spirv::Capability::{self, *};
use spirv::{BuiltIn, ImageFormat, Op};
use swizzle_core::ScalarKind;
use swizzle_glsl::builtins::BuiltinVariable;
use swizzle_glsl::{Gate, ImageClass, ImageShape, ImageType, Pragmas, Stage};

use crate::writer::Writer;
use crate::{codes, extensions};
use swizzle_ssa::string;

impl<'a> Writer<'a> {
    pub fn require(&mut self, capability: Capability) {
        self.require_number(capability as u32);
    }

    /// Declares what a built-in takes, as its row says.
    #[inline]
    pub fn require_gate(&mut self, gate: &Gate) {
        gate.capabilities().for_each(|number| self.require_number(number));
    }

    pub fn require_number(&mut self, number: u32) {
        if self.capabilities.contains(&number) {
            return;
        }
        self.capabilities.push(number);
        if let Some((name, core)) =
            extensions::of_capability(number, self.module.language.extensions)
        {
            self.require_extension(name, core);
        }
        match Capability::from_u32(number) {
            Some(GroupNonUniform) => self.require_version(3, "subgroup operations"),
            Some(RayTracingKHR) => self.require_version(4, "ray tracing shaders"),
            Some(MeshShadingEXT) => self.require_version(4, "mesh shaders"),
            Some(WorkgroupMemoryExplicitLayoutKHR) => self.require_version(4, "`shared` blocks"),
            Some(VulkanMemoryModel) => {
                self.require_version_unless_tool(3, "the operations of Vulkan's memory model")
            }
            _ => {}
        }
    }

    /// For a capability whose extension the shader itself has to name.
    pub fn add_capability(&mut self, number: u32) {
        if !self.capabilities.contains(&number) {
            self.capabilities.push(number);
        }
    }

    pub fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.contains(&(capability as u32))
    }

    /// Declares what the shader's layouts and pragmas take.
    pub fn require_declared(&mut self) {
        self.module.capabilities.iter().for_each(|&number| self.require_number(number));
        if self.module.uses_vulkan_memory_model {
            self.require(VulkanMemoryModel);
        }
        for (pragma, capability) in [
            (Pragmas::USE_VARIABLE_POINTERS, VariablePointers),
            (Pragmas::SHADER_64BIT_INDEXING, Shader64BitIndexingEXT),
        ] {
            if self.module.preprocessing.pragmas.contains(pragma) {
                self.require(capability);
            }
        }
    }

    /// Declares `extension` unless the version is `core` or later.
    pub fn require_extension(&mut self, extension: &'a str, core: u8) {
        if self.version < core && !self.extensions.contains(&extension) {
            self.extensions.push(extension);
        }
    }

    pub fn require_version(&mut self, version: u8, feature: &str) {
        if self.version < version {
            let target = if version <= 3 { "vulkan1.1" } else { "vulkan1.2" };
            let message =
                format!("{feature} need SPIR-V 1.{version}, and the target has 1.{}", self.version);
            self.diagnostics.push(
                codes::NEEDS_NEWER_TARGET
                    .at(self.span, message)
                    .note(format!("give `--target-env {target}`")),
            );
        }
    }

    /// For what glslang writes in any version. Only the validator objects, so its builds go on.
    pub fn require_version_unless_tool(&mut self, version: u8, feature: &str) {
        if !self.module.language.follows_tool {
            self.require_version(version, feature);
        }
    }

    pub fn write_requirements(&mut self) {
        for &capability in &self.capabilities {
            self.out.preamble.push(Op::Capability, &[capability]);
        }
        for extension in &self.extensions {
            self.out.preamble.push(Op::Extension, &string(extension));
        }
    }

    /// For a built-in variable that the shader uses.
    pub fn require_builtin(&mut self, row: &BuiltinVariable) {
        use BuiltIn as B;
        let Some(builtin) = row.spirv else { return };
        self.require_gate(&row.gate);
        extensions::of_builtin(builtin)
            .inspect(|name| self.require_extension(name, extensions::NEVER));
        let before_geometry =
            matches!(self.stage, Stage::Vertex | Stage::TessControl | Stage::TessEvaluation);
        let capabilities: &[Capability] = match (builtin, self.stage) {
            (B::ClipDistance, _) => &[ClipDistance],
            (B::CullDistance, _) => &[CullDistance],
            (B::PointSize, Stage::Geometry) => &[GeometryPointSize],
            (B::PointSize, Stage::TessControl | Stage::TessEvaluation) => &[TessellationPointSize],
            (B::Layer, _) if before_geometry && self.version >= 5 => &[ShaderLayer],
            (B::ViewportIndex, _) if before_geometry && self.version >= 5 => &[ShaderViewportIndex],
            (B::Layer | B::ViewportIndex, _) if before_geometry => &[ShaderViewportIndexLayerEXT],
            (B::ViewportIndex, Stage::Geometry | Stage::Fragment) => &[MultiViewport],
            (B::Layer | B::PrimitiveId, Stage::Fragment) => &[Geometry],
            _ => &[],
        };
        capabilities.iter().for_each(|&capability| self.require(capability));
    }

    pub fn require_image(&mut self, image: ImageType, format: ImageFormat) {
        use ImageFormat::*;
        let is_storage = image.class == ImageClass::Storage;
        let capabilities: &[Capability] = match (image.shape, is_storage) {
            _ if image.class == ImageClass::Subpass => &[InputAttachment],
            _ if image.class == ImageClass::Tile => &[TileImageColorReadAccessEXT],
            (ImageShape::D1 | ImageShape::D1Array, false) => &[Sampled1D],
            (ImageShape::D1 | ImageShape::D1Array, true) => &[Image1D],
            (ImageShape::Rect, false) => &[SampledRect],
            (ImageShape::Rect, true) => &[ImageRect],
            (ImageShape::Buffer, false) => &[SampledBuffer],
            (ImageShape::Buffer, true) => &[ImageBuffer],
            (ImageShape::CubeArray, false) => &[SampledCubeArray],
            (ImageShape::CubeArray, true) => &[ImageCubeArray],
            (ImageShape::D2Multisample, true) => &[StorageImageMultisample],
            (ImageShape::D2MultisampleArray, true) => &[StorageImageMultisample, ImageMSArray],
            _ => &[],
        };
        capabilities.iter().for_each(|&capability| self.require(capability));
        match image.texel {
            ScalarKind::F16 => self.require(Float16ImageAMD),
            ScalarKind::I64 | ScalarKind::U64 => self.require(Int64ImageEXT),
            _ => {}
        }
        let basic = [
            Unknown, Rgba32f, Rgba16f, R32f, Rgba8, Rgba8Snorm, Rgba32i, Rgba16i, Rgba8i, R32i,
            Rgba32ui, Rgba16ui, Rgba8ui, R32ui, R64i, R64ui,
        ];
        if !basic.contains(&format) {
            self.require(StorageImageExtendedFormats);
        }
    }
}

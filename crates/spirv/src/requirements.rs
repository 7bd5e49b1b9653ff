//! Which capability each feature takes, and which extension or version each capability takes.

use spirv::Capability::{self, *};
use spirv::{BuiltIn, ImageFormat, Op};
use swizzle_glsl::{ImageClass, ImageShape, ImageType, Stage};

use crate::assembler::string;
use crate::codes;
use crate::writer::Writer;

const NEVER: u8 = u8::MAX;

/// The extension that brings `capability`, and the version from which it needs none.
fn extension_of(capability: Capability) -> Option<(&'static str, u8)> {
    Some(match capability {
        DrawParameters => ("SPV_KHR_shader_draw_parameters", 3),
        MultiView => ("SPV_KHR_multiview", 3),
        StorageBuffer16BitAccess
        | UniformAndStorageBuffer16BitAccess
        | StoragePushConstant16
        | StorageInputOutput16 => ("SPV_KHR_16bit_storage", 3),
        StorageBuffer8BitAccess | UniformAndStorageBuffer8BitAccess | StoragePushConstant8 => {
            ("SPV_KHR_8bit_storage", 5)
        }
        ShaderNonUniform
        | RuntimeDescriptorArray
        | InputAttachmentArrayDynamicIndexing
        | UniformTexelBufferArrayDynamicIndexing
        | StorageTexelBufferArrayDynamicIndexing => ("SPV_EXT_descriptor_indexing", 5),
        PhysicalStorageBufferAddresses => ("SPV_KHR_physical_storage_buffer", 5),
        DemoteToHelperInvocation => ("SPV_EXT_demote_to_helper_invocation", 6),
        ShaderViewportIndexLayerEXT => ("SPV_EXT_shader_viewport_index_layer", NEVER),
        AtomicStorageOps => ("SPV_KHR_shader_atomic_counter_ops", NEVER),
        SubgroupVoteKHR => ("SPV_KHR_subgroup_vote", NEVER),
        FragmentShadingRateKHR => ("SPV_KHR_fragment_shading_rate", NEVER),
        FragmentBarycentricKHR => ("SPV_KHR_fragment_shader_barycentric", NEVER),
        MeshShadingEXT => ("SPV_EXT_mesh_shader", NEVER),
        RayTracingKHR => ("SPV_KHR_ray_tracing", NEVER),
        RayQueryKHR => ("SPV_KHR_ray_query", NEVER),
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => {
            ("SPV_KHR_ray_tracing_position_fetch", NEVER)
        }
        _ => return None,
    })
}

impl Writer<'_> {
    pub fn require(&mut self, capability: Capability) {
        if self.capabilities.contains(&capability) {
            return;
        }
        self.capabilities.push(capability);
        if let Some((extension, core)) = extension_of(capability) {
            self.require_extension(extension, core);
        }
        match capability {
            GroupNonUniform => self.require_version(3, "subgroup operations"),
            RayTracingKHR => self.require_version(4, "ray tracing shaders"),
            MeshShadingEXT => self.require_version(4, "mesh shaders"),
            _ => {}
        }
    }

    /// Declares `extension` unless the version is `core` or later.
    pub fn require_extension(&mut self, extension: &'static str, core: u8) {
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

    pub fn write_requirements(&mut self) {
        for &capability in &self.capabilities {
            self.out.preamble.push(Op::Capability, &[capability as u32]);
        }
        for extension in &self.extensions {
            self.out.preamble.push(Op::Extension, &string(extension));
        }
    }

    /// For a built-in variable that the shader uses.
    pub fn require_builtin(&mut self, builtin: BuiltIn) {
        use BuiltIn as B;
        let before_geometry = matches!(self.stage, Stage::Vertex | Stage::TessEvaluation);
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
            (B::SampleId | B::SamplePosition, _) => &[SampleRateShading],
            (B::BaseVertex | B::BaseInstance | B::DrawIndex, _) => &[DrawParameters],
            (B::ViewIndex, _) => &[MultiView],
            (B::ShadingRateKHR | B::PrimitiveShadingRateKHR, _) => &[FragmentShadingRateKHR],
            (B::BaryCoordKHR | B::BaryCoordNoPerspKHR, _) => &[FragmentBarycentricKHR],
            (B::HitTriangleVertexPositionsKHR, _) => &[RayTracingPositionFetchKHR],
            (
                B::NumSubgroups | B::SubgroupId | B::SubgroupSize | B::SubgroupLocalInvocationId,
                _,
            ) => &[GroupNonUniform],
            (
                B::SubgroupEqMask
                | B::SubgroupGeMask
                | B::SubgroupGtMask
                | B::SubgroupLeMask
                | B::SubgroupLtMask,
                _,
            ) => &[GroupNonUniform, GroupNonUniformBallot],
            _ => &[],
        };
        capabilities.iter().for_each(|&capability| self.require(capability));
    }

    /// For an instruction that a built-in function is.
    pub fn require_instruction(&mut self, op: Op) {
        let within = |first: Op, last: Op| (first as u32..=last as u32).contains(&(op as u32));
        self.require(match op {
            _ if within(Op::DPdxFine, Op::FwidthCoarse) => DerivativeControl,
            _ if within(Op::ImageQuerySizeLod, Op::ImageQuerySamples) => ImageQuery,
            _ if within(Op::GroupNonUniformAll, Op::GroupNonUniformAllEqual) => GroupNonUniformVote,
            _ if within(Op::GroupNonUniformBroadcast, Op::GroupNonUniformBallotFindMSB) => {
                GroupNonUniformBallot
            }
            _ if within(Op::GroupNonUniformIAdd, Op::GroupNonUniformLogicalXor) => {
                GroupNonUniformArithmetic
            }
            Op::GroupNonUniformShuffle | Op::GroupNonUniformShuffleXor => GroupNonUniformShuffle,
            Op::GroupNonUniformShuffleUp | Op::GroupNonUniformShuffleDown => {
                GroupNonUniformShuffleRelative
            }
            Op::GroupNonUniformQuadBroadcast | Op::GroupNonUniformQuadSwap => GroupNonUniformQuad,
            Op::EmitStreamVertex | Op::EndStreamPrimitive => GeometryStreams,
            Op::SubgroupAnyKHR | Op::SubgroupAllKHR | Op::SubgroupAllEqualKHR => SubgroupVoteKHR,
            Op::IsHelperInvocationEXT => DemoteToHelperInvocation,
            Op::RayQueryGetIntersectionTriangleVertexPositionsKHR => RayQueryPositionFetchKHR,
            _ => return,
        });
    }

    pub fn require_image(&mut self, image: ImageType, format: ImageFormat) {
        use ImageFormat::*;
        let is_storage = image.class == ImageClass::Storage;
        let capabilities: &[Capability] = match (image.shape, is_storage) {
            _ if image.class == ImageClass::Subpass => &[InputAttachment],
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
        let basic = [
            Unknown, Rgba32f, Rgba16f, R32f, Rgba8, Rgba8Snorm, Rgba32i, Rgba16i, Rgba8i, R32i,
            Rgba32ui, Rgba16ui, Rgba8ui, R32ui,
        ];
        if !basic.contains(&format) {
            self.require(StorageImageExtendedFormats);
        }
    }
}

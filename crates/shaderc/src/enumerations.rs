//! What the numbers of the header's enumerations stand for.

use std::ffi::{c_int, c_uint};

use swizzle_compiler::Stage::{self, *};
use swizzle_compiler::{Optimization, ResourceKind, SpirvVersion, Target, Version};

/// Each stage with the `shaderc_shader_kind` that forces it, and the one that makes it the default.
const SHADER_KINDS: [(Stage, c_int, c_int); 14] = [
    (Vertex, 0, 7),
    (Fragment, 1, 8),
    (Compute, 2, 9),
    (Geometry, 3, 10),
    (TessControl, 4, 11),
    (TessEvaluation, 5, 12),
    (RayGeneration, 14, 20),
    (AnyHit, 15, 21),
    (ClosestHit, 16, 22),
    (Miss, 17, 23),
    (Intersection, 18, 24),
    (Callable, 19, 25),
    (Task, 26, 28),
    (Mesh, 27, 29),
];

/// By `shaderc_profile`.
const PROFILES: [&str; 4] = ["", "core", "compatibility", "es"];

/// In the order of `shaderc_limit`.
const LIMITS: &str = "\
    MaxLights MaxClipPlanes MaxTextureUnits MaxTextureCoords MaxVertexAttribs \
    MaxVertexUniformComponents MaxVaryingFloats MaxVertexTextureImageUnits \
    MaxCombinedTextureImageUnits MaxTextureImageUnits MaxFragmentUniformComponents \
    MaxDrawBuffers MaxVertexUniformVectors MaxVaryingVectors MaxFragmentUniformVectors \
    MaxVertexOutputVectors MaxFragmentInputVectors MinProgramTexelOffset MaxProgramTexelOffset \
    MaxClipDistances MaxComputeWorkGroupCountX MaxComputeWorkGroupCountY \
    MaxComputeWorkGroupCountZ MaxComputeWorkGroupSizeX MaxComputeWorkGroupSizeY \
    MaxComputeWorkGroupSizeZ MaxComputeUniformComponents MaxComputeTextureImageUnits \
    MaxComputeImageUniforms MaxComputeAtomicCounters MaxComputeAtomicCounterBuffers \
    MaxVaryingComponents MaxVertexOutputComponents MaxGeometryInputComponents \
    MaxGeometryOutputComponents MaxFragmentInputComponents MaxImageUnits \
    MaxCombinedImageUnitsAndFragmentOutputs MaxCombinedShaderOutputResources MaxImageSamples \
    MaxVertexImageUniforms MaxTessControlImageUniforms MaxTessEvaluationImageUniforms \
    MaxGeometryImageUniforms MaxFragmentImageUniforms MaxCombinedImageUniforms \
    MaxGeometryTextureImageUnits MaxGeometryOutputVertices MaxGeometryTotalOutputComponents \
    MaxGeometryUniformComponents MaxGeometryVaryingComponents MaxTessControlInputComponents \
    MaxTessControlOutputComponents MaxTessControlTextureImageUnits \
    MaxTessControlUniformComponents MaxTessControlTotalOutputComponents \
    MaxTessEvaluationInputComponents MaxTessEvaluationOutputComponents \
    MaxTessEvaluationTextureImageUnits MaxTessEvaluationUniformComponents MaxTessPatchComponents \
    MaxPatchVertices MaxTessGenLevel MaxViewports MaxVertexAtomicCounters \
    MaxTessControlAtomicCounters MaxTessEvaluationAtomicCounters MaxGeometryAtomicCounters \
    MaxFragmentAtomicCounters MaxCombinedAtomicCounters MaxAtomicCounterBindings \
    MaxVertexAtomicCounterBuffers MaxTessControlAtomicCounterBuffers \
    MaxTessEvaluationAtomicCounterBuffers MaxGeometryAtomicCounterBuffers \
    MaxFragmentAtomicCounterBuffers MaxCombinedAtomicCounterBuffers MaxAtomicCounterBufferSize \
    MaxTransformFeedbackBuffers MaxTransformFeedbackInterleavedComponents MaxCullDistances \
    MaxCombinedClipAndCullDistances MaxSamples MaxMeshOutputVerticesNV MaxMeshOutputPrimitivesNV \
    MaxMeshWorkGroupSizeX_NV MaxMeshWorkGroupSizeY_NV MaxMeshWorkGroupSizeZ_NV \
    MaxTaskWorkGroupSizeX_NV MaxTaskWorkGroupSizeY_NV MaxTaskWorkGroupSizeZ_NV \
    MaxMeshViewCountNV MaxMeshOutputVerticesEXT MaxMeshOutputPrimitivesEXT \
    MaxMeshWorkGroupSizeX_EXT MaxMeshWorkGroupSizeY_EXT MaxMeshWorkGroupSizeZ_EXT \
    MaxTaskWorkGroupSizeX_EXT MaxTaskWorkGroupSizeY_EXT MaxTaskWorkGroupSizeZ_EXT \
    MaxMeshViewCountEXT MaxDualSourceDrawBuffersEXT";

pub fn forced_stage(shader_kind: c_int) -> Option<Stage> {
    SHADER_KINDS.iter().find(|row| row.1 == shader_kind).map(|row| row.0)
}

pub fn default_stage(shader_kind: c_int) -> Option<Stage> {
    SHADER_KINDS.iter().find(|row| row.2 == shader_kind).map(|row| row.0)
}

pub fn limit_name(limit: c_int) -> Result<&'static str, String> {
    let name = usize::try_from(limit).ok().and_then(|index| LIMITS.split(' ').nth(index));
    name.ok_or_else(|| format!("there is no resource limit {limit}"))
}

/// The resources of a `shaderc_uniform_kind`. Only HLSL has unordered access views.
pub fn resource_kinds(uniform_kind: c_int) -> Result<&'static [ResourceKind], String> {
    Ok(match uniform_kind {
        0 => &[ResourceKind::Image],
        1 => &[ResourceKind::Sampler],
        2 => &[ResourceKind::Texture],
        3 => &[ResourceKind::UniformBuffer],
        4 => &[ResourceKind::StorageBuffer],
        5 => &[],
        _ => return Err(format!("there is no uniform kind {uniform_kind}")),
    })
}

/// As in shaderc, a version that the header does not list means the environment's first.
pub fn target(environment: c_int, version: u32) -> Result<Target, String> {
    let vulkan_minor = (0..=4).find(|&minor| version == 1 << 22 | u32::from(minor) << 12);
    match environment {
        0 if version != 450 => Ok(Target::Vulkan { minor: vulkan_minor.unwrap_or(0) }),
        1 if vulkan_minor.is_none() => Ok(Target::OpenGl),
        0 | 1 => Err(format!("the target's version {version} is that of another environment")),
        2 => Err("SPIR-V for OpenGL's compatibility profile is not supported".into()),
        _ => Err(format!("the target environment {environment} is not supported")),
    }
}

pub fn optimization(level: c_int) -> Result<Optimization, String> {
    match level {
        0 => Ok(Optimization::None),
        1 => Ok(Optimization::Size),
        2 => Ok(Optimization::Speed),
        _ => Err(format!("there is no optimization level {level}")),
    }
}

pub fn spirv_version(word: c_uint) -> Result<SpirvVersion, String> {
    match word.to_be_bytes() {
        [0, 1, minor @ 0..=6, 0] => Ok(SpirvVersion { minor }),
        _ => Err(format!("there is no SPIR-V version {word:#x}")),
    }
}

pub fn glsl_version(number: c_int, profile: c_int) -> Result<Version, String> {
    let name = usize::try_from(profile).ok().and_then(|index| PROFILES.get(index));
    format!("{number}{}", name.ok_or_else(|| format!("there is no profile {profile}"))?).parse()
}

/// Reads `450core` or `310 es`. The version has to exist, but need not have that profile.
pub fn parse_version_profile(text: &str) -> Option<(c_int, c_int)> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok()?;
    Version::new(number, None).or_else(|_| Version::new(number, Some("es"))).ok()?;
    let profile = PROFILES.iter().position(|name| *name == rest.trim())?;
    Some((number.into(), profile as c_int))
}

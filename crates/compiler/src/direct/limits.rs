//! The resource limits that glslc and glslang have by default.

use std::sync::LazyLock;

use swizzle_glsl::{ResourceLimits, Tool};

/// Each with its value in glslc and in glslang.
#[rustfmt::skip]
const DIFFERENT: [(&str, i32, i32); 17] = [
    ("MaxLights", 8, 32), ("MaxTextureUnits", 2, 32), ("MaxTextureCoords", 8, 32),
    ("MaxVertexAttribs", 16, 64), ("MaxVaryingFloats", 60, 64),
    ("MaxVertexTextureImageUnits", 16, 32), ("MaxTextureImageUnits", 16, 32),
    ("MaxFragmentUniformComponents", 1024, 4096), ("MaxDrawBuffers", 8, 32),
    ("MaxVertexUniformVectors", 256, 128), ("MaxVaryingVectors", 15, 8),
    ("MaxFragmentUniformVectors", 256, 16), ("MaxComputeUniformComponents", 512, 1024),
    ("MaxGeometryUniformComponents", 512, 1024), ("MaxGeometryVaryingComponents", 60, 64),
    ("MaxFragmentAtomicCounterBuffers", 0, 1), ("MaxAtomicCounterBufferSize", 32, 16384),
];

#[rustfmt::skip]
const ALIKE: [(&str, i32); 94] = [
    ("MaxClipPlanes", 6), ("MaxVertexUniformComponents", 4096),
    ("MaxCombinedTextureImageUnits", 80), ("MaxVertexOutputVectors", 16),
    ("MaxFragmentInputVectors", 15), ("MinProgramTexelOffset", -8), ("MaxProgramTexelOffset", 7),
    ("MaxClipDistances", 8), ("MaxComputeWorkGroupCountX", 65535),
    ("MaxComputeWorkGroupCountY", 65535), ("MaxComputeWorkGroupCountZ", 65535),
    ("MaxComputeWorkGroupSizeX", 1024), ("MaxComputeWorkGroupSizeY", 1024),
    ("MaxComputeWorkGroupSizeZ", 64), ("MaxComputeTextureImageUnits", 16),
    ("MaxComputeImageUniforms", 8), ("MaxComputeAtomicCounters", 8),
    ("MaxComputeAtomicCounterBuffers", 1), ("MaxVaryingComponents", 60),
    ("MaxVertexOutputComponents", 64), ("MaxGeometryInputComponents", 64),
    ("MaxGeometryOutputComponents", 128), ("MaxFragmentInputComponents", 128), ("MaxImageUnits", 8),
    ("MaxCombinedImageUnitsAndFragmentOutputs", 8), ("MaxCombinedShaderOutputResources", 8),
    ("MaxImageSamples", 0), ("MaxVertexImageUniforms", 0), ("MaxTessControlImageUniforms", 0),
    ("MaxTessEvaluationImageUniforms", 0), ("MaxGeometryImageUniforms", 0),
    ("MaxFragmentImageUniforms", 8), ("MaxCombinedImageUniforms", 8),
    ("MaxGeometryTextureImageUnits", 16), ("MaxGeometryOutputVertices", 256),
    ("MaxGeometryTotalOutputComponents", 1024), ("MaxTessControlInputComponents", 128),
    ("MaxTessControlOutputComponents", 128), ("MaxTessControlTextureImageUnits", 16),
    ("MaxTessControlUniformComponents", 1024), ("MaxTessControlTotalOutputComponents", 4096),
    ("MaxTessEvaluationInputComponents", 128), ("MaxTessEvaluationOutputComponents", 128),
    ("MaxTessEvaluationTextureImageUnits", 16), ("MaxTessEvaluationUniformComponents", 1024),
    ("MaxTessPatchComponents", 120), ("MaxPatchVertices", 32), ("MaxTessGenLevel", 64),
    ("MaxViewports", 16), ("MaxVertexAtomicCounters", 0), ("MaxTessControlAtomicCounters", 0),
    ("MaxTessEvaluationAtomicCounters", 0), ("MaxGeometryAtomicCounters", 0),
    ("MaxFragmentAtomicCounters", 8), ("MaxCombinedAtomicCounters", 8),
    ("MaxAtomicCounterBindings", 1), ("MaxVertexAtomicCounterBuffers", 0),
    ("MaxTessControlAtomicCounterBuffers", 0), ("MaxTessEvaluationAtomicCounterBuffers", 0),
    ("MaxGeometryAtomicCounterBuffers", 0), ("MaxCombinedAtomicCounterBuffers", 1),
    ("MaxTransformFeedbackBuffers", 4), ("MaxTransformFeedbackInterleavedComponents", 64),
    ("MaxCullDistances", 8), ("MaxCombinedClipAndCullDistances", 8), ("MaxSamples", 4),
    ("MaxMeshOutputVerticesNV", 256), ("MaxMeshOutputPrimitivesNV", 512),
    ("MaxMeshWorkGroupSizeX_NV", 32), ("MaxMeshWorkGroupSizeY_NV", 1),
    ("MaxMeshWorkGroupSizeZ_NV", 1), ("MaxTaskWorkGroupSizeX_NV", 32),
    ("MaxTaskWorkGroupSizeY_NV", 1), ("MaxTaskWorkGroupSizeZ_NV", 1), ("MaxMeshViewCountNV", 4),
    ("MaxMeshOutputVerticesEXT", 256), ("MaxMeshOutputPrimitivesEXT", 256),
    ("MaxMeshWorkGroupSizeX_EXT", 128), ("MaxMeshWorkGroupSizeY_EXT", 128),
    ("MaxMeshWorkGroupSizeZ_EXT", 128), ("MaxTaskWorkGroupSizeX_EXT", 128),
    ("MaxTaskWorkGroupSizeY_EXT", 128), ("MaxTaskWorkGroupSizeZ_EXT", 128),
    ("MaxMeshViewCountEXT", 4), ("MaxDualSourceDrawBuffersEXT", 1), ("nonInductiveForLoops", 1),
    ("whileLoops", 1), ("doWhileLoops", 1), ("generalUniformIndexing", 1),
    ("generalAttributeMatrixVectorIndexing", 1), ("generalVaryingIndexing", 1),
    ("generalSamplerIndexing", 1), ("generalVariableIndexing", 1),
    ("generalConstantMatrixVectorIndexing", 1),
];

/// The tools only show these in built-in constants, and our checks would hold shaders to them.
const NOT_ENFORCED: [&str; 2] = ["MaxImageUnits", "MaxAtomicCounterBufferSize"];

/// The name and the value of each.
pub fn default_limits(tool: Tool) -> impl Iterator<Item = (&'static str, i32)> {
    let of_tool =
        move |(name, glslc, glslang)| (name, if tool == Tool::Glslc { glslc } else { glslang });
    DIFFERENT.into_iter().map(of_tool).chain(ALIKE)
}

pub(super) fn of_tool(tool: Tool) -> ResourceLimits {
    static OF_GLSLC: LazyLock<ResourceLimits> = LazyLock::new(|| gather(Tool::Glslc));
    static OF_GLSLANG: LazyLock<ResourceLimits> = LazyLock::new(|| gather(Tool::Glslang));
    ResourceLimits::clone(if tool == Tool::Glslc { &OF_GLSLC } else { &OF_GLSLANG })
}

fn gather(tool: Tool) -> ResourceLimits {
    let mut limits = ResourceLimits::default();
    for (name, value) in default_limits(tool).filter(|(name, _)| !NOT_ENFORCED.contains(name)) {
        limits.set(name, value).expect("the front end knows every limit of the tools");
    }
    limits
}

//! The built-in limits. They are those of a common desktop GPU, not the least that the
//! specification allows, so that no shader is refused for what drivers would accept.

use super::notation::*;

const COUNTERS: Gate = Gate::since(420, 310).or(&[ARB_shader_atomic_counters]);

variables! {
    /// The upper limit on draw buffers.
    gl_MaxDrawBuffers {
        Gate::since(110, 300).or(&[EXT_draw_buffers]) => is(&[8]), int;
        ALL => is(&[1]), int;
    }
    /// The upper limit on vertex attributes.
    gl_MaxVertexAttribs { ALL => is(&[64]), int; }
    /// The upper limit on vertex texture image units.
    gl_MaxVertexTextureImageUnits { ALL => is(&[32]), int; }
    /// The upper limit on combined texture image units.
    gl_MaxCombinedTextureImageUnits { ALL => is(&[192]), int; }
    /// The upper limit on texture image units.
    gl_MaxTextureImageUnits { ALL => is(&[32]), int; }
    /// The upper limit on vertex uniform vectors.
    gl_MaxVertexUniformVectors { Gate::since(410, 100) => is(&[1024]), int; }
    /// The upper limit on fragment uniform vectors.
    gl_MaxFragmentUniformVectors { Gate::since(410, 100) => is(&[1024]), int; }
    /// The upper limit on varying vectors.
    gl_MaxVaryingVectors { Gate::since(410, 100).removed(NEVER, 300) => is(&[32]), int; }
    /// The upper limit on vertex output vectors.
    gl_MaxVertexOutputVectors { Gate::since(NEVER, 300) => is(&[32]), int; }
    /// The upper limit on fragment input vectors.
    gl_MaxFragmentInputVectors { Gate::since(NEVER, 300) => is(&[32]), int; }
    /// The upper limit on vertex uniform components.
    gl_MaxVertexUniformComponents { DESKTOP => is(&[4096]), int; }
    /// The upper limit on fragment uniform components.
    gl_MaxFragmentUniformComponents { DESKTOP => is(&[4096]), int; }
    /// The upper limit on varying floats.
    gl_MaxVaryingFloats { DESKTOP => is(&[128]), int; }
    /// The upper limit on lights.
    gl_MaxLights { FIXED_FUNCTION => is(&[8]), int; }
    /// The upper limit on clip planes.
    gl_MaxClipPlanes { FIXED_FUNCTION => is(&[8]), int; }
    /// The upper limit on texture units.
    gl_MaxTextureUnits { FIXED_FUNCTION => is(&[8]), int; }
    /// The upper limit on texture coordinates.
    gl_MaxTextureCoords { FIXED_FUNCTION => is(&[8]), int; }
    /// The lower limit on program texel offset.
    gl_MinProgramTexelOffset { V130 => is(&[-8]), int; }
    /// The upper limit on program texel offset.
    gl_MaxProgramTexelOffset { V130 => is(&[7]), int; }
    /// The upper limit on varying components.
    gl_MaxVaryingComponents { Gate::desktop(130) => is(&[128]), int; }
    /// The upper limit on clip distances.
    gl_MaxClipDistances { CLIP => is(&[8]), int; }
    /// The upper limit on cull distances.
    gl_MaxCullDistances { CULL => is(&[8]), int; }
    /// The upper limit on combined clip and cull distances.
    gl_MaxCombinedClipAndCullDistances { CULL => is(&[8]), int; }
    /// The upper limit on vertex output components.
    gl_MaxVertexOutputComponents { Gate::desktop(150) => is(&[128]), int; }
    /// The upper limit on fragment input components.
    gl_MaxFragmentInputComponents { Gate::desktop(150) => is(&[128]), int; }
    /// The upper limit on geometry varying components.
    gl_MaxGeometryVaryingComponents { Gate::desktop(150) => is(&[128]), int; }
    /// The upper limit on geometry input components.
    gl_MaxGeometryInputComponents { GEOMETRY => is(&[128]), int; }
    /// The upper limit on geometry output components.
    gl_MaxGeometryOutputComponents { GEOMETRY => is(&[128]), int; }
    /// The upper limit on geometry texture image units.
    gl_MaxGeometryTextureImageUnits { GEOMETRY => is(&[32]), int; }
    /// The upper limit on geometry output vertices.
    gl_MaxGeometryOutputVertices { GEOMETRY => is(&[256]), int; }
    /// The upper limit on geometry total output components.
    gl_MaxGeometryTotalOutputComponents { GEOMETRY => is(&[1024]), int; }
    /// The upper limit on geometry uniform components.
    gl_MaxGeometryUniformComponents { GEOMETRY => is(&[4096]), int; }
    /// The upper limit on tessellation control input components.
    gl_MaxTessControlInputComponents { TESSELLATION => is(&[128]), int; }
    /// The upper limit on tessellation control output components.
    gl_MaxTessControlOutputComponents { TESSELLATION => is(&[128]), int; }
    /// The upper limit on tessellation control texture image units.
    gl_MaxTessControlTextureImageUnits { TESSELLATION => is(&[32]), int; }
    /// The upper limit on tessellation control uniform components.
    gl_MaxTessControlUniformComponents { TESSELLATION => is(&[4096]), int; }
    /// The upper limit on tessellation evaluation input components.
    gl_MaxTessEvaluationInputComponents { TESSELLATION => is(&[128]), int; }
    /// The upper limit on tessellation evaluation output components.
    gl_MaxTessEvaluationOutputComponents { TESSELLATION => is(&[128]), int; }
    /// The upper limit on tessellation evaluation texture image units.
    gl_MaxTessEvaluationTextureImageUnits { TESSELLATION => is(&[32]), int; }
    /// The upper limit on tessellation evaluation uniform components.
    gl_MaxTessEvaluationUniformComponents { TESSELLATION => is(&[4096]), int; }
    /// The upper limit on tessellation control total output components.
    gl_MaxTessControlTotalOutputComponents { TESSELLATION => is(&[4096]), int; }
    /// The upper limit on tessellation patch components.
    gl_MaxTessPatchComponents { TESSELLATION => is(&[120]), int; }
    /// The upper limit on patch vertices.
    gl_MaxPatchVertices { TESSELLATION => is(&[32]), int; }
    /// The upper limit on tessellation gen level.
    gl_MaxTessGenLevel { TESSELLATION => is(&[64]), int; }
    /// The upper limit on viewports.
    gl_MaxViewports { Gate::desktop(410).or(&[ARB_viewport_array]) => is(&[16]), int; }
    /// The upper limit on draw buffers that blend two colours.
    gl_MaxDualSourceDrawBuffersEXT { DUAL_SOURCE_BLENDING => is(&[1]), int; }
    /// The upper limit on samples.
    gl_MaxSamples { Gate::since(450, 320).or(&[OES_sample_variables]) => is(&[4]), int; }
    /// The upper limit on image units.
    gl_MaxImageUnits { IMAGES => is(&[192]), int; Gate::VULKAN => is(&[192]), int; }
    /// The upper limit on combined image uniforms.
    gl_MaxCombinedImageUniforms { IMAGES => is(&[192]), int; }
    /// The upper limit on vertex image uniforms.
    gl_MaxVertexImageUniforms { IMAGES => is(&[32]), int; }
    /// The upper limit on tessellation control image uniforms.
    gl_MaxTessControlImageUniforms { IMAGES => is(&[32]), int; }
    /// The upper limit on tessellation evaluation image uniforms.
    gl_MaxTessEvaluationImageUniforms { IMAGES => is(&[32]), int; }
    /// The upper limit on geometry image uniforms.
    gl_MaxGeometryImageUniforms { IMAGES => is(&[32]), int; }
    /// The upper limit on fragment image uniforms.
    gl_MaxFragmentImageUniforms { IMAGES => is(&[32]), int; }
    /// The upper limit on combined image units and fragment outputs.
    gl_MaxCombinedImageUnitsAndFragmentOutputs { Gate::desktop(420).or(&[ARB_shader_image_load_store]) => is(&[200]), int; }
    /// The upper limit on image samples.
    gl_MaxImageSamples { Gate::desktop(420).or(&[ARB_shader_image_load_store]) => is(&[4]), int; }
    /// The upper limit on combined shader output resources.
    gl_MaxCombinedShaderOutputResources { Gate::since(430, 310) => is(&[200]), int; }
    /// The upper limit on atomic counter bindings.
    gl_MaxAtomicCounterBindings { COUNTERS => is(&[8]), int; }
    /// The upper limit on atomic counter buffer size.
    gl_MaxAtomicCounterBufferSize { COUNTERS => is(&[16384]), int; }
    /// The upper limit on vertex atomic counters.
    gl_MaxVertexAtomicCounters { COUNTERS => is(&[4096]), int; }
    /// The upper limit on vertex atomic counter buffers.
    gl_MaxVertexAtomicCounterBuffers { COUNTERS => is(&[8]), int; }
    /// The upper limit on tessellation control atomic counters.
    gl_MaxTessControlAtomicCounters { COUNTERS => is(&[4096]), int; }
    /// The upper limit on tessellation control atomic counter buffers.
    gl_MaxTessControlAtomicCounterBuffers { COUNTERS => is(&[8]), int; }
    /// The upper limit on tessellation evaluation atomic counters.
    gl_MaxTessEvaluationAtomicCounters { COUNTERS => is(&[4096]), int; }
    /// The upper limit on tessellation evaluation atomic counter buffers.
    gl_MaxTessEvaluationAtomicCounterBuffers { COUNTERS => is(&[8]), int; }
    /// The upper limit on geometry atomic counters.
    gl_MaxGeometryAtomicCounters { COUNTERS => is(&[4096]), int; }
    /// The upper limit on geometry atomic counter buffers.
    gl_MaxGeometryAtomicCounterBuffers { COUNTERS => is(&[8]), int; }
    /// The upper limit on fragment atomic counters.
    gl_MaxFragmentAtomicCounters { COUNTERS => is(&[4096]), int; }
    /// The upper limit on fragment atomic counter buffers.
    gl_MaxFragmentAtomicCounterBuffers { COUNTERS => is(&[8]), int; }
    /// The upper limit on combined atomic counters.
    gl_MaxCombinedAtomicCounters { COUNTERS => is(&[4096]), int; }
    /// The upper limit on combined atomic counter buffers.
    gl_MaxCombinedAtomicCounterBuffers { COUNTERS => is(&[8]), int; }
    /// The upper limit on compute work group count.
    gl_MaxComputeWorkGroupCount { COMPUTE => is(&[65535, 65535, 65535]), ivec3; }
    /// The upper limit on compute work group size.
    gl_MaxComputeWorkGroupSize { COMPUTE => is(&[1024, 1024, 64]), ivec3; }
    /// The upper limit on compute uniform components.
    gl_MaxComputeUniformComponents { COMPUTE => is(&[4096]), int; }
    /// The upper limit on compute texture image units.
    gl_MaxComputeTextureImageUnits { COMPUTE => is(&[32]), int; }
    /// The upper limit on compute image uniforms.
    gl_MaxComputeImageUniforms { COMPUTE => is(&[32]), int; }
    /// The upper limit on compute atomic counters.
    gl_MaxComputeAtomicCounters { COMPUTE => is(&[4096]), int; }
    /// The upper limit on compute atomic counter buffers.
    gl_MaxComputeAtomicCounterBuffers { COMPUTE => is(&[8]), int; }
    /// The upper limit on transform feedback buffers.
    gl_MaxTransformFeedbackBuffers { ENHANCED_LAYOUTS => is(&[4]), int; }
    /// The upper limit on transform feedback interleaved components.
    gl_MaxTransformFeedbackInterleavedComponents { ENHANCED_LAYOUTS => is(&[128]), int; }
    /// The upper limit on vertex streams.
    gl_MaxVertexStreams { DESKTOP_GPU_SHADER5 => is(&[4]), int; }
    /// The upper limit on the views of a mesh shader.
    gl_MaxMeshViewCountNV { MESH_NV => is(&[4]), int; }
    /// The upper limit on the vertices of a mesh.
    gl_MaxMeshOutputVerticesNV { MESH_NV => is(&[256]), int; }
    /// The upper limit on the primitives of a mesh.
    gl_MaxMeshOutputPrimitivesNV { MESH_NV => is(&[512]), int; }
    /// The upper limit on mesh work group size.
    gl_MaxMeshWorkGroupSizeNV { MESH_NV => is(&[32, 1, 1]), ivec3; }
    /// The upper limit on task work group size.
    gl_MaxTaskWorkGroupSizeNV { MESH_NV => is(&[32, 1, 1]), ivec3; }
}

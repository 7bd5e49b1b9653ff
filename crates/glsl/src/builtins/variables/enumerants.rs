//! The built-in constants that name a choice or a flag.

use super::notation::*;

const CULLING: Gate = Gate::with(&[EXT_ray_flags_primitive_culling]);
const SCOPES: Gate =
    MEMORY_SCOPES.or(&[KHR_cooperative_matrix, NV_cooperative_matrix, EXT_split_barrier]);
const COMPONENT_TYPES: Gate = COOPERATIVE_VECTORS.or(&[EXT_long_vector]);

variables! {
    /// No ray flags.
    gl_RayFlagsNoneEXT { RAYS => is(&[0]), uint; }
    /// Treat all geometry as opaque.
    gl_RayFlagsOpaqueEXT { RAYS => is(&[1]), uint; }
    /// Treat no geometry as opaque.
    gl_RayFlagsNoOpaqueEXT { RAYS => is(&[2]), uint; }
    /// Stop at the first hit.
    gl_RayFlagsTerminateOnFirstHitEXT { RAYS => is(&[4]), uint; }
    /// Run no closest-hit shader.
    gl_RayFlagsSkipClosestHitShaderEXT { RAYS => is(&[8]), uint; }
    /// Ignore back faces.
    gl_RayFlagsCullBackFacingTrianglesEXT { RAYS => is(&[16]), uint; }
    /// Ignore front faces.
    gl_RayFlagsCullFrontFacingTrianglesEXT { RAYS => is(&[32]), uint; }
    /// Ignore opaque geometry.
    gl_RayFlagsCullOpaqueEXT { RAYS => is(&[64]), uint; }
    /// Ignore geometry that is not opaque.
    gl_RayFlagsCullNoOpaqueEXT { RAYS => is(&[128]), uint; }
    /// The ray hit a front face.
    gl_HitKindFrontFacingTriangleEXT { RAYS => is(&[254]), uint; }
    /// The ray hit a back face.
    gl_HitKindBackFacingTriangleEXT { RAYS => is(&[255]), uint; }
    /// Stands for the intersection that a ray query is considering.
    gl_RayQueryCandidateIntersectionEXT { RAY_QUERY => is(&[0]), uint; }
    /// Stands for the intersection that a ray query has committed.
    gl_RayQueryCommittedIntersectionEXT { RAY_QUERY => is(&[1]), uint; }
    /// No hit is committed.
    gl_RayQueryCommittedIntersectionNoneEXT { RAY_QUERY => is(&[0]), uint; }
    /// A triangle is committed.
    gl_RayQueryCommittedIntersectionTriangleEXT { RAY_QUERY => is(&[1]), uint; }
    /// A generated hit is committed.
    gl_RayQueryCommittedIntersectionGeneratedEXT { RAY_QUERY => is(&[2]), uint; }
    /// The candidate is a triangle.
    gl_RayQueryCandidateIntersectionTriangleEXT { RAY_QUERY => is(&[0]), uint; }
    /// The candidate is a box.
    gl_RayQueryCandidateIntersectionAABBEXT { RAY_QUERY => is(&[1]), uint; }
    /// A fragment is 2 pixels high.
    gl_ShadingRateFlag2VerticalPixelsEXT { Gate::with(&[EXT_fragment_shading_rate]) => is(&[1]), int; }
    /// A fragment is 4 pixels high.
    gl_ShadingRateFlag4VerticalPixelsEXT { Gate::with(&[EXT_fragment_shading_rate]) => is(&[2]), int; }
    /// A fragment is 2 pixels wide.
    gl_ShadingRateFlag2HorizontalPixelsEXT { Gate::with(&[EXT_fragment_shading_rate]) => is(&[4]), int; }
    /// A fragment is 4 pixels wide.
    gl_ShadingRateFlag4HorizontalPixelsEXT { Gate::with(&[EXT_fragment_shading_rate]) => is(&[8]), int; }
    /// No ray flags.
    gl_RayFlagsNoneNV { RAY_TRACING_NV => is(&[0]), uint; }
    /// Treat all geometry as opaque.
    gl_RayFlagsOpaqueNV { RAY_TRACING_NV => is(&[1]), uint; }
    /// Treat no geometry as opaque.
    gl_RayFlagsNoOpaqueNV { RAY_TRACING_NV => is(&[2]), uint; }
    /// Stop at the first hit.
    gl_RayFlagsTerminateOnFirstHitNV { RAY_TRACING_NV => is(&[4]), uint; }
    /// Run no closest-hit shader.
    gl_RayFlagsSkipClosestHitShaderNV { RAY_TRACING_NV => is(&[8]), uint; }
    /// Ignore back faces.
    gl_RayFlagsCullBackFacingTrianglesNV { RAY_TRACING_NV => is(&[16]), uint; }
    /// Ignore front faces.
    gl_RayFlagsCullFrontFacingTrianglesNV { RAY_TRACING_NV => is(&[32]), uint; }
    /// Ignore opaque geometry.
    gl_RayFlagsCullOpaqueNV { RAY_TRACING_NV => is(&[64]), uint; }
    /// Ignore geometry that is not opaque.
    gl_RayFlagsCullNoOpaqueNV { RAY_TRACING_NV => is(&[128]), uint; }
    /// Ignore triangles.
    gl_RayFlagsSkipTrianglesEXT { CULLING => is(&[256]), uint; }
    /// Ignore boxes.
    gl_RayFlagsSkipAABBEXT { CULLING => is(&[512]), uint; }
    /// Ignore triangles and spheres.
    gl_RayFlagsSkipBuiltinPrimitivesNV { Gate::with(&[NV_linear_swept_spheres]) => is(&[256]), uint; }
    /// Take each micro-triangle as opaque or as transparent.
    gl_RayFlagsForceOpacityMicromap2StateEXT { Gate::with(&[EXT_opacity_micromap, EXT_opacity_micromap_ray_query_mode]) => is(&[1024]), uint; }
    /// Whether ray queries use opacity micromaps. A shader declares it again to set it.
    gl_EnableOpacityMicromapEXT { Gate::with(&[EXT_opacity_micromap_ray_query_mode]) => is(&[0]), boolean; }
    /// The geometry is in no cluster.
    gl_ClusterIDNoneNV { Gate::with(&[NV_cluster_acceleration_structure]) => is(&[-1]), int; }
    /// All invocations on the device.
    gl_ScopeDevice { SCOPES => is(&[1]), int; }
    /// The workgroup.
    gl_ScopeWorkgroup { SCOPES => is(&[2]), int; }
    /// The subgroup.
    gl_ScopeSubgroup { SCOPES => is(&[3]), int; }
    /// This invocation alone.
    gl_ScopeInvocation { SCOPES => is(&[4]), int; }
    /// All invocations in the queue family.
    gl_ScopeQueueFamily { SCOPES => is(&[5]), int; }
    /// The invocations that work on one ray.
    gl_ScopeShaderCallEXT { RAY_TRACING => is(&[6]), int; }
    /// Orders no other access.
    gl_SemanticsRelaxed { SCOPES => is(&[0]), int; }
    /// Later accesses stay after it.
    gl_SemanticsAcquire { SCOPES => is(&[0x2]), int; }
    /// Earlier accesses stay before it.
    gl_SemanticsRelease { SCOPES => is(&[0x4]), int; }
    /// Other accesses stay on their side of it.
    gl_SemanticsAcquireRelease { SCOPES => is(&[0x8]), int; }
    /// Makes earlier writes available.
    gl_SemanticsMakeAvailable { SCOPES => is(&[0x2000]), int; }
    /// Makes available writes visible.
    gl_SemanticsMakeVisible { SCOPES => is(&[0x4000]), int; }
    /// The access is volatile.
    gl_SemanticsVolatile { SCOPES => is(&[0x8000]), int; }
    /// Orders no memory.
    gl_StorageSemanticsNone { SCOPES => is(&[0]), int; }
    /// Orders buffers.
    gl_StorageSemanticsBuffer { SCOPES => is(&[0x40]), int; }
    /// Orders shared variables.
    gl_StorageSemanticsShared { SCOPES => is(&[0x100]), int; }
    /// Orders images.
    gl_StorageSemanticsImage { SCOPES => is(&[0x800]), int; }
    /// Orders outputs.
    gl_StorageSemanticsOutput { SCOPES => is(&[0x1000]), int; }
    /// The left-hand factor.
    gl_MatrixUseA { COOPERATIVE_MATRICES => is(&[0]), int; }
    /// The right-hand factor.
    gl_MatrixUseB { COOPERATIVE_MATRICES => is(&[1]), int; }
    /// The sum.
    gl_MatrixUseAccumulator { COOPERATIVE_MATRICES => is(&[2]), int; }
    /// The sum stops at the ends of its range.
    gl_MatrixOperandsSaturatingAccumulation { COOPERATIVE_MATRICES => is(&[0x10]), int; }
    /// Row after row.
    gl_CooperativeMatrixLayoutRowMajor { COOPERATIVE_MATRICES => is(&[0]), int; }
    /// Column after column.
    gl_CooperativeMatrixLayoutColumnMajor { COOPERATIVE_MATRICES => is(&[1]), int; }
    /// In interleaved blocks of rows.
    gl_CooperativeMatrixLayoutRowBlockedInterleavedARM { COOPERATIVE_MATRICES => is(&[4202]), int; }
    /// In interleaved blocks of columns.
    gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM { COOPERATIVE_MATRICES => is(&[4203]), int; }
    /// An access outside the tensor is undefined.
    gl_CooperativeMatrixClampModeUndefinedNV { COOPERATIVE_MATRICES_2 => is(&[0]), int; }
    /// An access outside the tensor gives the clamp value.
    gl_CooperativeMatrixClampModeConstantNV { COOPERATIVE_MATRICES_2 => is(&[1]), int; }
    /// An access outside the tensor goes to the edge.
    gl_CooperativeMatrixClampModeClampToEdgeNV { COOPERATIVE_MATRICES_2 => is(&[2]), int; }
    /// An access outside the tensor repeats it.
    gl_CooperativeMatrixClampModeRepeatNV { COOPERATIVE_MATRICES_2 => is(&[3]), int; }
    /// An access outside the tensor mirrors it.
    gl_CooperativeMatrixClampModeMirrorRepeatNV { COOPERATIVE_MATRICES_2 => is(&[4]), int; }
    /// Combine each row.
    gl_CooperativeMatrixReduceRowNV { COOPERATIVE_MATRICES_2 => is(&[1]), int; }
    /// Combine each column.
    gl_CooperativeMatrixReduceColumnNV { COOPERATIVE_MATRICES_2 => is(&[2]), int; }
    /// Combine the whole matrix.
    gl_CooperativeMatrixReduceRowAndColumnNV { COOPERATIVE_MATRICES_2 => is(&[3]), int; }
    /// Combine each 2×2 block.
    gl_CooperativeMatrixReduce2x2NV { COOPERATIVE_MATRICES_2 => is(&[4]), int; }
    /// Combine each row.
    gl_CooperativeMatrixReduceRowEXT { MATRIX_MAINTENANCE => is(&[1]), int; }
    /// Combine each column.
    gl_CooperativeMatrixReduceColumnEXT { MATRIX_MAINTENANCE => is(&[2]), int; }
    /// Combine the whole matrix.
    gl_CooperativeMatrixReduceRowAndColumnEXT { MATRIX_MAINTENANCE => is(&[3]), int; }
    /// Combine each 2×2 block.
    gl_CooperativeMatrixReduce2x2EXT { MATRIX_MAINTENANCE => is(&[4]), int; }
    /// Read as 16-bit floats.
    gl_ComponentTypeFloat16NV { COMPONENT_TYPES => is(&[0]), int; }
    /// Read as 32-bit floats.
    gl_ComponentTypeFloat32NV { COMPONENT_TYPES => is(&[1]), int; }
    /// Read as 64-bit floats.
    gl_ComponentTypeFloat64NV { COMPONENT_TYPES => is(&[2]), int; }
    /// Read as 8-bit signed integers.
    gl_ComponentTypeSignedInt8NV { COMPONENT_TYPES => is(&[3]), int; }
    /// Read as 16-bit signed integers.
    gl_ComponentTypeSignedInt16NV { COMPONENT_TYPES => is(&[4]), int; }
    /// Read as 32-bit signed integers.
    gl_ComponentTypeSignedInt32NV { COMPONENT_TYPES => is(&[5]), int; }
    /// Read as 64-bit signed integers.
    gl_ComponentTypeSignedInt64NV { COMPONENT_TYPES => is(&[6]), int; }
    /// Read as 8-bit unsigned integers.
    gl_ComponentTypeUnsignedInt8NV { COMPONENT_TYPES => is(&[7]), int; }
    /// Read as 16-bit unsigned integers.
    gl_ComponentTypeUnsignedInt16NV { COMPONENT_TYPES => is(&[8]), int; }
    /// Read as 32-bit unsigned integers.
    gl_ComponentTypeUnsignedInt32NV { COMPONENT_TYPES => is(&[9]), int; }
    /// Read as 64-bit unsigned integers.
    gl_ComponentTypeUnsignedInt64NV { COMPONENT_TYPES => is(&[10]), int; }
    /// Read as 8-bit signed integers, four in a word.
    gl_ComponentTypeSignedInt8PackedNV { COMPONENT_TYPES => is(&[1000491000]), int; }
    /// Read as 8-bit unsigned integers, four in a word.
    gl_ComponentTypeUnsignedInt8PackedNV { COMPONENT_TYPES => is(&[1000491001]), int; }
    /// Read as E4M3 floats.
    gl_ComponentTypeFloatE4M3NV { COMPONENT_TYPES => is(&[1000491002]), int; }
    /// Read as E5M2 floats.
    gl_ComponentTypeFloatE5M2NV { COMPONENT_TYPES => is(&[1000491003]), int; }
    /// Row after row.
    gl_CooperativeVectorMatrixLayoutRowMajorNV { COMPONENT_TYPES => is(&[0]), int; }
    /// Column after column.
    gl_CooperativeVectorMatrixLayoutColumnMajorNV { COMPONENT_TYPES => is(&[1]), int; }
    /// In the device's best order for inference.
    gl_CooperativeVectorMatrixLayoutInferencingOptimalNV { COMPONENT_TYPES => is(&[2]), int; }
    /// In the device's best order for training.
    gl_CooperativeVectorMatrixLayoutTrainingOptimalNV { COMPONENT_TYPES => is(&[3]), int; }
    /// The elements are not needed again soon.
    gl_TensorOperandsNonTemporalARM { TENSORS => is(&[1]), uint; }
    /// The next argument is what a read outside the tensor gives.
    gl_TensorOperandsOutOfBoundsValueARM { TENSORS => is(&[2]), uint; }
}

//! The SPIR-V extension that brings each capability, execution mode and built-in variable.

use spirv::Capability::{self, *};
use spirv::{BuiltIn, ExecutionMode};
use swizzle_glsl::newer::capability as newer;
use swizzle_glsl::{Extension, Extensions};

/// A version that never comes.
pub const NEVER: u8 = u8::MAX;

/// The extension that brings a capability, and the version from which it needs none.
/// Where a vendor's extension has been adopted, the shader's own `enabled` ones choose.
pub fn of_capability(number: u32, enabled: Extensions) -> Option<(&'static str, u8)> {
    let Some(capability) = Capability::from_u32(number) else {
        return Some((of_newer_capability(number)?, NEVER));
    };
    Some(match capability {
        DrawParameters => ("SPV_KHR_shader_draw_parameters", 3),
        MultiView => ("SPV_KHR_multiview", 3),
        DeviceGroup => ("SPV_KHR_device_group", 3),
        VariablePointers => ("SPV_KHR_variable_pointers", 3),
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
        VulkanMemoryModel => ("SPV_KHR_vulkan_memory_model", 5),
        DemoteToHelperInvocation => ("SPV_EXT_demote_to_helper_invocation", 6),
        DotProduct => ("SPV_KHR_integer_dot_product", 6),
        _ => (
            of_vendor_capability(capability, enabled).or(of_optional_capability(capability))?,
            NEVER,
        ),
    })
}

fn of_vendor_capability(capability: Capability, enabled: Extensions) -> Option<&'static str> {
    let (extension, name) = match capability {
        FragmentBarycentricKHR => {
            (Extension::NV_fragment_shader_barycentric, "SPV_NV_fragment_shader_barycentric")
        }
        FragmentDensityEXT => (Extension::NV_shading_rate_image, "SPV_NV_shading_rate"),
        ComputeDerivativeGroupQuadsKHR | ComputeDerivativeGroupLinearKHR => {
            (Extension::NV_compute_shader_derivatives, "SPV_NV_compute_shader_derivatives")
        }
        CooperativeMatrixReductionsNV | CooperativeMatrixPerElementOperationsNV => {
            (Extension::NV_cooperative_matrix2, "SPV_NV_cooperative_matrix2")
        }
        RayTracingOpacityMicromapEXT => {
            (Extension::EXT_opacity_micromap, "SPV_EXT_opacity_micromap")
        }
        _ => return None,
    };
    enabled.has(extension).then_some(name)
}

#[rustfmt::skip]
fn of_optional_capability(capability: Capability) -> Option<&'static str> {
    Some(match capability {
        AtomicStorageOps => "SPV_KHR_shader_atomic_counter_ops",
        BFloat16TypeKHR => "SPV_KHR_bfloat16",
        ComputeDerivativeGroupQuadsKHR | ComputeDerivativeGroupLinearKHR => "SPV_KHR_compute_shader_derivatives",
        CooperativeMatrixKHR => "SPV_KHR_cooperative_matrix",
        ExpectAssumeKHR => "SPV_KHR_expect_assume",
        FragmentBarycentricKHR => "SPV_KHR_fragment_shader_barycentric",
        FragmentShadingRateKHR => "SPV_KHR_fragment_shading_rate",
        GroupNonUniformRotateKHR => "SPV_KHR_subgroup_rotate",
        QuadControlKHR => "SPV_KHR_quad_control",
        RayCullMaskKHR => "SPV_KHR_ray_cull_mask",
        RayQueryKHR => "SPV_KHR_ray_query",
        RayTracingKHR => "SPV_KHR_ray_tracing",
        RayTracingOpacityMicromapEXT => "SPV_KHR_opacity_micromap",
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => "SPV_KHR_ray_tracing_position_fetch",
        SampleMaskPostDepthCoverage => "SPV_KHR_post_depth_coverage",
        ShaderClockKHR => "SPV_KHR_shader_clock",
        SubgroupBallotKHR => "SPV_KHR_shader_ballot",
        SubgroupVoteKHR => "SPV_KHR_subgroup_vote",
        UntypedPointersKHR => "SPV_KHR_untyped_pointers",
        WorkgroupMemoryExplicitLayoutKHR => "SPV_KHR_workgroup_memory_explicit_layout",

        AtomicFloat16AddEXT => "SPV_EXT_shader_atomic_float16_add",
        AtomicFloat32AddEXT | AtomicFloat64AddEXT => "SPV_EXT_shader_atomic_float_add",
        AtomicFloat16MinMaxEXT | AtomicFloat32MinMaxEXT | AtomicFloat64MinMaxEXT => "SPV_EXT_shader_atomic_float_min_max",
        CooperativeMatrixReductionsNV | CooperativeMatrixPerElementOperationsNV => "SPV_EXT_cooperative_matrix_maintenance1",
        DescriptorHeapEXT => "SPV_EXT_descriptor_heap",
        Float8EXT => "SPV_EXT_float8",
        FragmentDensityEXT => "SPV_EXT_fragment_invocation_density",
        FragmentFullyCoveredEXT => "SPV_EXT_fragment_fully_covered",
        FragmentShaderPixelInterlockEXT | FragmentShaderSampleInterlockEXT | FragmentShaderShadingRateInterlockEXT => {
            "SPV_EXT_fragment_shader_interlock"
        }
        Int64ImageEXT => "SPV_EXT_shader_image_int64",
        LongVectorEXT => "SPV_EXT_long_vector",
        MeshShadingEXT => "SPV_EXT_mesh_shader",
        ReplicatedCompositesEXT => "SPV_EXT_replicated_composites",
        Shader64BitIndexingEXT => "SPV_EXT_shader_64bit_indexing",
        ShaderInvocationReorderEXT => "SPV_EXT_shader_invocation_reorder",
        ShaderViewportIndexLayerEXT => "SPV_EXT_shader_viewport_index_layer",
        SplitBarrierINTEL => "SPV_EXT_split_barrier",
        StencilExportEXT => "SPV_EXT_shader_stencil_export",
        TileImageColorReadAccessEXT | TileImageDepthReadAccessEXT | TileImageStencilReadAccessEXT => "SPV_EXT_shader_tile_image",

        Float16ImageAMD => "SPV_AMD_gpu_shader_half_float_fetch",
        FragmentMaskAMD => "SPV_AMD_shader_fragment_mask",
        Groups => "SPV_AMD_shader_ballot",
        ImageGatherBiasLodAMD => "SPV_AMD_texture_gather_bias_lod",
        ImageReadWriteLodAMD => "SPV_AMD_shader_image_load_store_lod",
        CooperativeMatrixLayoutsARM => "SPV_ARM_cooperative_matrix_layouts",
        CoreBuiltinsARM => "SPV_ARM_core_builtins",
        TensorsARM => "SPV_ARM_tensors",
        IntegerFunctions2INTEL => "SPV_INTEL_shader_integer_functions2",
        AtomicFloat16VectorNV => "SPV_NV_shader_atomic_fp16_vector",
        CooperativeMatrixBlockLoadsNV | CooperativeMatrixConversionsNV | CooperativeMatrixTensorAddressingNV => "SPV_NV_cooperative_matrix2",
        CooperativeMatrixNV => "SPV_NV_cooperative_matrix",
        CooperativeVectorNV => "SPV_NV_cooperative_vector",
        DisplacementMicromapNV | RayTracingDisplacementMicromapNV => "SPV_NV_displacement_micromap",
        GeometryShaderPassthroughNV => "SPV_NV_geometry_shader_passthrough",
        GroupNonUniformPartitionedEXT => "SPV_NV_shader_subgroup_partitioned",
        ImageFootprintNV => "SPV_NV_shader_image_footprint",
        MeshShadingNV => "SPV_NV_mesh_shader",
        PerViewAttributesNV => "SPV_NVX_multiview_per_view_attributes",
        PushConstantBanksNV => "SPV_NV_push_constant_bank",
        RayTracingClusterAccelerationStructureNV => "SPV_NV_cluster_acceleration_structure",
        RayTracingMotionBlurNV => "SPV_NV_ray_tracing_motion_blur",
        RayTracingNV => "SPV_NV_ray_tracing",
        RayTracingSpheresGeometryNV | RayTracingLinearSweptSpheresGeometryNV => "SPV_NV_linear_swept_spheres",
        SampleMaskOverrideCoverageNV => "SPV_NV_sample_mask_override_coverage",
        ShaderInvocationReorderNV => "SPV_NV_shader_invocation_reorder",
        ShaderSMBuiltinsNV => "SPV_NV_shader_sm_builtins",
        ShaderStereoViewNV => "SPV_NV_stereo_view_rendering",
        ShaderViewportMaskNV => "SPV_NV_viewport_array2",
        TensorAddressingNV => "SPV_NV_tensor_addressing",
        CooperativeMatrixConversionQCOM => "SPV_QCOM_cooperative_matrix_conversion",
        TextureBlockMatchQCOM | TextureBoxFilterQCOM | TextureSampleWeightedQCOM => "SPV_QCOM_image_processing",
        TextureBlockMatch2QCOM => "SPV_QCOM_image_processing2",
        TileShadingQCOM => "SPV_QCOM_tile_shading",
        _ => return None,
    })
}

fn of_newer_capability(number: u32) -> Option<&'static str> {
    Some(match number.try_into().ok()? {
        newer::FLOAT6..=newer::BITCAST_EXTRACT => "SPV_EXT_ocp_microscaling_types",
        newer::ABORT => "SPV_KHR_abort",
        newer::CONSTANT_DATA => "SPV_KHR_constant_data",
        newer::OPACITY_MICROMAP_EXECUTION_MODE => "SPV_KHR_opacity_micromap",
        newer::COOPERATIVE_MATRIX_CONVERSIONS | newer::COOPERATIVE_MATRIX_GET_COORDINATE => {
            "SPV_EXT_cooperative_matrix_maintenance1"
        }
        newer::COOPERATIVE_MATRIX_DECODE_VECTOR => "SPV_NV_cooperative_matrix_decode_vector",
        newer::MULTIPLE_WAIT_QUEUES => "SPV_QCOM_multiple_wait_queues",
        newer::IMAGE_GATHER_LINEAR | newer::IMAGE_GATHER_EXTENDED_MODES => {
            "SPV_QCOM_image_processing3"
        }
        _ => return None,
    })
}

/// For the modes that have an extension and no capability.
pub fn of_mode(mode: ExecutionMode) -> Option<&'static str> {
    use ExecutionMode::*;
    Some(match mode {
        SubgroupUniformControlFlowKHR => "SPV_KHR_subgroup_uniform_control_flow",
        MaximallyReconvergesKHR => "SPV_KHR_maximal_reconvergence",
        EarlyAndLateFragmentTestsAMD
        | StencilRefUnchangedFrontAMD
        | StencilRefGreaterFrontAMD
        | StencilRefLessFrontAMD
        | StencilRefUnchangedBackAMD
        | StencilRefGreaterBackAMD
        | StencilRefLessBackAMD => "SPV_AMD_shader_early_and_late_fragment_tests",
        _ => return None,
    })
}

/// For the built-in variables that have an extension and no capability.
pub fn of_builtin(builtin: BuiltIn) -> Option<&'static str> {
    use BuiltIn::*;
    matches!(
        builtin,
        BaryCoordNoPerspAMD
            | BaryCoordNoPerspCentroidAMD
            | BaryCoordNoPerspSampleAMD
            | BaryCoordSmoothAMD
            | BaryCoordSmoothCentroidAMD
            | BaryCoordSmoothSampleAMD
            | BaryCoordPullModelAMD
    )
    .then_some("SPV_AMD_shader_explicit_vertex_parameter")
}

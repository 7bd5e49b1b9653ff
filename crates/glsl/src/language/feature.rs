//! The gates of the language's features, where more than one table or rule needs them.

use spirv::Capability;

use super::Extension::*;
pub(crate) use super::gate::NEVER;
use super::{Gate, Stage, Stages};

pub const V120: Gate = Gate::since(120, 300);
pub const V130: Gate = Gate::since(130, 300);
pub const V140: Gate = Gate::since(140, 300);
pub const V150: Gate = Gate::since(150, 300);
pub const DESKTOP: Gate = Gate::desktop(110);
/// What the core profile lost in 1.40.
pub const FIXED_FUNCTION: Gate = DESKTOP.removed(140, NEVER).opengl();
/// What 1.30 deprecated and drivers keep in the core profile until 4.20.
pub const DEPRECATED: Gate = Gate::ALWAYS.removed(420, 300);

pub const PRECISION: Gate = Gate::since(130, 100);
pub const PACK_420: Gate = Gate::desktop(420).or(&[ARB_shading_language_420pack]);
/// Qualifiers in any order, several `layout`s, and `binding`.
pub const FREE_QUALIFIERS: Gate = Gate::since(420, 310).or(&[ARB_shading_language_420pack]);
pub const ENHANCED_LAYOUTS: Gate = Gate::desktop(440).or(&[ARB_enhanced_layouts]);
pub const ARRAYS_OF_ARRAYS: Gate = Gate::since(430, 310).or(&[ARB_arrays_of_arrays]);
pub const UNIFORM_BLOCKS: Gate = V140.or(&[ARB_uniform_buffer_object]);
pub const BUFFER_BLOCKS: Gate = Gate::since(430, 310).or(&[ARB_shader_storage_buffer_object]);
pub const IO_BLOCKS: Gate = Gate::since(150, 320).or(&[OES_shader_io_blocks, EXT_shader_io_blocks]);
pub const ATTRIBUTE_LOCATIONS: Gate =
    Gate::since(330, 300).or(&[ARB_explicit_attrib_location, ARB_separate_shader_objects]);
pub const VARYING_LOCATIONS: Gate =
    Gate::since(410, 310).or(&[ARB_separate_shader_objects, ARB_enhanced_layouts]);
pub const UNIFORM_LOCATIONS: Gate = Gate::since(430, 310).or(&[ARB_explicit_uniform_location]);
pub const IMAGES: Gate = Gate::since(420, 310).or(&[ARB_shader_image_load_store]);
pub const MEMORY_QUALIFIERS: Gate = IMAGES.or(&[ARB_shader_storage_buffer_object]);
pub const ATOMIC_COUNTERS: Gate =
    Gate::since(420, 310).or(&[ARB_shader_atomic_counters]).opengl_or_relaxed();
pub const SUBROUTINES: Gate = Gate::desktop(400).or(&[ARB_shader_subroutine]).opengl();
pub const GPU_SHADER5: Gate =
    Gate::since(400, 320).or(&[ARB_gpu_shader5, OES_gpu_shader5, EXT_gpu_shader5]);
pub const DESKTOP_GPU_SHADER5: Gate = Gate::desktop(400).or(&[ARB_gpu_shader5]);
/// The part of `gpu_shader5` that ES 3.10 took in.
pub const BIT_FUNCTIONS: Gate = Gate::since(400, 310).or(&[ARB_gpu_shader5]);
pub const SAMPLE_INTERPOLATION: Gate =
    Gate::since(400, 320).or(&[ARB_gpu_shader5, OES_shader_multisample_interpolation]);
pub const CONSERVATIVE_DEPTH: Gate =
    Gate::desktop(420).or(&[ARB_conservative_depth, EXT_conservative_depth]);
pub const DUAL_SOURCE_BLENDING: Gate = Gate::with(&[EXT_blend_func_extended]);

pub const COMPUTE: Gate = Gate::since(430, 310).or(&[ARB_compute_shader]);
pub const GEOMETRY: Gate = Gate::since(150, 320).or(&[OES_geometry_shader, EXT_geometry_shader]);
pub const TESSELLATION: Gate = Gate::since(400, 320).or(&[
    ARB_tessellation_shader,
    OES_tessellation_shader,
    EXT_tessellation_shader,
]);
pub const MESH: Gate = Gate::with(&[EXT_mesh_shader]).vulkan();
pub const RAY_TRACING: Gate = Gate::with(&[EXT_ray_tracing]).vulkan();
pub const DESCRIPTOR_HEAPS: Gate =
    Gate::with(&[EXT_descriptor_heap, EXT_structured_descriptor_heap]).vulkan();
pub const STRUCTURED_HEAPS: Gate = Gate::with(&[EXT_structured_descriptor_heap]).vulkan();
pub const RAY_QUERY: Gate = Gate::with(&[EXT_ray_query]).vulkan();
pub const RAYS: Gate = RAY_TRACING.or(&[EXT_ray_query]);
pub const MESH_NV: Gate = Gate::with(&[NV_mesh_shader]);
pub const RAY_TRACING_NV: Gate = Gate::with(&[NV_ray_tracing]).vulkan();
pub const HIT_OBJECTS: Gate = Gate::with(&[EXT_shader_invocation_reorder]).vulkan();
pub const HIT_OBJECTS_NV: Gate = Gate::with(&[NV_shader_invocation_reorder]).vulkan();
pub const TILE_IMAGES: Gate = Gate::with(&[EXT_shader_tile_image]).vulkan().only(Stages::FRAGMENT);
pub const TILE_SHADING: Gate =
    Gate::with(&[QCOM_tile_shading]).vulkan().needs(Capability::TileShadingQCOM);
pub const MEMORY_SCOPES: Gate = Gate::with(&[KHR_memory_scope_semantics]);
pub const INTRINSICS: Gate = Gate::with(&[EXT_spirv_intrinsics]);
pub const COOPERATIVE_MATRICES: Gate = Gate::with(&[KHR_cooperative_matrix]);
pub const COOPERATIVE_MATRICES_NV: Gate = Gate::with(&[NV_cooperative_matrix]);
pub const COOPERATIVE_MATRICES_2: Gate = Gate::with(&[NV_cooperative_matrix2]);
pub const MATRIX_MAINTENANCE: Gate = Gate::with(&[EXT_cooperative_matrix_maintenance1]);
pub const COOPERATIVE_VECTORS: Gate = Gate::with(&[NV_cooperative_vector]);
pub const TENSORS: Gate = Gate::with(&[ARM_tensors]).vulkan();
pub const WIDE_INDICES: Gate = Gate::with(&[EXT_shader_64bit_indexing]);
pub const INT64_IMAGES: Gate = Gate::with(&[EXT_shader_image_int64]);
pub const EXPLICIT_INTERPOLATION: Gate = Gate::with(&[AMD_shader_explicit_vertex_parameter]);
pub const VIEWPORT_MASKS: Gate =
    Gate::with(&[NV_viewport_array2]).needs(Capability::ShaderViewportMaskNV);
pub const STEREO_VIEWS: Gate =
    Gate::with(&[NV_stereo_view_rendering]).needs(Capability::ShaderStereoViewNV);
pub const STENCIL_EXPORT: Gate = Gate::with(&[ARB_shader_stencil_export])
    .only(Stages::FRAGMENT)
    .needs(Capability::StencilExportEXT);
pub const INTERLOCK: Gate = Gate::with(&[ARB_fragment_shader_interlock]).only(Stages::FRAGMENT);
pub const WORKGROUP_DERIVATIVES: Gate =
    Gate::with(&[KHR_compute_shader_derivatives, NV_compute_shader_derivatives])
        .only(Stages::WORKGROUP);
pub const BUFFER_REFERENCE: Gate = Gate::with(&[EXT_buffer_reference]).vulkan();
pub const NONUNIFORM: Gate = Gate::with(&[EXT_nonuniform_qualifier]);
pub const BARYCENTRIC: Gate = Gate::with(&[EXT_fragment_shader_barycentric])
    .only(Stages::FRAGMENT)
    .needs(Capability::FragmentBarycentricKHR);
pub const BARYCENTRIC_NV: Gate = Gate::with(&[NV_fragment_shader_barycentric])
    .only(Stages::FRAGMENT)
    .needs(Capability::FragmentBarycentricKHR);
pub const DEMOTE: Gate =
    Gate::with(&[EXT_demote_to_helper_invocation]).needs(Capability::DemoteToHelperInvocation);

pub const FLOAT64: Gate =
    Gate::desktop(400).or(&[ARB_gpu_shader_fp64, EXT_shader_explicit_arithmetic_types_float64]);
pub const INT64: Gate =
    Gate::with(&[ARB_gpu_shader_int64, EXT_shader_explicit_arithmetic_types_int64]);
pub const FLOAT16: Gate =
    Gate::with(&[EXT_shader_explicit_arithmetic_types_float16, AMD_gpu_shader_half_float]);
pub const INT16: Gate =
    Gate::with(&[EXT_shader_explicit_arithmetic_types_int16, AMD_gpu_shader_int16]);
pub const INT8: Gate = Gate::with(&[EXT_shader_explicit_arithmetic_types_int8]);
pub const EXPLICIT_TYPES: Gate = Gate::with(super::extension::EXPLICIT_TYPE_PARTS);

/// Where arithmetic on `kind` exists. The storage extensions give some types without it.
pub const fn arithmetic(kind: swizzle_core::ScalarKind) -> &'static Gate {
    use swizzle_core::ScalarKind::*;
    match kind {
        Bool | I32 | F32 => &Gate::ALWAYS,
        U32 => &V130,
        F64 => &FLOAT64,
        I64 | U64 => &INT64,
        F16 => &FLOAT16,
        I16 | U16 => &INT16,
        I8 | U8 => &INT8,
        _ => &const { Gate::with(&[]) },
    }
}

/// Where `kind` can be the type of a variable or a literal.
pub const fn values(kind: swizzle_core::ScalarKind) -> &'static Gate {
    use swizzle_core::ScalarKind::*;
    match kind {
        BF16 => &const { Gate::with(&[EXT_bfloat16]) },
        E5M2 => &const { Gate::with(&[EXT_float_e5m2]) },
        E4M3 => &const { Gate::with(&[EXT_float_e4m3]) },
        E3M2 => &const { Gate::with(&[EXT_float_e3m2]) },
        E2M3 => &const { Gate::with(&[EXT_float_e2m3]) },
        E2M1 => &const { Gate::with(&[EXT_float_e2m1]) },
        UE8M0 => &const { Gate::with(&[EXT_float_ue8m0]) },
        MxInt8 => &const { Gate::with(&[EXT_float_mxint8]) },
        _ => arithmetic(kind),
    }
}

pub const fn stage(stage: Stage) -> &'static Gate {
    match stage {
        Stage::Vertex | Stage::Fragment => &Gate::ALWAYS,
        Stage::Geometry => &GEOMETRY,
        Stage::TessControl | Stage::TessEvaluation => &TESSELLATION,
        Stage::Compute => &COMPUTE,
        Stage::Task | Stage::Mesh => &const { Gate::with(&[EXT_mesh_shader, NV_mesh_shader]) },
        // One that uses nothing of the extension, as an empty miss shader, need not name it.
        _ => &const { Gate::desktop(460).or(&[EXT_ray_tracing, NV_ray_tracing]).vulkan() },
    }
}

//! The extensions that the compiler supports.

use super::gate::NEVER;
use super::{Gate, Language, Target};

macro_rules! extensions {
    ($($gate:expr => $($name:ident),+;)*) => {
        /// An extension, by its name without `GL_`.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Extension { $($($name,)+)* }

        const COUNT: usize = [$($(Extension::$name,)+)*].len();

        static TABLE: &[(Extension, &str, Gate)] =
            &[$($((Extension::$name, concat!("GL_", stringify!($name)), $gate),)+)*];
    };
}

const fn es(version: u16) -> Gate {
    Gate::since(NEVER, version)
}

// Each row: where these extensions can be enabled.
extensions! {
    Gate::desktop(110) =>
        ARB_shading_language_420pack, ARB_enhanced_layouts, ARB_arrays_of_arrays,
        ARB_uniform_buffer_object, ARB_shader_storage_buffer_object, ARB_shader_image_load_store,
        ARB_shader_image_size, ARB_shader_atomic_counters, ARB_compute_shader,
        ARB_tessellation_shader, ARB_explicit_attrib_location, ARB_explicit_uniform_location,
        ARB_separate_shader_objects, ARB_texture_rectangle, ARB_texture_cube_map_array,
        ARB_texture_gather, ARB_texture_multisample, ARB_texture_query_lod,
        ARB_texture_query_levels, ARB_shader_texture_lod, ARB_shader_bit_encoding,
        ARB_shading_language_packing, ARB_derivative_control, ARB_fragment_coord_conventions,
        ARB_conservative_depth, ARB_sample_shading, ARB_viewport_array, ARB_shader_draw_parameters,
        ARB_cull_distance, ARB_shader_subroutine, ARB_shader_viewport_layer_array,
        ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit, ARB_gpu_shader_int64, ARB_gpu_shader5,
        ARB_draw_buffers, EXT_shader_image_load_formatted, ARB_draw_instanced, EXT_draw_instanced,
        ARB_shader_texture_image_samples, ARB_shader_atomic_counter_ops, ARB_shader_group_vote,
        ARB_shader_ballot, ARB_shader_clock, ARB_shader_stencil_export, ARB_sparse_texture2,
        ARB_sparse_texture_clamp, ARB_fragment_shader_interlock, ARB_post_depth_coverage;
    Gate::desktop(140) =>
        AMD_gpu_shader_half_float, AMD_gpu_shader_half_float_fetch, AMD_gpu_shader_int16,
        AMD_gcn_shader, AMD_shader_ballot, AMD_shader_trinary_minmax, AMD_shader_fragment_mask,
        AMD_shader_explicit_vertex_parameter, AMD_shader_image_load_store_lod,
        AMD_texture_gather_bias_lod, INTEL_shader_integer_functions2,
        NV_gpu_shader5, NV_shader_atomic_int64, NV_shader_atomic_fp16_vector, NV_viewport_array2,
        NV_stereo_view_rendering, NVX_multiview_per_view_attributes, NV_geometry_shader_passthrough,
        NV_sample_mask_override_coverage, NV_conservative_raster_underestimation,
        NV_shader_texture_footprint, NV_explicit_typecast, NV_desktop_lowp_mediump;

    es(100).removed(NEVER, 300) =>
        EXT_frag_depth, EXT_shader_texture_lod, OES_texture_3D;
    es(100) =>
        OES_standard_derivatives, EXT_draw_buffers, OES_EGL_image_external, ANGLE_multi_draw,
        EXT_blend_func_extended;
    es(300) =>
        OES_EGL_image_external_essl3, ANGLE_clip_cull_distance, EXT_clip_cull_distance,
        OES_sample_variables, OES_shader_multisample_interpolation, EXT_conservative_depth,
        NV_shader_noperspective_interpolation;
    Gate::since(130, 300) =>
        OVR_multiview, OVR_multiview2, KHR_blend_equation_advanced, EXT_texture_shadow_lod, EXT_shader_integer_mix;
    es(310) =>
        OES_geometry_shader, EXT_geometry_shader, OES_geometry_point_size, EXT_geometry_point_size,
        OES_tessellation_shader, EXT_tessellation_shader, OES_tessellation_point_size,
        EXT_tessellation_point_size, OES_shader_io_blocks, EXT_shader_io_blocks, OES_gpu_shader5,
        EXT_gpu_shader5, OES_shader_image_atomic, OES_texture_buffer, EXT_texture_buffer,
        OES_texture_cube_map_array, EXT_texture_cube_map_array,
        OES_texture_storage_multisample_2d_array, EXT_shader_implicit_conversions,
        EXT_shader_non_constant_global_initializers, ANDROID_extension_pack_es31a;

    Gate::ALWAYS =>
        GOOGLE_include_directive, GOOGLE_cpp_style_line_directive, EXT_control_flow_attributes,
        EXT_control_flow_attributes2, EXT_function_control_attributes;
    Gate::desktop(110) => ARB_shading_language_include;
    Gate::since(140, 310) =>
        EXT_shader_16bit_storage, EXT_shader_8bit_storage, EXT_shader_explicit_arithmetic_types,
        EXT_shader_explicit_arithmetic_types_int8, EXT_shader_explicit_arithmetic_types_int16,
        EXT_shader_explicit_arithmetic_types_int32, EXT_shader_explicit_arithmetic_types_int64,
        EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types_float32,
        EXT_shader_explicit_arithmetic_types_float64,
        KHR_shader_subgroup_basic, KHR_shader_subgroup_vote, KHR_shader_subgroup_ballot,
        KHR_shader_subgroup_arithmetic, KHR_shader_subgroup_shuffle,
        KHR_shader_subgroup_shuffle_relative, KHR_shader_subgroup_clustered,
        KHR_shader_subgroup_quad, EXT_demote_to_helper_invocation, EXT_nonuniform_qualifier,
        EXT_scalar_block_layout, EXT_fragment_shader_barycentric, NV_fragment_shader_barycentric,
        KHR_shader_subgroup_rotate, NV_shader_subgroup_partitioned, EXT_shader_quad_control,
        EXT_shader_subgroup_extended_types_int8, EXT_shader_subgroup_extended_types_int16,
        EXT_shader_subgroup_extended_types_int64, EXT_shader_subgroup_extended_types_float16,
        EXT_subgroup_uniform_control_flow, EXT_maximal_reconvergence, EXT_terminate_invocation,
        KHR_memory_scope_semantics, EXT_nontemporal_keyword, EXT_split_barrier,
        EXT_shader_atomic_int64, EXT_shader_atomic_float, EXT_shader_atomic_float2,
        EXT_shader_image_int64, EXT_shader_realtime_clock, EXT_null_initializer,
        EXT_shared_memory_block, EXT_uniform_buffer_unsized_array, EXT_shader_64bit_indexing,
        EXT_spirv_intrinsics, EXT_expect_assume, EXT_integer_dot_product, EXT_long_vector,
        EXT_spec_constant_composites, EXT_texture_offset_non_const, EXT_post_depth_coverage,
        EXT_bfloat16, EXT_float_e5m2, EXT_float_e4m3, EXT_float_e3m2, EXT_float_e2m3,
        EXT_float_e2m1, EXT_float_ue8m0, EXT_float_mxint8,
        EXT_device_group, EXT_fragment_invocation_density, NV_shading_rate_image,
        KHR_compute_shader_derivatives, NV_compute_shader_derivatives, NV_mesh_shader,
        AMD_shader_early_and_late_fragment_tests, NV_shader_sm_builtins, ARM_shader_core_builtins,
        KHR_cooperative_matrix, EXT_cooperative_matrix_maintenance1, NV_cooperative_matrix,
        NV_integer_cooperative_matrix, NV_cooperative_matrix2, NV_cooperative_matrix_decode_vector,
        NV_cooperative_vector, QCOM_cooperative_matrix_conversion, QCOM_multiple_wait_queues,
        QCOM_image_processing, QCOM_image_processing2, QCOM_image_processing3;
    Gate::VULKAN =>
        EXT_samplerless_texture_functions, EXT_buffer_reference, EXT_buffer_reference2,
        EXT_descriptor_heap, EXT_structured_descriptor_heap,
        EXT_buffer_reference_uvec2, EXT_debug_printf, EXT_multiview, EXT_fragment_shading_rate,
        EXT_ray_tracing, EXT_ray_query, EXT_ray_tracing_position_fetch, EXT_mesh_shader,
        EXT_ray_flags_primitive_culling, EXT_ray_cull_mask, EXT_opacity_micromap,
        EXT_opacity_micromap_ray_query_mode, EXT_shader_invocation_reorder, NV_ray_tracing,
        NV_ray_tracing_motion_blur, NV_shader_invocation_reorder, NV_displacement_micromap,
        NV_cluster_acceleration_structure, NV_linear_swept_spheres, NV_push_constant_bank,
        EXT_abort, EXT_optional_input_attachment_index, EXT_shader_tile_image, QCOM_tile_shading,
        ARM_tensors, ARM_tensors_bfloat16, ARM_tensors_float_e5m2, ARM_tensors_float_e4m3;
}

use Extension::*;

const WEBGL1: Extensions = Extensions::of(&[
    OES_standard_derivatives,
    EXT_frag_depth,
    EXT_draw_buffers,
    EXT_shader_texture_lod,
    ANGLE_multi_draw,
    EXT_blend_func_extended,
]);

const WEBGL2: Extensions = Extensions::of(&[
    ANGLE_multi_draw,
    ANGLE_clip_cull_distance,
    OVR_multiview2,
    OES_sample_variables,
    OES_shader_multisample_interpolation,
    EXT_blend_func_extended,
    EXT_conservative_depth,
    NV_shader_noperspective_interpolation,
]);

impl Extension {
    pub fn all() -> impl Iterator<Item = Extension> {
        TABLE.iter().map(|&(extension, ..)| extension)
    }

    /// Looks up the full name, with `GL_`.
    pub fn from_name(name: &str) -> Option<Extension> {
        TABLE.iter().find(|(_, known, _)| *known == name).map(|&(extension, ..)| extension)
    }

    /// The full name, with `GL_`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub(crate) fn gate(self) -> &'static Gate {
        &TABLE[self as usize].2
    }

    /// Whether a shader of this version and target may enable it.
    pub fn exists_in(self, language: &Language) -> bool {
        language.allows(self.gate())
            && match language.target {
                Target::WebGl1 => WEBGL1.has(self),
                Target::WebGl2 => WEBGL2.has(self),
                Target::OpenGl | Target::Vulkan { .. } => true,
            }
    }

    /// Itself and those that enabling it enables.
    pub(crate) fn with_implied(self) -> Extensions {
        let implied: &[Extension] = match self {
            OES_geometry_shader | OES_tessellation_shader => &[OES_shader_io_blocks],
            EXT_geometry_shader | EXT_tessellation_shader => &[EXT_shader_io_blocks],
            OVR_multiview2 => &[OVR_multiview],
            GOOGLE_include_directive => &[GOOGLE_cpp_style_line_directive],
            EXT_buffer_reference2 | EXT_buffer_reference_uvec2 => &[EXT_buffer_reference],
            KHR_shader_subgroup_vote
            | KHR_shader_subgroup_ballot
            | KHR_shader_subgroup_arithmetic
            | KHR_shader_subgroup_shuffle
            | KHR_shader_subgroup_shuffle_relative
            | KHR_shader_subgroup_clustered
            | KHR_shader_subgroup_quad
            | KHR_shader_subgroup_rotate
            | NV_shader_subgroup_partitioned => &[KHR_shader_subgroup_basic],
            EXT_shader_subgroup_extended_types_int8 => &[EXT_shader_explicit_arithmetic_types_int8],
            EXT_shader_subgroup_extended_types_int16 => {
                &[EXT_shader_explicit_arithmetic_types_int16]
            }
            EXT_shader_subgroup_extended_types_int64 => {
                &[EXT_shader_explicit_arithmetic_types_int64]
            }
            EXT_shader_subgroup_extended_types_float16 => {
                &[EXT_shader_explicit_arithmetic_types_float16]
            }
            NV_integer_cooperative_matrix => &[NV_cooperative_matrix],
            NV_cooperative_matrix2 | EXT_cooperative_matrix_maintenance1 => {
                &[KHR_cooperative_matrix]
            }
            NV_gpu_shader5 => {
                &[ARB_gpu_shader5, ARB_gpu_shader_fp64, EXT_shader_explicit_arithmetic_types]
            }
            ANDROID_extension_pack_es31a => &[
                KHR_blend_equation_advanced,
                OES_sample_variables,
                OES_shader_image_atomic,
                OES_shader_multisample_interpolation,
                OES_texture_storage_multisample_2d_array,
                EXT_geometry_shader,
                EXT_gpu_shader5,
                EXT_tessellation_shader,
                EXT_texture_buffer,
                EXT_texture_cube_map_array,
            ],
            EXT_shader_explicit_arithmetic_types => EXPLICIT_TYPE_PARTS,
            _ => &[],
        };
        implied.iter().fold(Extensions::of(&[self]), |all, it| all.union(it.with_implied()))
    }
}

/// The words of a set, which grows with the table.
const WORDS: usize = COUNT.div_ceil(64);

/// A set of extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extensions([u64; WORDS]);

impl Extensions {
    pub const NONE: Extensions = Extensions([0; WORDS]);

    pub const fn of(extensions: &[Extension]) -> Extensions {
        Extensions::NONE.with(extensions)
    }

    pub(crate) const fn with(mut self, mut extensions: &[Extension]) -> Extensions {
        while let [first, rest @ ..] = extensions {
            self.0[*first as usize / 64] |= 1 << (*first as usize % 64);
            extensions = rest;
        }
        self
    }

    pub fn union(self, other: Extensions) -> Extensions {
        Extensions(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    pub(crate) fn without(self, other: Extensions) -> Extensions {
        Extensions(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }

    /// Whether the two sets have a member in common.
    #[inline]
    pub fn meets(self, other: Extensions) -> bool {
        self.0.iter().zip(other.0).any(|(own, theirs)| own & theirs != 0)
    }

    #[inline]
    pub const fn has(self, extension: Extension) -> bool {
        self.0[extension as usize / 64] >> (extension as usize % 64) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::all().filter(move |&extension| self.has(extension))
    }
}

/// What `EXT_shader_explicit_arithmetic_types` stands for.
pub(crate) const EXPLICIT_TYPE_PARTS: &[Extension] = {
    use Extension::*;
    &[
        EXT_shader_explicit_arithmetic_types_int8,
        EXT_shader_explicit_arithmetic_types_int16,
        EXT_shader_explicit_arithmetic_types_int32,
        EXT_shader_explicit_arithmetic_types_int64,
        EXT_shader_explicit_arithmetic_types_float16,
        EXT_shader_explicit_arithmetic_types_float32,
        EXT_shader_explicit_arithmetic_types_float64,
    ]
};

//! The extensions that the compiler supports.

use super::gate::NEVER;
use super::{Gate, Language, Target};

macro_rules! extensions {
    ($($gate:expr => $($name:ident),+;)*) => {
        /// An extension, by its name without `GL_`.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Extension { $($($name,)+)* }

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
        ARB_draw_buffers, EXT_shader_image_load_formatted;

    es(100).removed(NEVER, 300) =>
        EXT_frag_depth, EXT_shader_texture_lod, OES_texture_3D;
    es(100) =>
        OES_standard_derivatives, EXT_draw_buffers, OES_EGL_image_external, ANGLE_multi_draw,
        EXT_blend_func_extended;
    es(300) =>
        OES_EGL_image_external_essl3, ANGLE_clip_cull_distance, EXT_clip_cull_distance,
        OES_sample_variables, OES_shader_multisample_interpolation, EXT_conservative_depth,
        NV_shader_noperspective_interpolation;
    Gate::since(130, 300) => OVR_multiview, OVR_multiview2;
    es(310) =>
        OES_geometry_shader, EXT_geometry_shader, OES_geometry_point_size, EXT_geometry_point_size,
        OES_tessellation_shader, EXT_tessellation_shader, OES_tessellation_point_size,
        EXT_tessellation_point_size, OES_shader_io_blocks, EXT_shader_io_blocks, OES_gpu_shader5,
        EXT_gpu_shader5, OES_shader_image_atomic, OES_texture_buffer, EXT_texture_buffer;

    Gate::ALWAYS =>
        GOOGLE_include_directive, GOOGLE_cpp_style_line_directive, EXT_control_flow_attributes;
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
        EXT_scalar_block_layout, EXT_fragment_shader_barycentric;
    Gate::VULKAN =>
        EXT_samplerless_texture_functions, EXT_buffer_reference, EXT_buffer_reference2,
        EXT_buffer_reference_uvec2, EXT_debug_printf, EXT_multiview, EXT_fragment_shading_rate,
        EXT_ray_tracing, EXT_ray_query, EXT_ray_tracing_position_fetch, EXT_mesh_shader;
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
            | KHR_shader_subgroup_quad => &[KHR_shader_subgroup_basic],
            EXT_shader_explicit_arithmetic_types => EXPLICIT_TYPE_PARTS,
            _ => &[],
        };
        Extensions::of(implied).union(Extensions::of(&[self]))
    }
}

/// A set of extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extensions([u64; 2]);

impl Extensions {
    pub const NONE: Extensions = Extensions([0; 2]);

    pub const fn of(mut extensions: &[Extension]) -> Extensions {
        let mut words = [0; 2];
        while let [first, rest @ ..] = extensions {
            words[*first as usize / 64] |= 1 << (*first as usize % 64);
            extensions = rest;
        }
        Extensions(words)
    }

    pub const fn union(self, other: Extensions) -> Extensions {
        Extensions([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    pub(crate) const fn without(self, other: Extensions) -> Extensions {
        Extensions([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }

    /// Whether the two sets have a member in common.
    pub const fn meets(self, other: Extensions) -> bool {
        self.0[0] & other.0[0] | self.0[1] & other.0[1] != 0
    }

    pub const fn has(self, extension: Extension) -> bool {
        self.meets(Extensions::of(&[extension]))
    }

    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::all().filter(move |&extension| self.has(extension))
    }
}

/// What `EXT_shader_explicit_arithmetic_types` stands for.
pub(super) const EXPLICIT_TYPE_PARTS: &[Extension] = {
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

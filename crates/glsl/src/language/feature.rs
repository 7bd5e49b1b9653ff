//! The gates of the language's features, where more than one table or rule needs them.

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
pub const ATOMIC_COUNTERS: Gate = Gate::since(420, 310).or(&[ARB_shader_atomic_counters]).opengl();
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
pub const RAY_QUERY: Gate = Gate::with(&[EXT_ray_query]).vulkan();
pub const RAYS: Gate = RAY_TRACING.or(&[EXT_ray_query]);
pub const BUFFER_REFERENCE: Gate = Gate::with(&[EXT_buffer_reference]).vulkan();
pub const NONUNIFORM: Gate = Gate::with(&[EXT_nonuniform_qualifier]);
pub const BARYCENTRIC: Gate = Gate::with(&[EXT_fragment_shader_barycentric]).only(Stages::FRAGMENT);
pub const DEMOTE: Gate = Gate::with(&[EXT_demote_to_helper_invocation]);

pub const FLOAT64: Gate =
    Gate::desktop(400).or(&[ARB_gpu_shader_fp64, EXT_shader_explicit_arithmetic_types_float64]);
pub const INT64: Gate =
    Gate::with(&[ARB_gpu_shader_int64, EXT_shader_explicit_arithmetic_types_int64]);
pub const FLOAT16: Gate = Gate::with(&[EXT_shader_explicit_arithmetic_types_float16]);
pub const INT16: Gate = Gate::with(&[EXT_shader_explicit_arithmetic_types_int16]);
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
    }
}

pub const fn stage(stage: Stage) -> &'static Gate {
    match stage {
        Stage::Vertex | Stage::Fragment => &Gate::ALWAYS,
        Stage::Geometry => &GEOMETRY,
        Stage::TessControl | Stage::TessEvaluation => &TESSELLATION,
        Stage::Compute => &COMPUTE,
        Stage::Task | Stage::Mesh => &MESH,
        // One that uses nothing of the extension, as an empty miss shader, need not name it.
        _ => &const { Gate::desktop(460).or(&[EXT_ray_tracing]).vulkan() },
    }
}

//! The variables that single extensions bring.
#![allow(non_upper_case_globals)]

use swizzle_core::ScalarKind::U32;

use super::notation::*;
use super::raster::{
    MESH_PRIMITIVE_NV, MESH_VERTEX_NV, NOWHERE, PRIMITIVE_OUT, clip_distances, cull_distances,
};
use crate::Extension;

const fn under(extension: Extension, stages: Stages, capability: Cap) -> Gate {
    Gate::with(&[extension]).only(stages).needs(capability)
}

const ANYWHERE: Stages = Stages::all();
const FRAGMENT: Stages = Stages::FRAGMENT;
const ON_A_RAY: Stages = Stages::RAY_GEOMETRY.union(Stages::MISS);

const BALLOT: Gate = under(ARB_shader_ballot, ANYWHERE, Cap::SubgroupBallotKHR);
const MULTIPROCESSORS: Gate = under(NV_shader_sm_builtins, ANYWHERE, Cap::ShaderSMBuiltinsNV);
const CORES: Gate = under(ARM_shader_core_builtins, ANYWHERE, Cap::CoreBuiltinsARM);
const DENSITY: Gate = under(EXT_fragment_invocation_density, FRAGMENT, Cap::FragmentDensityEXT);
const RATE_IMAGE: Gate = under(NV_shading_rate_image, FRAGMENT, Cap::FragmentDensityEXT);
const VERTEX_PARAMETERS: Gate = EXPLICIT_INTERPOLATION.only(FRAGMENT);
const PER_VIEW: Gate =
    under(NVX_multiview_per_view_attributes, Stages::VERTEX_OUTPUT, Cap::PerViewAttributesNV);
const MESH_STAGE: Gate = MESH_NV.only(Stages::MESH);
const MESH_VIEWS: Gate = MESH_NV.only(Stages::TASK.union(Stages::MESH));
const MICRO_HITS: Gate =
    under(NV_displacement_micromap, Stages::RAY, Cap::RayTracingDisplacementMicromapNV);
const SPHERES: Gate = under(NV_linear_swept_spheres, Stages::HIT, Cap::RayTracingSpheresGeometryNV);
const SWEPT_SPHERES: Gate =
    under(NV_linear_swept_spheres, Stages::HIT, Cap::RayTracingLinearSweptSpheresGeometryNV);
const TILES: Gate = TILE_SHADING.only(FRAGMENT.union(Stages::COMPUTE));
const FOOTPRINTS: Gate = Gate::with(&[NV_shader_texture_footprint]);

const masks: BuiltinType = Array(&int, Length::Open);
const VIEWS: Length = Length::Limit("gl_MaxMeshViewCountNV");

macro_rules! footprint {
    ($name:literal, $dimensions:literal) => {
        Struct(
            $name,
            &[
                ("anchor", Type::Vector(U32, $dimensions)),
                ("offset", Type::Vector(U32, $dimensions)),
                ("mask", Type::Vector(U32, 2)),
                ("lod", Type::UINT),
                ("granularity", Type::UINT),
            ],
        )
    };
}

variables! {
    /// The number of the instance, from 0.
    gl_InstanceIDARB { Gate::with(&[ARB_draw_instanced]).only(Stages::VERTEX).opengl() => IN, int, InstanceId; }
    /// The device of the group that runs the shader.
    gl_DeviceIndex { under(EXT_device_group, ANYWHERE, Cap::DeviceGroup) => IN, int, DeviceIndex; }
    /// How many invocations a subgroup has.
    gl_SubGroupSizeARB { BALLOT => IN, uint, SubgroupSize; }
    /// Which invocation of its subgroup this is.
    gl_SubGroupInvocationARB { BALLOT => IN, uint, SubgroupLocalInvocationId; }
    /// A bit for this invocation.
    gl_SubGroupEqMaskARB { BALLOT => IN, uint64, SubgroupEqMask; }
    /// A bit for this invocation and those above.
    gl_SubGroupGeMaskARB { BALLOT => IN, uint64, SubgroupGeMask; }
    /// A bit for each invocation above this one.
    gl_SubGroupGtMaskARB { BALLOT => IN, uint64, SubgroupGtMask; }
    /// A bit for this invocation and those below.
    gl_SubGroupLeMaskARB { BALLOT => IN, uint64, SubgroupLeMask; }
    /// A bit for each invocation below this one.
    gl_SubGroupLtMaskARB { BALLOT => IN, uint64, SubgroupLtMask; }
    /// How many warps a multiprocessor can run.
    gl_WarpsPerSMNV { MULTIPROCESSORS => IN, uint, WarpsPerSMNV; }
    /// How many multiprocessors the device has.
    gl_SMCountNV { MULTIPROCESSORS => IN, uint, SMCountNV; }
    /// Which warp of its multiprocessor this is.
    gl_WarpIDNV { MULTIPROCESSORS => IN, uint, WarpIDNV; }
    /// Which multiprocessor this is.
    gl_SMIDNV { MULTIPROCESSORS => IN, uint, SMIDNV; }
    /// Which core this is.
    gl_CoreIDARM { CORES => IN, uint, CoreIDARM; }
    /// How many cores the device has.
    gl_CoreCountARM { CORES => IN, uint, CoreCountARM; }
    /// The highest `gl_CoreIDARM`.
    gl_CoreMaxIDARM { CORES => IN, uint, CoreMaxIDARM; }
    /// Which warp of its core this is.
    gl_WarpIDARM { CORES => IN, uint, WarpIDARM; }
    /// The highest `gl_WarpIDARM`.
    gl_WarpMaxIDARM { CORES => IN, uint, WarpMaxIDARM; }
    /// The value to test the stencil against.
    gl_FragStencilRefARB { STENCIL_EXPORT => OUT, int, FragStencilRefEXT; }
    /// How many pixels wide and high this fragment is.
    gl_FragSizeEXT { DENSITY => IN, ivec2, FragSizeEXT; }
    /// How many invocations a fragment may get.
    gl_FragInvocationCountEXT { DENSITY => IN, int, FragInvocationCountEXT; }
    /// How many pixels wide and high this fragment is.
    gl_FragmentSizeNV { RATE_IMAGE => IN, ivec2, FragSizeEXT; }
    /// How many invocations a pixel may get.
    gl_InvocationsPerPixelNV { RATE_IMAGE => IN, int, FragInvocationCountEXT; }
    /// Whether the primitive covers the whole pixel.
    gl_FragFullyCoveredNV { under(NV_conservative_raster_underestimation, FRAGMENT, Cap::FragmentFullyCoveredEXT) => IN, boolean, FullyCoveredEXT; }
    /// The fragment's barycentric weights.
    gl_BaryCoordNV { BARYCENTRIC_NV => IN, vec3, BaryCoordKHR; }
    /// The fragment's barycentric weights in screen space.
    gl_BaryCoordNoPerspNV { BARYCENTRIC_NV => IN, vec3, BaryCoordNoPerspKHR; }
    /// Two of the fragment's barycentric weights in screen space.
    gl_BaryCoordNoPerspAMD { VERTEX_PARAMETERS => IN, vec2, BaryCoordNoPerspAMD; }
    /// Two of the centroid's barycentric weights in screen space.
    gl_BaryCoordNoPerspCentroidAMD { VERTEX_PARAMETERS => IN, vec2, BaryCoordNoPerspCentroidAMD; }
    /// Two of the sample's barycentric weights in screen space.
    gl_BaryCoordNoPerspSampleAMD { VERTEX_PARAMETERS => IN, vec2, BaryCoordNoPerspSampleAMD; }
    /// Two of the fragment's barycentric weights.
    gl_BaryCoordSmoothAMD { VERTEX_PARAMETERS => IN, vec2, BaryCoordSmoothAMD; }
    /// Two of the centroid's barycentric weights.
    gl_BaryCoordSmoothCentroidAMD { VERTEX_PARAMETERS => IN, vec2, BaryCoordSmoothCentroidAMD; }
    /// Two of the sample's barycentric weights.
    gl_BaryCoordSmoothSampleAMD { VERTEX_PARAMETERS => IN, vec2, BaryCoordSmoothSampleAMD; }
    /// One, and two of the fragment's barycentric weights, each over w.
    gl_BaryCoordPullModelAMD { VERTEX_PARAMETERS => IN, vec3, BaryCoordPullModelAMD; }
    /// Where the tile starts.
    gl_TileOffsetQCOM { TILES => IN, uvec2, TileOffsetQCOM; }
    /// The size of the tile, and its layers.
    gl_TileDimensionQCOM { TILES => IN, uvec3, TileDimensionQCOM; }
    /// The size of the border around the tile.
    gl_TileApronSizeQCOM { TILES => IN, uvec2, TileApronSizeQCOM; }
    /// The texels that a lookup in a 2D texture reads.
    gl_TextureFootprint2DNV { FOOTPRINTS => Kind::Type, footprint!("gl_TextureFootprint2DNV", 2); }
    /// The texels that a lookup in a 3D texture reads.
    gl_TextureFootprint3DNV { FOOTPRINTS => Kind::Type, footprint!("gl_TextureFootprint3DNV", 3); }

    /// A bit for each viewport that the primitive is drawn in.
    gl_ViewportMask {
        VIEWPORT_MASKS.only(Stages::VERTEX_OUTPUT) => PER_VERTEX, masks, ViewportMaskNV;
        MESH_NV.only(NOWHERE).needs(Cap::ShaderViewportMaskNV) => MESH_PRIMITIVE_NV, masks, ViewportMaskNV;
    }
    /// The vertex's position in the second view.
    gl_SecondaryPositionNV { STEREO_VIEWS.only(Stages::VERTEX_OUTPUT) => PER_VERTEX, vec4, SecondaryPositionNV; }
    /// `gl_ViewportMask` for the second view.
    gl_SecondaryViewportMaskNV { STEREO_VIEWS.only(Stages::VERTEX_OUTPUT) => PER_VERTEX, masks, SecondaryViewportMaskNV; }
    /// The vertex's position in each view.
    gl_PositionPerViewNV {
        PER_VIEW => PER_VERTEX, Array(&vec4, Length::Open), PositionPerViewNV;
        MESH_NV.only(NOWHERE).needs(Cap::PerViewAttributesNV) => MESH_VERTEX_NV, Array(&vec4, VIEWS), PositionPerViewNV;
    }
    /// `gl_ClipDistance` for each view.
    gl_ClipDistancePerViewNV { MESH_NV.only(NOWHERE) => MESH_VERTEX_NV, Array(&clip_distances, VIEWS), ClipDistancePerViewNV; }
    /// `gl_CullDistance` for each view.
    gl_CullDistancePerViewNV { MESH_NV.only(NOWHERE) => MESH_VERTEX_NV, Array(&cull_distances, VIEWS), CullDistancePerViewNV; }
    /// `gl_Layer` for each view.
    gl_LayerPerViewNV { MESH_NV.only(NOWHERE) => MESH_PRIMITIVE_NV, Array(&int, VIEWS), LayerPerViewNV; }
    /// `gl_ViewportMask` for each view.
    gl_ViewportMaskPerViewNV {
        PER_VIEW => PER_VERTEX, masks, ViewportMaskPerViewNV;
        MESH_NV.only(NOWHERE).needs(Cap::PerViewAttributesNV) => MESH_PRIMITIVE_NV, Array(&masks, VIEWS), ViewportMaskPerViewNV;
    }
    /// The built-in outputs for each vertex of the mesh.
    gl_MeshVerticesNV { MESH_STAGE => OUT, Array(&Block(PerVertex::MeshVertexNv), Length::PerVertex); }
    /// The built-in outputs for each primitive of the mesh.
    gl_MeshPrimitivesNV { MESH_STAGE => PRIMITIVE_OUT, Array(&Block(PerVertex::MeshPrimitiveNv), Length::PerVertex); }
    /// The vertices of all primitives, one after the other.
    gl_PrimitiveIndicesNV { MESH_STAGE => OUT, Array(&uint, Length::PerVertex), PrimitiveIndicesNV; }
    /// How many primitives the mesh has.
    gl_PrimitiveCountNV { MESH_STAGE => OUT, uint, PrimitiveCountNV; }
    /// How many mesh workgroups to launch.
    gl_TaskCountNV { MESH_NV.only(Stages::TASK) => OUT, uint, TaskCountNV; }
    /// How many views the workgroup draws.
    gl_MeshViewCountNV { MESH_VIEWS => IN, uint, MeshViewCountNV; }
    /// The views that the workgroup draws.
    gl_MeshViewIndicesNV { MESH_VIEWS => IN, Array(&uint, VIEWS), MeshViewIndicesNV; }

    /// The mask that the ray was traced with.
    gl_CullMaskEXT { under(EXT_ray_cull_mask, ON_A_RAY, Cap::RayCullMaskKHR) => IN, uint, CullMaskKHR; }
    /// The point in time of the ray.
    gl_CurrentRayTimeNV { under(NV_ray_tracing_motion_blur, ON_A_RAY, Cap::RayTracingMotionBlurNV) => IN, float, CurrentRayTimeNV; }
    /// The cluster that was hit.
    gl_ClusterIDNV { under(NV_cluster_acceleration_structure, Stages::HIT, Cap::RayTracingClusterAccelerationStructureNV) => IN, int, ClusterIDNV; }
    /// The corners of the micro-triangle that was hit.
    gl_HitMicroTriangleVertexPositionsNV { MICRO_HITS => IN, Array(&vec3, Length::Fixed(3)), HitMicroTriangleVertexPositionsNV; }
    /// The barycentric coordinates of the micro-triangle's corners.
    gl_HitMicroTriangleVertexBarycentricsNV { MICRO_HITS => IN, Array(&vec2, Length::Fixed(3)), HitMicroTriangleVertexBarycentricsNV; }
    /// The kind of a hit on the front of a micro-triangle.
    gl_HitKindFrontFacingMicroTriangleNV { MICRO_HITS => IN, uint, HitKindFrontFacingMicroTriangleNV; }
    /// The kind of a hit on the back of a micro-triangle.
    gl_HitKindBackFacingMicroTriangleNV { MICRO_HITS => IN, uint, HitKindBackFacingMicroTriangleNV; }
    /// Whether a sphere was hit.
    gl_HitIsSphereNV { SPHERES => IN, boolean, HitIsSphereNV; }
    /// The centre of the sphere that was hit.
    gl_HitSpherePositionNV { SPHERES => IN, vec3, HitSpherePositionNV; }
    /// The radius of the sphere that was hit.
    gl_HitSphereRadiusNV { SPHERES => IN, float, HitSphereRadiusNV; }
    /// Whether a swept sphere was hit.
    gl_HitIsLSSNV { SWEPT_SPHERES => IN, boolean, HitIsLSSNV; }
    /// The ends of the swept sphere that was hit.
    gl_HitLSSPositionsNV { SWEPT_SPHERES => IN, Array(&vec3, Length::Fixed(2)), HitLSSPositionsNV; }
    /// The radii of the swept sphere that was hit.
    gl_HitLSSRadiiNV { SWEPT_SPHERES => IN, Array(&float, Length::Fixed(2)), HitLSSRadiiNV; }
}

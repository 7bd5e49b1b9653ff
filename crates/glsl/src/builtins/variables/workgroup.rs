//! The variables of workgroups, subgroups and ray tracing.

use super::notation::*;

const GROUPS: Gate = COMPUTE.or(&[EXT_mesh_shader, NV_mesh_shader]).only(Stages::WORKGROUP);
const SUBGROUP: Gate = Gate::with(&[KHR_shader_subgroup_basic]).needs(Cap::GroupNonUniform);
const BALLOT: Gate = Gate::with(&[KHR_shader_subgroup_ballot])
    .needs(Cap::GroupNonUniformBallot)
    .needs(Cap::GroupNonUniform);
const LAUNCH: Gate = RAY_TRACING.only(Stages::RAY);
const RAY: Gate = RAY_TRACING.only(Stages::RAY_GEOMETRY.union(Stages::MISS));
const OBJECT: Gate = RAY_TRACING.only(Stages::RAY_GEOMETRY);
const HIT: Gate = RAY_TRACING.only(Stages::HIT);
const POSITIONS: Gate = Gate::with(&[EXT_ray_tracing_position_fetch])
    .vulkan()
    .only(Stages::HIT)
    .needs(Cap::RayTracingPositionFetchKHR);
const LAUNCH_NV: Gate = RAY_TRACING_NV.only(Stages::RAY);
const RAY_NV: Gate = RAY_TRACING_NV.only(Stages::RAY_GEOMETRY.union(Stages::MISS));
const OBJECT_NV: Gate = RAY_TRACING_NV.only(Stages::RAY_GEOMETRY);
const HIT_NV: Gate = RAY_TRACING_NV.only(Stages::HIT);

variables! {
    /// How many workgroups were dispatched.
    gl_NumWorkGroups { GROUPS => IN, uvec3, NumWorkgroups; }
    /// The size of a workgroup, as the layout gives it.
    gl_WorkGroupSize { GROUPS => Kind::WorkgroupSize, uvec3, WorkgroupSize; }
    /// Which workgroup this is.
    gl_WorkGroupID { GROUPS => IN, uvec3, WorkgroupId; }
    /// Which invocation of its workgroup this is.
    gl_LocalInvocationID { GROUPS => IN, uvec3, LocalInvocationId; }
    /// Which invocation of the dispatch this is.
    gl_GlobalInvocationID { GROUPS => IN, uvec3, GlobalInvocationId; }
    /// `gl_LocalInvocationID` as one number.
    gl_LocalInvocationIndex { GROUPS => IN, uint, LocalInvocationIndex; }
    /// How many subgroups the workgroup has.
    gl_NumSubgroups { SUBGROUP.only(Stages::WORKGROUP) => IN, uint, NumSubgroups; }
    /// Which subgroup of its workgroup this is.
    gl_SubgroupID { SUBGROUP.only(Stages::WORKGROUP) => IN, uint, SubgroupId; }
    /// How many invocations a subgroup has.
    gl_SubgroupSize { SUBGROUP => IN, uint, SubgroupSize; }
    /// Which invocation of its subgroup this is.
    gl_SubgroupInvocationID { SUBGROUP => IN, uint, SubgroupLocalInvocationId; }
    /// A bit for this invocation.
    gl_SubgroupEqMask { BALLOT => IN, uvec4, SubgroupEqMask; }
    /// A bit for this invocation and those above.
    gl_SubgroupGeMask { BALLOT => IN, uvec4, SubgroupGeMask; }
    /// A bit for each invocation above this one.
    gl_SubgroupGtMask { BALLOT => IN, uvec4, SubgroupGtMask; }
    /// A bit for this invocation and those below.
    gl_SubgroupLeMask { BALLOT => IN, uvec4, SubgroupLeMask; }
    /// A bit for each invocation below this one.
    gl_SubgroupLtMask { BALLOT => IN, uvec4, SubgroupLtMask; }
    /// Which work item of the launch this is.
    gl_LaunchIDEXT { LAUNCH => IN, uvec3, LaunchIdKHR; }
    /// The size of the launch.
    gl_LaunchSizeEXT { LAUNCH => IN, uvec3, LaunchSizeKHR; }
    /// The index that the application gave the instance.
    gl_InstanceCustomIndexEXT { OBJECT => IN, int, InstanceCustomIndexKHR; }
    /// The geometry that was hit.
    gl_GeometryIndexEXT { OBJECT => IN, int, RayGeometryIndexKHR; }
    /// The ray's origin in world space.
    gl_WorldRayOriginEXT { RAY => IN, vec3, WorldRayOriginKHR; }
    /// The ray's direction in world space.
    gl_WorldRayDirectionEXT { RAY => IN, vec3, WorldRayDirectionKHR; }
    /// The ray's origin in object space.
    gl_ObjectRayOriginEXT { OBJECT => IN, vec3, ObjectRayOriginKHR; }
    /// The ray's direction in object space.
    gl_ObjectRayDirectionEXT { OBJECT => IN, vec3, ObjectRayDirectionKHR; }
    /// Where along the ray hits start to count.
    gl_RayTminEXT { RAY => IN, float, RayTminKHR; }
    /// Where along the ray hits stop counting.
    gl_RayTmaxEXT { RAY => IN, float, RayTmaxKHR; }
    /// The flags that the ray was traced with.
    gl_IncomingRayFlagsEXT { RAY => IN, uint, IncomingRayFlagsKHR; }
    /// How far along the ray the hit is.
    gl_HitTEXT { HIT => IN, float, RayTmaxKHR; }
    /// The side of the triangle, or what the intersection shader reported.
    gl_HitKindEXT { HIT => IN, uint, HitKindKHR; }
    /// The instance's transform.
    gl_ObjectToWorldEXT { OBJECT => IN, matrix(4, 3), ObjectToWorldKHR; }
    /// The inverse of the instance's transform.
    gl_WorldToObjectEXT { OBJECT => IN, matrix(4, 3), WorldToObjectKHR; }
    /// The transpose of `gl_ObjectToWorldEXT`.
    gl_ObjectToWorld3x4EXT { OBJECT => IN, matrix(3, 4), ObjectToWorldKHR; }
    /// The transpose of `gl_WorldToObjectEXT`.
    gl_WorldToObject3x4EXT { OBJECT => IN, matrix(3, 4), WorldToObjectKHR; }
    /// The corners of the triangle that was hit.
    gl_HitTriangleVertexPositionsEXT { POSITIONS => IN, Array(&vec3, Length::Fixed(3)), HitTriangleVertexPositionsKHR; }
    /// Which work item of the launch this is.
    gl_LaunchIDNV { LAUNCH_NV => IN, uvec3, LaunchIdKHR; }
    /// The size of the launch.
    gl_LaunchSizeNV { LAUNCH_NV => IN, uvec3, LaunchSizeKHR; }
    /// The index that the application gave the instance.
    gl_InstanceCustomIndexNV { OBJECT_NV => IN, int, InstanceCustomIndexKHR; }
    /// The ray's origin in world space.
    gl_WorldRayOriginNV { RAY_NV => IN, vec3, WorldRayOriginKHR; }
    /// The ray's direction in world space.
    gl_WorldRayDirectionNV { RAY_NV => IN, vec3, WorldRayDirectionKHR; }
    /// The ray's origin in object space.
    gl_ObjectRayOriginNV { OBJECT_NV => IN, vec3, ObjectRayOriginKHR; }
    /// The ray's direction in object space.
    gl_ObjectRayDirectionNV { OBJECT_NV => IN, vec3, ObjectRayDirectionKHR; }
    /// Where along the ray hits start to count.
    gl_RayTminNV { RAY_NV => IN, float, RayTminKHR; }
    /// Where along the ray hits stop counting.
    gl_RayTmaxNV { RAY_NV => IN, float, RayTmaxKHR; }
    /// The flags that the ray was traced with.
    gl_IncomingRayFlagsNV { RAY_NV => IN, uint, IncomingRayFlagsKHR; }
    /// How far along the ray the hit is.
    gl_HitTNV { HIT_NV => IN, float, RayTmaxKHR; }
    /// The side of the triangle, or what the intersection shader reported.
    gl_HitKindNV { HIT_NV => IN, uint, HitKindKHR; }
    /// The instance's transform.
    gl_ObjectToWorldNV { OBJECT_NV => IN, matrix(4, 3), ObjectToWorldKHR; }
    /// The inverse of the instance's transform.
    gl_WorldToObjectNV { OBJECT_NV => IN, matrix(4, 3), WorldToObjectKHR; }
}

//! Ray tracing and ray queries.
#![allow(non_upper_case_globals)]

use super::notation::*;

const MICROMAPS: Gate =
    Gate::with(&[NV_displacement_micromap]).vulkan().needs(Cap::DisplacementMicromapNV);
pub const CLUSTERS: Gate = Gate::with(&[NV_cluster_acceleration_structure])
    .vulkan()
    .needs(Cap::RayTracingClusterAccelerationStructureNV);
pub const SPHERES: Gate =
    Gate::with(&[NV_linear_swept_spheres]).vulkan().needs(Cap::RayTracingSpheresGeometryNV);
pub const SWEPT_SPHERES: Gate = Gate::with(&[NV_linear_swept_spheres])
    .vulkan()
    .needs(Cap::RayTracingLinearSweptSpheresGeometryNV);
const CALLING: Stages = Stages::TRACING.union(Stages::CALLABLE);

pub const scene: Pattern = exact(Type::AccelerationStructure);
pub const query: Pattern = role(Role::Memory, exact(Type::RayQuery));
pub const payload: Pattern = role(Role::Location(Located::Payload), int);
const callable: Pattern = role(Role::Location(Located::CallableData), int);
/// SPIR-V takes this as an integer constant.
const committed: Pattern = constant(boolean);
pub const mat4x3: Pattern = exact(Type::Matrix { scalar: F32, columns: 4, rows: 3 });

functions! {
    /// Traces a ray, with the payload at a location.
    traceRayEXT {
        RAY_TRACING.only(Stages::TRACING), ONE => void (
            scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, payload: payload
        ) = Core(Op::TraceRayKHR);
    }
    /// Reports a hit, and returns whether it was accepted.
    reportIntersectionEXT {
        RAY_TRACING.only(Stages::INTERSECTION), ONE => boolean (t: float, kind: uint) = Core(Op::ReportIntersectionKHR);
    }
    /// Runs a callable shader, with the data at a location.
    executeCallableEXT {
        RAY_TRACING.only(CALLING), ONE => void (record: uint, data: callable) = Core(Op::ExecuteCallableKHR);
    }
    /// Traces a ray at a point in time, with the payload at a location.
    traceRayMotionNV {
        Gate::with(&[NV_ray_tracing_motion_blur]).vulkan().only(Stages::TRACING).needs(Cap::RayTracingMotionBlurNV), ONE => void (
            scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, time: float, payload: payload
        ) = Core(Op::TraceRayMotionNV);
    }
    /// Traces a ray, with the payload at a location.
    traceNV {
        RAY_TRACING_NV.only(Stages::TRACING), ONE => void (
            scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, payload: constant(int)
        ) = Core(Op::TraceNV);
    }
    /// Reports a hit, and returns whether it was accepted.
    reportIntersectionNV {
        RAY_TRACING_NV.only(Stages::INTERSECTION), ONE => boolean (t: float, kind: uint) = Core(Op::ReportIntersectionKHR);
    }
    /// Rejects the hit and ends the shader.
    ignoreIntersectionNV { RAY_TRACING_NV.only(Stages::ANY_HIT), ONE => void () = Core(Op::IgnoreIntersectionNV); }
    /// Accepts the hit and stops the ray.
    terminateRayNV { RAY_TRACING_NV.only(Stages::ANY_HIT), ONE => void () = Core(Op::TerminateRayNV); }
    /// Runs a callable shader, with the data at a location.
    executeCallableNV { RAY_TRACING_NV.only(CALLING), ONE => void (record: uint, data: constant(int)) = Core(Op::ExecuteCallableNV); }
    /// The position of a displaced micro-triangle's corner.
    fetchMicroTriangleVertexPositionNV {
        MICROMAPS, ONE => vec3 (scene: scene, instance: int, geometry: int, primitive: int, corner: ivec2) = Core(Op::FetchMicroTriangleVertexPositionNV);
    }
    /// The barycentric coordinates of a displaced micro-triangle's corner.
    fetchMicroTriangleVertexBarycentricNV {
        MICROMAPS, ONE => vec2 (scene: scene, instance: int, geometry: int, primitive: int, corner: ivec2) = Core(Op::FetchMicroTriangleVertexBarycentricNV);
    }
    /// Starts a ray query.
    rayQueryInitializeEXT {
        RAY_QUERY, ONE => void (query: query, scene: scene, flags: uint, cullMask: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float) = Core(Op::RayQueryInitializeKHR);
    }
    /// Goes on to the next candidate; false when there is none.
    rayQueryProceedEXT { RAY_QUERY, ONE => boolean (query: query) = Core(Op::RayQueryProceedKHR); }
    /// Stops a ray query.
    rayQueryTerminateEXT { RAY_QUERY, ONE => void (query: query) = Core(Op::RayQueryTerminateKHR); }
    /// Commits a hit on the candidate box.
    rayQueryGenerateIntersectionEXT {
        RAY_QUERY, ONE => void (query: query, t: float) = Core(Op::RayQueryGenerateIntersectionKHR);
    }
    /// Commits the candidate triangle.
    rayQueryConfirmIntersectionEXT { RAY_QUERY, ONE => void (query: query) = Core(Op::RayQueryConfirmIntersectionKHR); }
    /// Where along the ray the query starts.
    rayQueryGetRayTMinEXT { RAY_QUERY, ONE => float (query: query) = Core(Op::RayQueryGetRayTMinKHR); }
    /// The flags that the query started with.
    rayQueryGetRayFlagsEXT { RAY_QUERY, ONE => uint (query: query) = Core(Op::RayQueryGetRayFlagsKHR); }
    /// The ray's origin in world space.
    rayQueryGetWorldRayOriginEXT { RAY_QUERY, ONE => vec3 (query: query) = Core(Op::RayQueryGetWorldRayOriginKHR); }
    /// The ray's direction in world space.
    rayQueryGetWorldRayDirectionEXT { RAY_QUERY, ONE => vec3 (query: query) = Core(Op::RayQueryGetWorldRayDirectionKHR); }
    /// Whether the candidate box is opaque.
    rayQueryGetIntersectionCandidateAABBOpaqueEXT {
        RAY_QUERY, ONE => boolean (query: query) = Core(Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR);
    }
    /// The kind of the committed or the candidate hit.
    rayQueryGetIntersectionTypeEXT {
        RAY_QUERY, ONE => uint (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionTypeKHR);
    }
    /// The distance along the ray of the committed or the candidate hit.
    rayQueryGetIntersectionTEXT {
        RAY_QUERY, ONE => float (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionTKHR);
    }
    /// The application-given instance index of the committed or the candidate hit.
    rayQueryGetIntersectionInstanceCustomIndexEXT {
        RAY_QUERY, ONE => int (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionInstanceCustomIndexKHR);
    }
    /// The instance index of the committed or the candidate hit.
    rayQueryGetIntersectionInstanceIdEXT {
        RAY_QUERY, ONE => int (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionInstanceIdKHR);
    }
    /// The record offset of the committed or the candidate hit.
    rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT {
        RAY_QUERY, ONE => uint (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR);
    }
    /// The geometry index of the committed or the candidate hit.
    rayQueryGetIntersectionGeometryIndexEXT {
        RAY_QUERY, ONE => int (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionGeometryIndexKHR);
    }
    /// The primitive index of the committed or the candidate hit.
    rayQueryGetIntersectionPrimitiveIndexEXT {
        RAY_QUERY, ONE => int (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionPrimitiveIndexKHR);
    }
    /// The barycentric coordinates of the committed or the candidate hit.
    rayQueryGetIntersectionBarycentricsEXT {
        RAY_QUERY, ONE => vec2 (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionBarycentricsKHR);
    }
    /// The facing of the committed or the candidate hit.
    rayQueryGetIntersectionFrontFaceEXT {
        RAY_QUERY, ONE => boolean (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionFrontFaceKHR);
    }
    /// The ray direction in object space of the committed or the candidate hit.
    rayQueryGetIntersectionObjectRayDirectionEXT {
        RAY_QUERY, ONE => vec3 (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionObjectRayDirectionKHR);
    }
    /// The ray origin in object space of the committed or the candidate hit.
    rayQueryGetIntersectionObjectRayOriginEXT {
        RAY_QUERY, ONE => vec3 (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionObjectRayOriginKHR);
    }
    /// The object-to-world matrix of the committed or the candidate hit.
    rayQueryGetIntersectionObjectToWorldEXT {
        RAY_QUERY, ONE => mat4x3 (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionObjectToWorldKHR);
    }
    /// The world-to-object matrix of the committed or the candidate hit.
    rayQueryGetIntersectionWorldToObjectEXT {
        RAY_QUERY, ONE => mat4x3 (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionWorldToObjectKHR);
    }
    /// Stores the corners of the committed or the candidate triangle.
    rayQueryGetIntersectionTriangleVertexPositionsEXT {
        Gate::with(&[EXT_ray_tracing_position_fetch]).vulkan().needs(Cap::RayQueryPositionFetchKHR), ONE => void (query: query, committed: committed, positions: out(array(vec3, 3))) =
            Core(Op::RayQueryGetIntersectionTriangleVertexPositionsKHR);
    }
    /// The cluster of the committed or the candidate hit.
    rayQueryGetIntersectionClusterIdNV {
        CLUSTERS, ONE => int (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionClusterIdNV);
    }
    /// Whether a sphere is the committed or the candidate hit.
    rayQueryIsSphereHitNV {
        SPHERES, ONE => boolean (query: query, committed: committed) = Core(Op::RayQueryIsSphereHitNV);
    }
    /// The centre of the sphere that is the committed or the candidate hit.
    rayQueryGetIntersectionSpherePositionNV {
        SPHERES, ONE => vec3 (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionSpherePositionNV);
    }
    /// The radius of the sphere that is the committed or the candidate hit.
    rayQueryGetIntersectionSphereRadiusNV {
        SPHERES, ONE => float (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionSphereRadiusNV);
    }
    /// Whether a swept sphere is the committed or the candidate hit.
    rayQueryIsLSSHitNV {
        SWEPT_SPHERES, ONE => boolean (query: query, committed: committed) = Core(Op::RayQueryIsLSSHitNV);
    }
    /// How far along its swept sphere is the committed or the candidate hit.
    rayQueryGetIntersectionLSSHitValueNV {
        SWEPT_SPHERES, ONE => float (query: query, committed: committed) = Core(Op::RayQueryGetIntersectionLSSHitValueNV);
    }
    /// Stores the ends of the swept sphere that is the committed or the candidate hit.
    rayQueryGetIntersectionLSSPositionsNV {
        SWEPT_SPHERES, ONE => void (query: query, committed: committed, positions: out(array(vec3, 2))) = Core(Op::RayQueryGetIntersectionLSSPositionsNV);
    }
    /// Stores the radii of the swept sphere that is the committed or the candidate hit.
    rayQueryGetIntersectionLSSRadiiNV {
        SWEPT_SPHERES, ONE => void (query: query, committed: committed, radii: out(array(float, 2))) = Core(Op::RayQueryGetIntersectionLSSRadiiNV);
    }
}

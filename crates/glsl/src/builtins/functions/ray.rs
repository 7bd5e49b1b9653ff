//! Ray tracing and ray queries.
#![allow(non_upper_case_globals)]

use super::notation::*;

const scene: Pattern = exact(Type::AccelerationStructure);
const query: Pattern = role(Role::Memory, exact(Type::RayQuery));
const location: Pattern = role(Role::PayloadLocation, int);
/// SPIR-V takes this as an integer constant.
const committed: Pattern = constant(boolean);
const mat4x3: Pattern = exact(Type::Matrix { scalar: F32, columns: 4, rows: 3 });

functions! {
    /// Traces a ray, with the payload at a location.
    traceRayEXT {
        RAY_TRACING.only(Stages::TRACING), ONE => void (
            scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, payload: location
        ) = Core(Op::TraceRayKHR);
    }
    /// Reports a hit, and returns whether it was accepted.
    reportIntersectionEXT {
        RAY_TRACING.only(Stages::INTERSECTION), ONE => boolean (t: float, kind: uint) = Core(Op::ReportIntersectionKHR);
    }
    /// Runs a callable shader, with the data at a location.
    executeCallableEXT {
        RAY_TRACING.only(Stages::TRACING.union(Stages::CALLABLE)), ONE => void (record: uint, data: location) = Core(Op::ExecuteCallableKHR);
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
        Gate::with(&[EXT_ray_tracing_position_fetch]).vulkan(), ONE => void (query: query, committed: committed, positions: out(array(vec3, 3))) =
            Core(Op::RayQueryGetIntersectionTriangleVertexPositionsKHR);
    }
}

//! Hit objects, which let ray tracing reorder its invocations.
#![allow(non_upper_case_globals)]

use super::notation::*;
use super::ray::{CLUSTERS, SPHERES, SWEPT_SPHERES, mat4x3, payload, query, scene};

const EXT: Gate = HIT_OBJECTS.only(Stages::TRACING).needs(Cap::ShaderInvocationReorderEXT);
const NV: Gate = HIT_OBJECTS_NV.only(Stages::TRACING).needs(Cap::ShaderInvocationReorderNV);
const REORDER: Gate = EXT.only(Stages::RAY_GENERATION);
const REORDER_NV: Gate = NV.only(Stages::RAY_GENERATION);

const hit: Pattern = role(Role::Memory, exact(Type::HitObject));
const hit_nv: Pattern = role(Role::Memory, exact(Type::HitObjectNv));
const attributes: Pattern = role(Role::Location(Located::HitObjectAttribute), int);

functions! {
    /// Traces a ray, and records what it hits without running a closest-hit or miss shader.
    hitObjectTraceRayEXT {
        EXT, ONE => void (hit: hit, scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, payload: payload) = Core(Op::HitObjectTraceRayEXT);
    }
    /// Traces a ray at a point in time, and records what it hits.
    hitObjectTraceRayMotionEXT {
        EXT, ONE => void (hit: hit, scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, time: float, payload: payload) = Core(Op::HitObjectTraceRayMotionEXT);
    }
    /// Records neither a hit nor a miss.
    hitObjectRecordEmptyEXT { EXT, ONE => void (hit: hit) = Core(Op::HitObjectRecordEmptyEXT); }
    /// Runs the closest-hit or miss shader of what is recorded.
    hitObjectExecuteShaderEXT { EXT, ONE => void (hit: hit, payload: payload) = Core(Op::HitObjectExecuteShaderEXT); }
    /// Whether nothing is recorded.
    hitObjectIsEmptyEXT { EXT, ONE => boolean (hit: hit) = Core(Op::HitObjectIsEmptyEXT); }
    /// Whether a miss is recorded.
    hitObjectIsMissEXT { EXT, ONE => boolean (hit: hit) = Core(Op::HitObjectIsMissEXT); }
    /// Whether a hit is recorded.
    hitObjectIsHitEXT { EXT, ONE => boolean (hit: hit) = Core(Op::HitObjectIsHitEXT); }
    /// Where along the ray hits start to count.
    hitObjectGetRayTMinEXT { EXT, ONE => float (hit: hit) = Core(Op::HitObjectGetRayTMinEXT); }
    /// How far along the ray the hit is, or the ray reaches.
    hitObjectGetRayTMaxEXT { EXT, ONE => float (hit: hit) = Core(Op::HitObjectGetRayTMaxEXT); }
    /// The ray's origin in object space.
    hitObjectGetObjectRayOriginEXT { EXT, ONE => vec3 (hit: hit) = Core(Op::HitObjectGetObjectRayOriginEXT); }
    /// The ray's direction in object space.
    hitObjectGetObjectRayDirectionEXT { EXT, ONE => vec3 (hit: hit) = Core(Op::HitObjectGetObjectRayDirectionEXT); }
    /// The ray's origin in world space.
    hitObjectGetWorldRayOriginEXT { EXT, ONE => vec3 (hit: hit) = Core(Op::HitObjectGetWorldRayOriginEXT); }
    /// The ray's direction in world space.
    hitObjectGetWorldRayDirectionEXT { EXT, ONE => vec3 (hit: hit) = Core(Op::HitObjectGetWorldRayDirectionEXT); }
    /// The instance's transform.
    hitObjectGetObjectToWorldEXT { EXT, ONE => mat4x3 (hit: hit) = Core(Op::HitObjectGetObjectToWorldEXT); }
    /// The inverse of the instance's transform.
    hitObjectGetWorldToObjectEXT { EXT, ONE => mat4x3 (hit: hit) = Core(Op::HitObjectGetWorldToObjectEXT); }
    /// The index that the application gave the instance.
    hitObjectGetInstanceCustomIndexEXT { EXT, ONE => int (hit: hit) = Core(Op::HitObjectGetInstanceCustomIndexEXT); }
    /// The instance that was hit.
    hitObjectGetInstanceIdEXT { EXT, ONE => int (hit: hit) = Core(Op::HitObjectGetInstanceIdEXT); }
    /// The geometry that was hit.
    hitObjectGetGeometryIndexEXT { EXT, ONE => int (hit: hit) = Core(Op::HitObjectGetGeometryIndexEXT); }
    /// The primitive that was hit.
    hitObjectGetPrimitiveIndexEXT { EXT, ONE => int (hit: hit) = Core(Op::HitObjectGetPrimitiveIndexEXT); }
    /// The side of the triangle, or what the intersection shader reported.
    hitObjectGetHitKindEXT { EXT, ONE => uint (hit: hit) = Core(Op::HitObjectGetHitKindEXT); }
    /// Copies the hit's attributes into the variable at a location.
    hitObjectGetAttributesEXT { EXT, ONE => void (hit: hit, attributes: attributes) = Core(Op::HitObjectGetAttributesEXT); }
    /// The address of the shader record.
    hitObjectGetShaderRecordBufferHandleEXT { EXT, ONE => uvec2 (hit: hit) = Core(Op::HitObjectGetShaderRecordBufferHandleEXT); }
    /// The index of the shader record.
    hitObjectGetShaderBindingTableRecordIndexEXT { EXT, ONE => uint (hit: hit) = Core(Op::HitObjectGetShaderBindingTableRecordIndexEXT); }
    /// The point in time of the ray.
    hitObjectGetCurrentTimeEXT { EXT, ONE => float (hit: hit) = Core(Op::HitObjectGetCurrentTimeEXT); }
    /// Records a miss.
    hitObjectRecordMissEXT {
        EXT, ONE => void (hit: hit, flags: uint, record: uint, origin: vec3, tMin: float, direction: vec3, tMax: float) = Core(Op::HitObjectRecordMissEXT);
    }
    /// Records a miss at a point in time.
    hitObjectRecordMissMotionEXT {
        EXT, ONE => void (hit: hit, flags: uint, record: uint, origin: vec3, tMin: float, direction: vec3, tMax: float, time: float) = Core(Op::HitObjectRecordMissMotionEXT);
    }
    /// Records a ray query's committed hit.
    hitObjectRecordFromQueryEXT {
        EXT, ONE => void (hit: hit, query: query, record: uint, attributes: attributes, kind: optional(uint)) = Core(Op::HitObjectRecordFromQueryEXT);
    }
    /// The flags that the ray was traced with.
    hitObjectGetRayFlagsEXT { EXT, ONE => uint (hit: hit) = Core(Op::HitObjectGetRayFlagsEXT); }
    /// Chooses another shader record.
    hitObjectSetShaderBindingTableRecordIndexEXT { EXT, ONE => void (hit: hit, record: uint) = Core(Op::HitObjectSetShaderBindingTableRecordIndexEXT); }
    /// Stores the corners of the triangle that was hit.
    hitObjectGetIntersectionTriangleVertexPositionsEXT {
        EXT, ONE => void (hit: hit, positions: out(array(vec3, 3))) = Core(Op::HitObjectGetIntersectionTriangleVertexPositionsEXT);
    }
    /// Reorders the invocations by a hit, by a hint, or by both.
    reorderThreadEXT {
        REORDER, ONE => void (hint: uint, bits: uint) = Core(Op::ReorderThreadWithHintEXT);
        REORDER, ONE => void (hit: hit) = Core(Op::ReorderThreadWithHitObjectEXT);
        REORDER, ONE => void (hit: hit, hint: uint, bits: uint) = Core(Op::ReorderThreadWithHitObjectEXT);
    }
    /// Reorders the invocations, and then runs the shader of what is recorded.
    hitObjectReorderExecuteEXT {
        REORDER, ONE => void (hit: hit, payload: payload) = Core(Op::HitObjectReorderExecuteShaderEXT);
        REORDER, ONE => void (hit: hit, hint: uint, bits: uint, payload: payload) = HintLast(Op::HitObjectReorderExecuteShaderEXT);
    }
    /// Traces a ray, reorders the invocations, and runs the shader of what it hits.
    hitObjectTraceReorderExecuteEXT {
        REORDER, ONE => void (hit: hit, scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, payload: payload) = Core(Op::HitObjectTraceReorderExecuteEXT);
        REORDER, ONE => void (hit: hit, scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, hint: uint, bits: uint, payload: payload) = HintLast(Op::HitObjectTraceReorderExecuteEXT);
    }
    /// `hitObjectTraceReorderExecuteEXT` at a point in time.
    hitObjectTraceMotionReorderExecuteEXT {
        REORDER, ONE => void (hit: hit, scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, time: float, payload: payload) = Core(Op::HitObjectTraceMotionReorderExecuteEXT);
        REORDER, ONE => void (hit: hit, scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, time: float, hint: uint, bits: uint, payload: payload) = HintLast(Op::HitObjectTraceMotionReorderExecuteEXT);
    }
    /// Traces a ray, and records what it hits without running a closest-hit or miss shader.
    hitObjectTraceRayNV {
        NV, ONE => void (hit: hit_nv, scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, payload: payload) = Core(Op::HitObjectTraceRayNV);
    }
    /// Traces a ray at a point in time, and records what it hits.
    hitObjectTraceRayMotionNV {
        NV, ONE => void (hit: hit_nv, scene: scene, flags: uint, cullMask: uint, recordOffset: uint, recordStride: uint, missIndex: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, time: float, payload: payload) = Core(Op::HitObjectTraceRayMotionNV);
    }
    /// Records neither a hit nor a miss.
    hitObjectRecordEmptyNV { NV, ONE => void (hit: hit_nv) = Core(Op::HitObjectRecordEmptyNV); }
    /// Runs the closest-hit or miss shader of what is recorded.
    hitObjectExecuteShaderNV { NV, ONE => void (hit: hit_nv, payload: payload) = Core(Op::HitObjectExecuteShaderNV); }
    /// Whether nothing is recorded.
    hitObjectIsEmptyNV { NV, ONE => boolean (hit: hit_nv) = Core(Op::HitObjectIsEmptyNV); }
    /// Whether a miss is recorded.
    hitObjectIsMissNV { NV, ONE => boolean (hit: hit_nv) = Core(Op::HitObjectIsMissNV); }
    /// Whether a hit is recorded.
    hitObjectIsHitNV { NV, ONE => boolean (hit: hit_nv) = Core(Op::HitObjectIsHitNV); }
    /// Where along the ray hits start to count.
    hitObjectGetRayTMinNV { NV, ONE => float (hit: hit_nv) = Core(Op::HitObjectGetRayTMinNV); }
    /// How far along the ray the hit is, or the ray reaches.
    hitObjectGetRayTMaxNV { NV, ONE => float (hit: hit_nv) = Core(Op::HitObjectGetRayTMaxNV); }
    /// The ray's origin in object space.
    hitObjectGetObjectRayOriginNV { NV, ONE => vec3 (hit: hit_nv) = Core(Op::HitObjectGetObjectRayOriginNV); }
    /// The ray's direction in object space.
    hitObjectGetObjectRayDirectionNV { NV, ONE => vec3 (hit: hit_nv) = Core(Op::HitObjectGetObjectRayDirectionNV); }
    /// The ray's origin in world space.
    hitObjectGetWorldRayOriginNV { NV, ONE => vec3 (hit: hit_nv) = Core(Op::HitObjectGetWorldRayOriginNV); }
    /// The ray's direction in world space.
    hitObjectGetWorldRayDirectionNV { NV, ONE => vec3 (hit: hit_nv) = Core(Op::HitObjectGetWorldRayDirectionNV); }
    /// The instance's transform.
    hitObjectGetObjectToWorldNV { NV, ONE => mat4x3 (hit: hit_nv) = Core(Op::HitObjectGetObjectToWorldNV); }
    /// The inverse of the instance's transform.
    hitObjectGetWorldToObjectNV { NV, ONE => mat4x3 (hit: hit_nv) = Core(Op::HitObjectGetWorldToObjectNV); }
    /// The index that the application gave the instance.
    hitObjectGetInstanceCustomIndexNV { NV, ONE => int (hit: hit_nv) = Core(Op::HitObjectGetInstanceCustomIndexNV); }
    /// The instance that was hit.
    hitObjectGetInstanceIdNV { NV, ONE => int (hit: hit_nv) = Core(Op::HitObjectGetInstanceIdNV); }
    /// The geometry that was hit.
    hitObjectGetGeometryIndexNV { NV, ONE => int (hit: hit_nv) = Core(Op::HitObjectGetGeometryIndexNV); }
    /// The primitive that was hit.
    hitObjectGetPrimitiveIndexNV { NV, ONE => int (hit: hit_nv) = Core(Op::HitObjectGetPrimitiveIndexNV); }
    /// The side of the triangle, or what the intersection shader reported.
    hitObjectGetHitKindNV { NV, ONE => uint (hit: hit_nv) = Core(Op::HitObjectGetHitKindNV); }
    /// Copies the hit's attributes into the variable at a location.
    hitObjectGetAttributesNV { NV, ONE => void (hit: hit_nv, attributes: attributes) = Core(Op::HitObjectGetAttributesNV); }
    /// The address of the shader record.
    hitObjectGetShaderRecordBufferHandleNV { NV, ONE => uvec2 (hit: hit_nv) = Core(Op::HitObjectGetShaderRecordBufferHandleNV); }
    /// The index of the shader record.
    hitObjectGetShaderBindingTableRecordIndexNV { NV, ONE => uint (hit: hit_nv) = Core(Op::HitObjectGetShaderBindingTableRecordIndexNV); }
    /// The point in time of the ray.
    hitObjectGetCurrentTimeNV { NV, ONE => float (hit: hit_nv) = Core(Op::HitObjectGetCurrentTimeNV); }
    /// Records a miss.
    hitObjectRecordMissNV {
        NV, ONE => void (hit: hit_nv, record: uint, origin: vec3, tMin: float, direction: vec3, tMax: float) = Core(Op::HitObjectRecordMissNV);
    }
    /// Records a miss at a point in time.
    hitObjectRecordMissMotionNV {
        NV, ONE => void (hit: hit_nv, record: uint, origin: vec3, tMin: float, direction: vec3, tMax: float, time: float) = Core(Op::HitObjectRecordMissMotionNV);
    }
    /// Records a hit.
    hitObjectRecordHitNV {
        NV, ONE => void (hit: hit_nv, scene: scene, instance: int, primitive: int, geometry: int, kind: uint, recordOffset: uint, recordStride: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, attributes: attributes) = Core(Op::HitObjectRecordHitNV);
    }
    /// Records a hit at a point in time.
    hitObjectRecordHitMotionNV {
        NV, ONE => void (hit: hit_nv, scene: scene, instance: int, primitive: int, geometry: int, kind: uint, recordOffset: uint, recordStride: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, time: float, attributes: attributes) = Core(Op::HitObjectRecordHitMotionNV);
    }
    /// Records a hit with the index of its shader record.
    hitObjectRecordHitWithIndexNV {
        NV, ONE => void (hit: hit_nv, scene: scene, instance: int, primitive: int, geometry: int, kind: uint, record: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, attributes: attributes) = Core(Op::HitObjectRecordHitWithIndexNV);
    }
    /// Records a hit with the index of its shader record, at a point in time.
    hitObjectRecordHitWithIndexMotionNV {
        NV, ONE => void (hit: hit_nv, scene: scene, instance: int, primitive: int, geometry: int, kind: uint, record: uint,
            origin: vec3, tMin: float, direction: vec3, tMax: float, time: float, attributes: attributes) = Core(Op::HitObjectRecordHitWithIndexMotionNV);
    }
    /// The cluster that was hit.
    hitObjectGetClusterIdNV { CLUSTERS, ONE => int (hit: hit_nv) = Core(Op::HitObjectGetClusterIdNV); }
    /// Whether a sphere was hit.
    hitObjectIsSphereHitNV { SPHERES, ONE => boolean (hit: hit_nv) = Core(Op::HitObjectIsSphereHitNV); }
    /// The centre of the sphere that was hit.
    hitObjectGetSpherePositionNV { SPHERES, ONE => vec3 (hit: hit_nv) = Core(Op::HitObjectGetSpherePositionNV); }
    /// The radius of the sphere that was hit.
    hitObjectGetSphereRadiusNV { SPHERES, ONE => float (hit: hit_nv) = Core(Op::HitObjectGetSphereRadiusNV); }
    /// Whether a swept sphere was hit.
    hitObjectIsLSSHitNV { SWEPT_SPHERES, ONE => boolean (hit: hit_nv) = Core(Op::HitObjectIsLSSHitNV); }
    /// Stores the ends of the swept sphere that was hit.
    hitObjectGetLSSPositionsNV {
        SWEPT_SPHERES, ONE => void (hit: hit_nv, positions: out(array(vec3, 2))) = Core(Op::HitObjectGetLSSPositionsNV);
    }
    /// Stores the radii of the swept sphere that was hit.
    hitObjectGetLSSRadiiNV {
        SWEPT_SPHERES, ONE => void (hit: hit_nv, radii: out(array(float, 2))) = Core(Op::HitObjectGetLSSRadiiNV);
    }
    /// Reorders the invocations by a hit, by a hint, or by both.
    reorderThreadNV {
        REORDER_NV, ONE => void (hint: uint, bits: uint) = Core(Op::ReorderThreadWithHintNV);
        REORDER_NV, ONE => void (hit: hit_nv) = Core(Op::ReorderThreadWithHitObjectNV);
        REORDER_NV, ONE => void (hit: hit_nv, hint: uint, bits: uint) = Core(Op::ReorderThreadWithHitObjectNV);
    }
}

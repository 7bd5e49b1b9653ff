#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_tracing_position_fetch : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(shaderRecordEXT) buffer Record { vec3 tint; };
layout(location = 0) rayPayloadInEXT vec3 light;
layout(location = 1) rayPayloadEXT bool shadowed;
layout(location = 2) callableDataEXT vec4 shade;
hitAttributeEXT vec2 weights;

float nearest(rayQueryEXT query) {
    while (rayQueryProceedEXT(query)) rayQueryConfirmIntersectionEXT(query);
    vec3 corners[3];
    rayQueryGetIntersectionTriangleVertexPositionsEXT(query, true, corners);
    return rayQueryGetIntersectionTEXT(query, true) + corners[1].x;
}

void main() {
    vec3 point = vec4(gl_HitTriangleVertexPositionsEXT[0], 1.0) * gl_ObjectToWorld3x4EXT + gl_ObjectToWorldEXT[3];
    traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 0xff, 0, 0, 1, point, gl_HitTEXT, tint, gl_RayTmaxEXT, 1);
    executeCallableEXT(0, 2);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0u, 0xffu, point, 0.0, gl_WorldRayDirectionEXT, 9.0);
    light = shadowed ? shade.rgb : weights.xyy * nearest(query);
}

#version 450
layout(vertices = 4) out;
layout(location = 0) in vec3 normals[];
layout(location = 0) out vec3 smoothed[];
layout(location = 1) patch out vec4 center;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    smoothed[gl_InvocationID].zx = normals[gl_PatchVerticesIn - 1].xy;
    barrier();
    center.wz += smoothed[0].xy;
    gl_TessLevelOuter[gl_InvocationID] = gl_TessLevelInner[0] = 4.0;
}

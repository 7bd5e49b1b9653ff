#version 450
#extension GL_ARB_shader_viewport_layer_array : require
layout(isolines, point_mode) in;
layout(location = 1) patch in vec4 center;
layout(binding = 0) uniform sampler2D heights;
invariant gl_Position;

void main() {
    gl_Position = center + texture(heights, gl_TessCoord.xy) * gl_TessLevelOuter[1];
    gl_CullDistance[1] = 1.0;
    gl_Layer = gl_PrimitiveID;
}

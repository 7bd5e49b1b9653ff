#version 450
layout(triangles_adjacency, invocations = 2) in;
layout(points, max_vertices = 4) out;
layout(location = 0) in Corner { vec2 uv; mat2 frame; } corners[];
layout(location = 0, xfb_buffer = 1, xfb_offset = 8, stream = 1) out vec2 uv;
layout(location = 1, component = 1) flat out int pair;

void main() {
    uv = corners[gl_InvocationID].frame * corners[0].uv;
    pair = gl_PrimitiveIDIn + gl_in.length();
    gl_Position = gl_in[1].gl_Position;
    gl_PointSize = gl_in[1].gl_ClipDistance[0];
    gl_Layer = gl_ViewportIndex = gl_PrimitiveID = 1;
    EmitStreamVertex(1);
    EndStreamPrimitive(1);
}

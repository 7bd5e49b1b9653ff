#version 450
layout(binding = 2) uniform texture2D written;
layout(binding = 0) uniform Uniforms { vec4 u; };
layout(binding = 1, r32f) uniform image2D picture;
layout(location = 0) out vec4 color;
void main() { color = u + imageLoad(picture, ivec2(0)); }

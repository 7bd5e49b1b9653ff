#version 460
#extension GL_EXT_ray_query : require
uniform sampler2D idle, combined[3];
layout(binding = 1) uniform sampler2D placed;
layout(binding = 5) uniform sampler2D placedIdle;
uniform texture2D first;
layout(set = 0) uniform texture2D inSetZero;
layout(set = 1) uniform texture2D inSetOne;
uniform sampler plain;
layout(rgba8) uniform image2D picture;
layout(input_attachment_index = 0) uniform subpassInput attachment;
uniform Uniforms { vec4 u; };
buffer Storage { vec4 s; };
uniform accelerationStructureEXT scene;
uniform Unreached { vec4 unreached; };
in vec4 unread;
in mat2 wide;
in Block { vec4 a, b; } block;
in vec4 last;
out vec4 color, second;
vec4 uncalled() { return unreached; }
vec4 look(texture2D it) { return texture(sampler2D(it, plain), vec2(0)); }
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 0, vec3(0), 0, vec3(0), 1);
    if (false) second = unreached;
    second = true ? vec4(0) : unreached;
    second = last + wide[0].xyxy + block.b + s + u + subpassLoad(attachment);
    color = imageLoad(picture, ivec2(0)) + look(inSetOne) + look(inSetZero) + look(first)
        + texture(placed, vec2(0)) + texture(combined[1], vec2(0));
}

#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_query : require
// A resource of every kind, in arrays of every kind.
layout(local_size_x_id = 7, local_size_x = 4, local_size_y = 2) in;
layout(constant_id = 1) const int COUNT = 3;
layout(constant_id = 2) const float SCALE = 0.1;
layout(constant_id = 3) const bool FAST = true;
layout(constant_id = 4) const int BIAS = -2;

struct Light { vec3 place; float falloff[2]; vec2 angles; };
layout(buffer_reference) buffer Node { float weight; };
layout(set = 1, binding = 2) uniform Scene { layout(row_major) mat2x3 frames[2]; Node root; Light sun; } scenes[2];
layout(binding = 0) buffer Result { writeonly vec4 color; } result;
layout(binding = 1) readonly buffer Lights { uint chosen; Light lights[]; };
layout(binding = 3) uniform sampler2DArrayShadow shadows[COUNT];
layout(binding = 4) uniform utexture2DMS masks[];
layout(binding = 5) uniform sampler nearest;
layout(binding = 6, r11f_g11f_b10f) writeonly uniform image3D volume;
layout(binding = 7) uniform samplerBuffer table;
layout(binding = 8, r32i) uniform iimageBuffer counters;
layout(binding = 9) uniform accelerationStructureEXT world;
layout(binding = 10) uniform textureCube skies[COUNT * 2];
layout(push_constant) uniform Push { layout(offset = 16) vec3 tint; } push;

void main() {
    result.color = vec4(texelFetch(usampler2DMS(masks[chosen], nearest), ivec2(BIAS), 0)) * SCALE;
    result.color = vec4(push.tint, FAST ? scenes[1].root.weight : float(gl_WorkGroupSize.x));
}

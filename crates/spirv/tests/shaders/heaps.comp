#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require

layout(local_size_x = 8) in;

layout(push_constant) uniform Pushed { uint first; uint materials; } pushed;

layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap, descriptor_stride = 64, r32ui) uniform uimage2D counts[];
layout(descriptor_heap) buffer Results { vec4 colours[]; } results[];

layout(buffer_type) uniform Tint { vec4 colour; };

struct Material {
    vec3 scale;
    texture2D albedo;
    Tint tint;
};

layout(heap_offset = pushed.materials) resourceheap Materials {
    uint count;
    layout(row_major) mat2x3 warp;
    layout(buffer_reference) buffer { float gain; } settings;
    Material all[16];
} materials;

void main() {
    uint index = gl_GlobalInvocationID.x % materials.count;
    vec3 at = materials.warp * materials.all[index].scale.xy;
    vec4 colour = textureLod(sampler2D(materials.all[index].albedo, samplers[0]), at.xy, 0.0);
    colour += textureLod(sampler2D(textures[nonuniformEXT(index)], samplers[1]), at.yz, 0.0);
    imageAtomicAdd(counts[pushed.first], ivec2(index), 1u);
    uint last = results[pushed.first].colours.length() - 1;
    results[pushed.first].colours[min(index, last)] =
        colour * materials.all[index].tint.colour * materials.settings.gain;
}

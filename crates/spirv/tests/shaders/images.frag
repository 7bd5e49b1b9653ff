#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(early_fragment_tests) in;
layout(set = 0, binding = 0) uniform sampler2D plain;
layout(set = 0, binding = 1) uniform sampler2DShadow shadow;
layout(set = 0, binding = 2) uniform samplerCubeArrayShadow cubes;
layout(set = 0, binding = 3) uniform isampler1DArray lines;
layout(set = 0, binding = 4) uniform sampler2DMS samples;
layout(set = 0, binding = 5) uniform samplerBuffer texels;
layout(set = 1, binding = 0) uniform texture2D many[];
layout(set = 1, binding = 1) uniform sampler filtering;
layout(set = 2, binding = 0, r32ui) uniform coherent uimage2D counts;
layout(set = 2, binding = 1, rg16f) uniform readonly image2DMSArray layers;
layout(set = 2, binding = 2) uniform writeonly image3D volume;
layout(set = 3, binding = 0, input_attachment_index = 1) uniform subpassInputMS previous;
layout(location = 0) sample in vec4 place;
layout(location = 1) flat in ivec2 cell;
layout(location = 2) in Extra { noperspective vec3 normal; centroid mediump vec2 uv; } extra;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 blend;

vec4 look(sampler2D image, texture2D other, vec2 at) { return texture(image, at) + texelFetch(other, cell, 0); }

void main() {
    const ivec2 offsets[4] = ivec2[](ivec2(0), ivec2(1, 0), ivec2(0, 1), ivec2(1));
    color = textureProj(plain, place, 0.5) + textureGradOffset(plain, place.xy, dFdxFine(place.xy), dFdy(place.zw), ivec2(1));
    color += textureProjLod(shadow, place, 1.0) + texture(cubes, place, 0.5) + vec4(textureLod(lines, place.xy, 2.0));
    color += texelFetch(samples, cell, gl_SampleID) + texelFetch(texels, cell.x) + look(plain, many[0], extra.uv);
    color += texture(sampler2D(many[nonuniformEXT(cell.x)], filtering), cell.y > 0 ? place.xy / place.w : fract(place.zw));
    color += texture(nonuniformEXT(sampler2D(many[cell.y], filtering)), place.xy);
    color += textureGatherOffset(plain, place.xy, cell, 2) + textureGatherOffsets(shadow, place.xy, 0.5, offsets);
    color.xy += vec2(textureSize(plain, 0) + textureSize(samples) + imageSize(counts)) + textureQueryLod(plain, place.xy);
    color.z += float(textureQueryLevels(many[1]) + textureSamples(samples) + imageSamples(layers));
    imageStore(volume, ivec3(cell, imageAtomicCompSwap(counts, cell, 1u, 2u)), imageLoad(layers, cell.xyx, 1));
    blend = subpassLoad(previous, 1) + interpolateAtOffset(extra.normal, vec2(0.25)).zyxx;
    if (gl_FrontFacing) demote; else if (helperInvocationEXT() || gl_HelperInvocation) discard;
    gl_SampleMask[0] = gl_SampleMaskIn[0] + gl_PrimitiveID + gl_Layer;
}

#version 460
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
#extension GL_ARB_shader_stencil_export : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

layout(binding = 0) uniform sampler2D pages;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    int residency = sparseTextureClampARB(pages, uv, 2.0, colour);
    if (!sparseTexelsResidentARB(residency)) {
        colour = vec4(subgroupAdd(f16vec4(uv, uv)));
    }
    gl_FragStencilRefARB = residency & 1;
}

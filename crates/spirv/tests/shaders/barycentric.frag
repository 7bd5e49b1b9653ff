#version 460
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_fragment_shading_rate : require
#extension GL_EXT_multiview : require
layout(location = 0) pervertexEXT in vec3 corners[];
layout(location = 0) out mediump vec3 color;
layout(depth_greater) out float gl_FragDepth;

void main() {
    color = corners[2] * gl_BaryCoordEXT.z + float(gl_ShadingRateEXT + gl_ViewIndex);
    gl_FragDepth = gl_FragCoord.z;
}

#version 450
layout(binding = 12, r32f) uniform image2D picture;
layout(binding = 0, offset = 64) uniform atomic_uint counter;
void main() {}

#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Narrow { f16vec4 halves; int16_t small; uint8_t bytes[]; };

void main() {
    halves = f16vec4(vec4(halves) * 2.0);
    small = int16_t(int(small) + 1);
    bytes[1] = uint8_t(uint(bytes[0]) + 1u);
}

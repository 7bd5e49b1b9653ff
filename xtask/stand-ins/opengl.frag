#version 450
uniform sampler2D many[3], one;
layout(binding = 1) uniform sampler2D placed;
uniform mat4 matrix;
uniform vec2 pairs[3];
uniform float scale;
uniform Uniforms { vec4 u; };
out vec4 color;
void main() {
    color = u + matrix[0] + pairs[1].x * scale + texture(many[1], vec2(0)) + texture(one, vec2(0))
        + texture(placed, vec2(0));
}

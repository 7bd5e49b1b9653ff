#version 450
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 tint;
void main() { gl_Position = position; tint = clamp(position, 0.0, 1.0); }

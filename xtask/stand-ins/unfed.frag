#version 450
layout(location = 3) in vec4 other;
layout(location = 0) out vec4 color;
void main() { color = other; }

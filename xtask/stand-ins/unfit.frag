#version 450
layout(location = 0) flat in ivec4 tint;
void main() {}

#version 450
#pragma shader_stage(fragment)
void main() {}

#version 450
void other() { gl_Position = vec4(1); }

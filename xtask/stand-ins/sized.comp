#version 450
#extension GL_GOOGLE_include_directive : require
#include "lib/size.h"
#ifdef EMPTY
EMPTY
#endif
layout(local_size_x = SIZE, local_size_y = gl_MaxDrawBuffers / 8) in;
void main() {}

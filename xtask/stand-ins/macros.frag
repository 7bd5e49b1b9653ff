#version 450
#extension GL_EXT_debug_printf : enable
#pragma optimize(off)
#define TEXT(x) #x
#define JOIN(a, b) a ## b
#if defined(GL_core_profile) && __VERSION__ == 450
JOIN(va, lue) = -A - __LINE__; TEXT(a + b)
#endif
VULKAN GL_SPIRV GL_ES B

#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
#extension GL_EXT_null_initializer : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_ARB_shader_clock : require

layout(local_size_x = 64) in;

layout(binding = 0) queuefamilycoherent buffer Queue { uint ready; uint items[]; };
layout(binding = 1) buffer Totals { float total; uint64_t latest; int dot; };

shared uint tile[64] = {};

spirv_instruction(set = "GLSL.std.450", id = 81) float clamped(float x, float low, float high);

void main() {
    uint own = gl_LocalInvocationIndex;
    tile[own] = items[own];
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    items[own] = tile[63 - own];
    atomicStore(ready, 1u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    atomicAdd(total, clamped(float(own), 1.0, 9.0));
    atomicMax(latest, clockARB());
    dot = dotPacked4x8EXT(int(tile[0]), int(tile[1]));
}

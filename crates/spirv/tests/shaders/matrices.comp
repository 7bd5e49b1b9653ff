#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 32) in;
layout(constant_id = 0) const uint K = 16;

layout(binding = 0) readonly buffer Left { float16_t left[]; };
layout(binding = 1) readonly buffer Right { float16_t right[]; };
layout(binding = 2) buffer Product { float product[]; };
layout(binding = 3) buffer Brief { bfloat16_t brief[]; };

float rectified(const in uint row, const in uint column, const in float element) {
    return max(element, 0.0);
}

void main() {
    coopmat<float16_t, gl_ScopeSubgroup, 16, K, gl_MatrixUseA> a;
    coopmat<float16_t, gl_ScopeSubgroup, K, 16, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum =
        coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(0.0);
    tensorLayoutNV<2> tensor = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 64, 64);
    [[unroll]] for (uint step = 0; step < 4; step++) {
        coopMatLoad(a, left, step * K, 64, gl_CooperativeMatrixLayoutRowMajor);
        coopMatLoadTensorNV(b, right, 0, sliceTensorLayoutNV(tensor, step * K, K, 0, 16));
        sum = coopMatMulAdd(a, b, sum);
    }
    coopMatPerElementNV(sum, sum, rectified);
    for (int at = 0; at < sum.length(); at++) {
        brief[at] = bfloat16_t(sum[at]);
    }
    coopMatStore(sum * 0.5, product, 0, 16, gl_CooperativeMatrixLayoutColumnMajor);
}

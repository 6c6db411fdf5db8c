#version 450
#pragma use_vulkan_memory_model
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Out { float results[256]; };
layout(binding = 1) readonly buffer A { float16_t a[256]; };
layout(binding = 2) readonly buffer B { float16_t b[256]; };

void main() {
    fcoopmatNV<16, gl_ScopeSubgroup, 16, 16> left, right;
    coopMatLoadNV(left, a, 0, 16, false);
    coopMatLoadNV(right, b, 0, 16, false);
    fcoopmatNV<32, gl_ScopeSubgroup, 16, 16> sum = fcoopmatNV<32, gl_ScopeSubgroup, 16, 16>(0.0);
    sum = coopMatMulAddNV(left, right, sum);
    coopMatStoreNV(sum, results, 0, 16, false);
}

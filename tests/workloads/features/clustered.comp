#version 450
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Out { float results[32]; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    results[index] = subgroupClusteredAdd(float(index), 4);
}

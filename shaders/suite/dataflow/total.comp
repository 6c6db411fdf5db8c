#version 450
// One workgroup adds up the partial sums of an earlier stage: a strided share each, then a tree.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Partials {
    float partials[];
};
layout(binding = 1) writeonly buffer Sum {
    float sum;
};

#include "../group_sum.glsl"

void main() {
    float own = 0;
    for (uint index = gl_LocalInvocationID.x; index < partials.length(); index += gl_WorkGroupSize.x) {
        own += partials[index];
    }
    const float total = groupSum(own);
    if (gl_LocalInvocationID.x == 0) {
        sum = total;
    }
}

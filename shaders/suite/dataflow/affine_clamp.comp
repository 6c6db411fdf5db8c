#version 450
// Maps each value to 2x + 1 within [0, 8], and totals each workgroup's share. An invocation takes VECTORS
// vec4s, a workgroup apart, so that its loads are in flight together and neighbours read neighbours.

layout(local_size_x = 256) in;
layout(constant_id = 0) const uint VECTORS = 4;

layout(binding = 0) readonly buffer Input {
    vec4 source[];
};
layout(binding = 1) writeonly buffer Clamped {
    vec4 clamped[];
};
layout(binding = 2) writeonly buffer Partials {
    float partials[];
};
layout(push_constant) uniform Sizes {
    uint vectorCount;
};

#include "../group_sum.glsl"

void main() {
    const uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * VECTORS + gl_LocalInvocationID.x;
    vec4 values[VECTORS];
    for (uint item = 0; item < VECTORS; ++item) {
        values[item] = source[min(first + item * gl_WorkGroupSize.x, vectorCount - 1)];
    }
    vec4 total = vec4(0);
    for (uint item = 0; item < VECTORS; ++item) {
        const uint index = first + item * gl_WorkGroupSize.x;
        if (index < vectorCount) {
            const vec4 value = clamp(2 * values[item] + 1, 0, 8);
            clamped[index] = value;
            total += value;
        }
    }
    const float partial = groupSum(dot(total, vec4(1)));
    if (gl_LocalInvocationID.x == 0) {
        partials[gl_WorkGroupID.x] = partial;
    }
}

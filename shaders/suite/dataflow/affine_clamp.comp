#version 450
// Maps each value to 2x + 1, clamps it to [0, 8], and totals each workgroup's share; the macros leave steps
// to other stages. An invocation takes VECTORS vec4s, a workgroup apart, so that its loads are in flight
// together and neighbours read neighbours.

#extension GL_EXT_control_flow_attributes : require

#define AFFINE 1
#define CLAMP 1
#define SUM 1

layout(local_size_x = 256) in;
layout(constant_id = 0) const uint VECTORS = 4;

layout(binding = 0) readonly buffer Input {
    vec4 source[];
};
layout(binding = 1) writeonly buffer Target {
    vec4 target[];
};
// The first stage that declares it gives it its size.
#if SUM
layout(binding = 2) writeonly buffer Partials {
    float partials[];
};
#endif
layout(push_constant) uniform Sizes {
    uint vectorCount;
};

#include "workgroup_total.glsl"

void main() {
    const uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * VECTORS + gl_LocalInvocationID.x;
    vec4 values[VECTORS];
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        values[item] = source[min(first + item * gl_WorkGroupSize.x, vectorCount - 1)];
    }
    vec4 total = vec4(0);
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        const uint index = first + item * gl_WorkGroupSize.x;
        if (index < vectorCount) {
            vec4 value = values[item];
#if AFFINE
            value = 2 * value + 1;
#endif
#if CLAMP
            value = clamp(value, 0, 8);
#endif
#if AFFINE || CLAMP
            target[index] = value;
#endif
            total += value;
        }
    }
#if SUM
    const float partial = workgroupTotal(dot(total, vec4(1)));
    if (holdsTheTotal()) {
        partials[gl_WorkGroupID.x] = partial;
    }
#endif
}

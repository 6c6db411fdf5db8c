#version 450
// One workgroup adds up the partial sums of an earlier stage. The rest of the device waits for it, so each
// invocation has BATCH loads in flight at a time.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint INVOCATIONS = 256;

layout(binding = 0) readonly buffer Partials {
    float partials[];
};
layout(binding = 1) writeonly buffer Sum {
    float sum;
};

#include "workgroup_total.glsl"

const uint BATCH = 16;

void main() {
    const uint count = partials.length();
    float own = 0;
    for (uint first = gl_LocalInvocationID.x; first < count; first += BATCH * gl_WorkGroupSize.x) {
        float values[BATCH];
        [[unroll]] for (uint item = 0; item < BATCH; ++item) {
            values[item] = partials[min(first + item * gl_WorkGroupSize.x, count - 1)];
        }
        [[unroll]] for (uint item = 0; item < BATCH; ++item) {
            own += first + item * gl_WorkGroupSize.x < count ? values[item] : 0;
        }
    }
    const float total = workgroupTotal(own);
    if (holdsTheTotal()) {
        sum = total;
    }
}

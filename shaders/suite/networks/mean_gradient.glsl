// The first half of a training step, for any network. An invocation adds up the gradients of SAMPLES samples,
// a workgroup apart; then a tree for each parameter gives the workgroup's partial sums, for update.comp.
// The network gives PARAMETER_COUNT before this file, and backpropagate() after it.

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint SAMPLES = 16;
layout(constant_id = 1) const bool MEAN_ONLY = false;

layout(binding = 2) readonly buffer Labels {
    float labels[];
};
layout(binding = 3) writeonly buffer Gradients {
    float gradients[];
};
// [parameter][workgroup]
layout(binding = 4) writeonly buffer Partials {
    float partials[];
};
layout(push_constant) uniform Sizes {
    uint sampleCount;
};

#include "../group_sum.glsl"

float gradient[PARAMETER_COUNT];
uint emitted;

void emit(float slope) {
    gradient[emitted++] = slope;
}

void emit(vec2 slopes) {
    emit(slopes.x);
    emit(slopes.y);
}

void emit(vec4 slopes) {
    emit(slopes.xy);
    emit(slopes.zw);
}

void emit(mat4 slopes) {
    for (uint column = 0; column < 4; ++column) {
        emit(slopes[column]);
    }
}

// Emits the slope of one sample's loss for every parameter, in their order.
void backpropagate(uint index, float label);

void main() {
    float sums[PARAMETER_COUNT];
    for (uint parameter = 0; parameter < PARAMETER_COUNT; ++parameter) {
        sums[parameter] = 0;
    }
    const uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * SAMPLES + gl_LocalInvocationID.x;
    const uint end = min(first + gl_WorkGroupSize.x * SAMPLES, sampleCount);
    for (uint index = first; index < end; index += gl_WorkGroupSize.x) {
        emitted = 0;
        backpropagate(index, labels[index]);
        for (uint parameter = 0; parameter < PARAMETER_COUNT; ++parameter) {
            sums[parameter] += gradient[parameter];
            if (!MEAN_ONLY) {
                gradients[index * PARAMETER_COUNT + parameter] = gradient[parameter];
            }
        }
    }
    for (uint parameter = 0; parameter < PARAMETER_COUNT; ++parameter) {
        const float partial = groupSum(sums[parameter]);
        if (gl_LocalInvocationID.x == 0) {
            partials[parameter * gl_NumWorkGroups.x + gl_WorkGroupID.x] = partial;
        }
        barrier();
    }
}

// A workgroup's share of the samples: SAMPLES for each invocation, a workgroup apart.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint SAMPLES = 16;

layout(push_constant) uniform Sizes {
    uint sampleCount;
};

uint shareStart() {
    return gl_WorkGroupID.x * gl_WorkGroupSize.x * SAMPLES;
}

uint shareEnd() {
    return min(shareStart() + gl_WorkGroupSize.x * SAMPLES, sampleCount);
}

// This invocation's sample among those from `first` on. Past the end, it takes the last one again.
uint ownSample(uint first) {
    return min(first + gl_LocalInvocationID.x, shareEnd() - 1);
}

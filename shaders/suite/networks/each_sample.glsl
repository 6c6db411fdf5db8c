// Inference, for any network. An invocation takes SAMPLES samples, a workgroup apart, so that it can keep the
// parameters in registers. The network gives predict() after this file.

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint SAMPLES = 4;

layout(push_constant) uniform Sizes {
    uint sampleCount;
};

void predict(uint index);

void main() {
    const uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * SAMPLES + gl_LocalInvocationID.x;
    const uint end = min(first + gl_WorkGroupSize.x * SAMPLES, sampleCount);
    for (uint index = first; index < end; index += gl_WorkGroupSize.x) {
        predict(index);
    }
}

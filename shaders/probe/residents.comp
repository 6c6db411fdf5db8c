#version 450
// Each workgroup signs in, keeps busy with VALUES live values and SHARED_WORDS of shared memory, and signs
// out. The most that were signed in at once is how many the device can hold. No group ever waits for another.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint SHARED_WORDS = 1;

layout(binding = 0) buffer Tally {
    uint running;
    uint most;
    uint finished;
}
tally;
layout(push_constant) uniform Steps {
    uint rounds;
    float factor;
};

shared float held[SHARED_WORDS];

void main() {
    const uint lane = gl_LocalInvocationID.x;
    if (lane == 0) {
        atomicMax(tally.most, atomicAdd(tally.running, 1) + 1);
        held[rounds % SHARED_WORDS] = 1;
    }
    barrier();
    float chains[VALUES];
    [[unroll]] for (uint chain = 0; chain < VALUES; ++chain) {
        chains[chain] = float(lane + chain);
    }
    const float offset = held[uint(factor * rounds) % SHARED_WORDS];
    [[dont_unroll]] for (uint round = 0; round < rounds; ++round) {
        [[unroll]] for (uint chain = 0; chain < VALUES; ++chain) {
            chains[chain] = fma(chains[chain], factor, offset);
        }
    }
    float sum = 0;
    [[unroll]] for (uint chain = 0; chain < VALUES; ++chain) {
        sum += chains[chain];
    }
    if (sum != float(VALUES * (lane + rounds) + VALUES * (VALUES - 1) / 2)) {
        atomicOr(tally.finished, 1u << 31);
    }
    barrier();
    if (lane == 0) {
        atomicAdd(tally.running, -1);
        atomicAdd(tally.finished, 1);
    }
}

#version 450
// A workgroup filters one stretch of channel y, which it stages in shared memory with the samples before it.
// An invocation makes VECTORS vec4s of output, a workgroup apart; each vec4 that it reads serves four taps.

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint VECTORS = 2;

const uint TAPS = 65;
// In vec4s.
const uint HISTORY = (TAPS - 1) / 4;
const uint STRETCH = gl_WorkGroupSize.x * VECTORS;

layout(binding = 0) readonly buffer Input {
    vec4 source[];
};
layout(binding = 1) readonly buffer Weights {
    float weights[];
};
layout(binding = 2) writeonly buffer Output {
    vec4 filtered[];
};
layout(push_constant) uniform Sizes {
    uint vectorsPerChannel;
};

shared vec4 staged[HISTORY + STRETCH];

uint placeOf(uint item) {
    return gl_LocalInvocationID.x + item * gl_WorkGroupSize.x;
}

void main() {
    const uint channelStart = gl_WorkGroupID.y * vectorsPerChannel;
    const uint first = gl_WorkGroupID.x * STRETCH;
    for (uint index = gl_LocalInvocationID.x; index < HISTORY + STRETCH; index += gl_WorkGroupSize.x) {
        // A place before the channel's start wraps round to one beyond its end.
        const uint place = first + index - HISTORY;
        staged[index] = place < vectorsPerChannel ? source[channelStart + place] : vec4(0);
    }
    barrier();

    vec4 sums[VECTORS];
    vec4 older[VECTORS];
    for (uint item = 0; item < VECTORS; ++item) {
        older[item] = staged[placeOf(item)];
        sums[item] = weights[TAPS - 1] * older[item];
    }
    for (uint ahead = 1; ahead <= HISTORY; ++ahead) {
        const uint tap = 4 * (HISTORY - ahead);
        for (uint item = 0; item < VECTORS; ++item) {
            const vec4 newer = staged[placeOf(item) + ahead];
            sums[item] += weights[tap + 3] * vec4(older[item].yzw, newer.x);
            sums[item] += weights[tap + 2] * vec4(older[item].zw, newer.xy);
            sums[item] += weights[tap + 1] * vec4(older[item].w, newer.xyz);
            sums[item] += weights[tap] * newer;
            older[item] = newer;
        }
    }
    for (uint item = 0; item < VECTORS; ++item) {
        if (first + placeOf(item) < vectorsPerChannel) {
            filtered[channelStart + first + placeOf(item)] = sums[item];
        }
    }
}

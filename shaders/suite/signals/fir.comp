#version 450
// A workgroup filters STRETCHES stretches of channel y. It stages each in shared memory with the samples
// before it, while the next is on its way into registers. An invocation makes VECTORS neighbouring vec4s, so
// that each one it reads serves them all. The results go back through shared memory, to be stored in order.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 32) in;
layout(constant_id = 0) const uint VECTORS = 3;
layout(constant_id = 1) const uint STRETCHES = 4;

const uint TAPS = 65;
// In vec4s.
const uint HISTORY = (TAPS - 1) / 4;
const uint STRETCH = gl_WorkGroupSize.x * VECTORS;
const uint HISTORY_FETCHES = (HISTORY + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
// Invocations read shared memory an odd number of slots apart, and so from different banks.
const uint PITCH = VECTORS | 1;

layout(binding = 0) readonly buffer Input {
    vec4 source[];
};
layout(binding = 1) uniform Weights {
    float weights[TAPS];
};
layout(binding = 2) writeonly buffer Output {
    vec4 filtered[];
};
layout(push_constant) uniform Sizes {
    uint vectorsPerChannel;
};

shared vec4 staged[(HISTORY / VECTORS + 1 + gl_WorkGroupSize.x) * PITCH];

vec4 upcoming[VECTORS];
vec4 upcomingHistory[HISTORY_FETCHES];
vec4 sums[VECTORS];

uint placeOf(uint item) {
    return gl_LocalInvocationID.x + item * gl_WorkGroupSize.x;
}

uint slotOf(uint place) {
    return place + place / VECTORS * (PITCH - VECTORS);
}

// A place before the channel's start wraps round to one beyond its end.
vec4 samplesAt(uint place) {
    return place < vectorsPerChannel ? source[gl_WorkGroupID.y * vectorsPerChannel + place] : vec4(0);
}

void fetchStretch(uint first) {
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        upcoming[item] = samplesAt(first + placeOf(item));
    }
    [[unroll]] for (uint item = 0; item < HISTORY_FETCHES; ++item) {
        upcomingHistory[item] = samplesAt(first - HISTORY + min(placeOf(item), HISTORY - 1));
    }
}

void stageStretch() {
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        staged[slotOf(HISTORY + placeOf(item))] = upcoming[item];
    }
    [[unroll]] for (uint item = 0; item < HISTORY_FETCHES; ++item) {
        if (placeOf(item) < HISTORY) {
            staged[slotOf(placeOf(item))] = upcomingHistory[item];
        }
    }
}

void filterStretch(uint ownSlot) {
    vec4 window[HISTORY + VECTORS];
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        window[item] = staged[ownSlot + slotOf(item)];
        sums[item] = weights[TAPS - 1] * window[item];
    }
    [[unroll]] for (uint ahead = 1; ahead <= HISTORY; ++ahead) {
        const uint tap = 4 * (HISTORY - ahead);
        window[ahead + VECTORS - 1] = staged[ownSlot + slotOf(ahead + VECTORS - 1)];
        [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
            const vec4 older = window[ahead + item - 1];
            const vec4 newer = window[ahead + item];
            sums[item] += weights[tap + 3] * vec4(older.yzw, newer.x);
            sums[item] += weights[tap + 2] * vec4(older.zw, newer.xy);
            sums[item] += weights[tap + 1] * vec4(older.w, newer.xyz);
            sums[item] += weights[tap] * newer;
        }
    }
}

// Each invocation stores from the very slots that it fills next, so no barrier need follow.
void storeStretch(uint first, uint ownSlot) {
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        staged[ownSlot + slotOf(HISTORY + item)] = sums[item];
    }
    barrier();
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        const uint place = first + placeOf(item);
        const vec4 samples = staged[slotOf(HISTORY + placeOf(item))];
        if (place < vectorsPerChannel) {
            filtered[gl_WorkGroupID.y * vectorsPerChannel + place] = samples;
        }
    }
}

void main() {
    const uint ownSlot = gl_LocalInvocationID.x * PITCH;
    const uint start = gl_WorkGroupID.x * STRETCHES * STRETCH;
    const uint end = min(start + STRETCHES * STRETCH, vectorsPerChannel);
    fetchStretch(start);
    [[dont_unroll]] for (uint first = start; first < end; first += STRETCH) {
        stageStretch();
        if (first + STRETCH < end) {
            fetchStretch(first + STRETCH);
        }
        barrier();
        filterStretch(ownSlot);
        barrier();
        storeStretch(first, ownSlot);
    }
}

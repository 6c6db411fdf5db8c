#version 450
// Every invocation adds up a table of random vectors, several times over: from shared memory (SOURCE 0), from
// a uniform block (1) or from an image (2). A first workgroup-wide sum of the table says what it should come
// to.

#extension GL_EXT_control_flow_attributes : require

const uint side = 16;
const uint vectors = side * side;
const uint readsInRound = 16;

layout(local_size_x = 128) in;

layout(binding = 0) uniform Table {
    uvec4 table[vectors];
};
layout(binding = 1) uniform usampler2D image;
layout(binding = 2) buffer Tally {
    uint faults;
    uint finished;
}
tally;
layout(push_constant) uniform Laps {
    uint laps;
};

shared uvec4 staged[vectors];
shared uint wholeSum;

uvec4 original(uint index) {
#if SOURCE == 2
    return texelFetch(image, ivec2(index % side, index / side), 0);
#else
    return table[index];
#endif
}

uvec4 timedRead(uint round, uint read) {
#if SOURCE == 1
    return table[round % (vectors / readsInRound) * readsInRound + read];
#else
    // Neighbours read neighbours, and a round's addresses differ by constants.
    const uint index = (round + gl_LocalInvocationID.x) % side + read * side;
    return SOURCE == 0 ? staged[index] : original(index);
#endif
}

uint sumOf(uvec4 vector) {
    return vector.x + vector.y + vector.z + vector.w;
}

void main() {
    const uint lane = gl_LocalInvocationID.x;
    if (lane == 0) {
        wholeSum = 0;
    }
    barrier();
    for (uint index = lane; index < vectors; index += gl_WorkGroupSize.x) {
        staged[index] = original(index);
        atomicAdd(wholeSum, sumOf(staged[index]));
    }
    barrier();
    uvec4 sum = uvec4(lane, 0, 0, 0);
    [[dont_unroll]] for (uint round = 0; round < laps * vectors / readsInRound; ++round) {
        [[unroll]] for (uint read = 0; read < readsInRound; ++read) {
            sum += timedRead(round, read);
        }
    }
    if (sumOf(sum) != lane + laps * wholeSum) {
        atomicAdd(tally.faults, 1);
    }
    if (lane == 0) {
        atomicAdd(tally.finished, 1);
    }
}

#version 450
// Copies the convolutions' weights into Filters, which is small enough for a uniform block. An invocation
// writes one of them.

#include "lenet.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Weights {
    float weights[];
};
layout(binding = 1) writeonly buffer Target {
    float filters[];
};

const uint SECOND_WEIGHTS = SECOND_CHANNELS * SECOND_FILTER;
// The first pool only adds; the second convolution's weights make that a mean.
const float POOL_SCALE = 0.25;

float secondWeight(uint place) {
    const uint channel = place / (4 * SECOND_FILTER) * 4 + place % 4;
    const uint term = place / 4 % SECOND_FILTER;
    const uint x = term % TAPS;
    const uint y = term / (2 * TAPS) % TAPS;
    const uint from = term / (2 * TAPS * TAPS) * 2 + term / TAPS % 2;
    return POOL_SCALE * weights[FIRST_WEIGHTS + channel * SECOND_FILTER + (from * TAPS + y) * TAPS + x];
}

void main() {
    const uint place = gl_GlobalInvocationID.x;
    if (place >= FIRST_WEIGHTS && place < FIRST_WEIGHTS + SECOND_WEIGHTS) {
        filters[place] = secondWeight(place - FIRST_WEIGHTS);
    } else if (place < filters.length()) {
        filters[place] = weights[place];
    }
}

#version 450
// LeNet's second convolution, with its ReLU and pool. An invocation makes one row of ten pixels in four
// channels, in registers; a workgroup's rows run on from image to image, and share their channels, so that
// the weights are uniform. The rows then pass through shared memory, to be written in order and pooled.

#include "lenet.glsl"

layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer Pooled {
    vec4 pooled[];
};
layout(binding = 1) uniform Arranged {
    Filters filters;
};
layout(binding = 2) writeonly buffer Conv2 {
    vec4 conv2[];
};
layout(binding = 3) writeonly buffer Features {
    float features[];
};
layout(push_constant) uniform Sizes {
    uint images;
};

const uint SIDE = POOLED_SIDE - TAPS + 1;
const uint POOLS_IN_ROW = SIDE / 2;
const uint POOLS = POOLS_IN_ROW * POOLS_IN_ROW;
const uint CHANNEL_QUADS = SECOND_CHANNELS / 4;
// A filter row is one row of taps for a pair of input channels.
const uint FILTER_ROWS = CHANNEL_PAIRS * TAPS;
const uint ROWS_UNROLLED = UNROLLED ? 3 : 1;
const uint GROUP_POOLS = gl_WorkGroupSize.x / 2 * POOLS_IN_ROW;
// Two channels fill whole turns of writing, but those of a large workgroup do not fit in shared memory.
const uint STAGED_CHANNELS = gl_WorkGroupSize.x <= 256 ? 2 : 1;
const uint WRITE_TURNS = (STAGED_CHANNELS * POOLS_IN_ROW + 1) / 2;

// The workgroup's rows, as pairs of pixels.
shared vec2 staged[STAGED_CHANNELS * gl_WorkGroupSize.x * POOLS_IN_ROW];

vec4 sums[SIDE];

vec4[COLUMN_PAIRS] pixelsUnder(uint filterRow, uint topRow) {
    vec4 pixels[COLUMN_PAIRS];
    [[unroll]] for (uint pair = 0; pair < COLUMN_PAIRS; ++pair) {
        pixels[pair] = pooled[topRow + pooledIndex(0, filterRow / TAPS, pair, filterRow % TAPS)];
    }
    return pixels;
}

void addFilterRow(uint quad, uint filterRow, vec4 pixels[COLUMN_PAIRS]) {
    const uint start = quad * SECOND_FILTER + filterRow * 2 * TAPS;
    [[unroll]] for (uint term = 0; term < 2 * TAPS; ++term) {
        const vec4 weights = filters.second[start + term];
        [[unroll]] for (uint x = 0; x < SIDE; ++x) {
            const uint column = x + term % TAPS;
            sums[x] += weights * pixels[column / 2][term / TAPS * 2 + column % 2];
        }
    }
}

void convolve(uint quad, uint topRow) {
    [[unroll]] for (uint x = 0; x < SIDE; ++x) {
        sums[x] = filters.secondBiases[quad];
    }
    [[dont_unroll]] for (uint first = 0; first < FILTER_ROWS; first += ROWS_UNROLLED) {
        [[unroll]] for (uint turn = 0; turn < ROWS_UNROLLED; ++turn) {
            addFilterRow(quad, first + turn, pixelsUnder(first + turn, topRow));
        }
    }
}

void stageRow(uint channel) {
    const uint start =
        (channel % STAGED_CHANNELS * gl_WorkGroupSize.x + gl_LocalInvocationID.x) * POOLS_IN_ROW;
    [[unroll]] for (uint pair = 0; pair < POOLS_IN_ROW; ++pair) {
        staged[start + pair] = max(vec2(sums[2 * pair][channel], sums[2 * pair + 1][channel]), 0);
    }
}

// A channel has as many pools as it has vec4s of pixels, so one index serves both outputs.
void writeStaged(uint turn, uint firstPool, uint firstChannel) {
    const uint place = turn * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    if (STAGED_CHANNELS == 1 && place >= GROUP_POOLS) {
        return;
    }
    const uint pool = firstPool + place % GROUP_POOLS;
    const uint target = (pool / POOLS * SECOND_CHANNELS + place / GROUP_POOLS) * POOLS + pool % POOLS;
    const uint upper = 2 * place - place % POOLS_IN_ROW;
    const vec4 pixels = vec4(staged[2 * place], staged[2 * place + 1]);
    const vec2 columns = staged[upper] + staged[upper + POOLS_IN_ROW];
    if (pool < images * POOLS) {
        conv2[target + firstChannel * POOLS] = pixels;
        features[target + firstChannel * POOLS] = (columns.x + columns.y) / 4;
    }
}

void main() {
    const uint quad = gl_WorkGroupID.x % CHANNEL_QUADS;
    const uint rowGroup = gl_WorkGroupID.x / CHANNEL_QUADS;
    const uint row = min(rowGroup * gl_WorkGroupSize.x + gl_LocalInvocationID.x, images * SIDE - 1);
    convolve(quad, pooledIndex(row / SIDE, 0, 0, row % SIDE));
    [[unroll]] for (uint channel = 0; channel < 4; channel += STAGED_CHANNELS) {
        [[unroll]] for (uint offset = 0; offset < STAGED_CHANNELS; ++offset) {
            stageRow(channel + offset);
        }
        barrier();
        REPEAT(WRITE_TURNS, writeStaged(turn, rowGroup * GROUP_POOLS, 4 * quad + channel))
        barrier();
    }
}

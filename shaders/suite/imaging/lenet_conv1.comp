#version 450
// LeNet's first convolution, with its ReLU and pool. An invocation holds the 6 x 8 pixels under two
// neighbouring pools in registers, and makes every channel of them. The weights are uniform operands.

#include "lenet.glsl"

layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer Input {
    vec4 source[];
};
layout(binding = 0) readonly buffer InputPairs {
    vec2 sourcePairs[];
};
layout(binding = 1) uniform Arranged {
    Filters filters;
};
layout(binding = 2) writeonly buffer Pooled {
    vec4 pooled[];
};
layout(push_constant) uniform Sizes {
    uint images;
};

const uint PADDING = 2;
const uint PATCH_HEIGHT = TAPS + 1;
const uint PATCH_WIDTH = TAPS + 3;

float pixels[PATCH_HEIGHT][PATCH_WIDTH];

void loadPatch(uint row, uint columnPair) {
    [[unroll]] for (uint y = 0; y < PATCH_HEIGHT; ++y) {
        // The padding above the image wraps round to large numbers.
        const bool inside = 2 * (row % POOLED_SIDE) + y - PADDING < IMAGE_SIDE;
        const uint quad = (2 * row + y - PADDING) * COLUMN_PAIRS + columnPair;
        const bool hasLeft = inside && columnPair > 0;
        const bool hasRight = inside && columnPair < COLUMN_PAIRS - 1;
        const vec2 left = hasLeft ? sourcePairs[2 * quad - 1] : vec2(0);
        const vec4 middle = inside ? source[quad] : vec4(0);
        const vec2 right = hasRight ? sourcePairs[2 * quad + 2] : vec2(0);
        pixels[y] = float[](left.x, left.y, middle.x, middle.y, middle.z, middle.w, right.x, right.y);
    }
}

float weightAt(uint index) {
    return filters.first[index / 4][index % 4];
}

vec4 fourPixels(uint y, uint x) {
    return vec4(pixels[y][x], pixels[y][x + 1], pixels[y][x + 2], pixels[y][x + 3]);
}

// The sums of the activations under the two pools.
vec2 poolsOf(uint channel) {
    vec4 upper = vec4(weightAt(FIRST_CHANNELS * TAPS * TAPS + channel));
    vec4 lower = upper;
    [[unroll]] for (uint tap = 0; tap < TAPS * TAPS; ++tap) {
        const float weight = weightAt(channel * TAPS * TAPS + tap);
        upper += weight * fourPixels(tap / TAPS, tap % TAPS);
        lower += weight * fourPixels(tap / TAPS + 1, tap % TAPS);
    }
    const vec4 columns = max(upper, 0) + max(lower, 0);
    return columns.xz + columns.yw;
}

void writePools(uint pair, uint columnPair, uint row) {
    pooled[pooledIndex(row / POOLED_SIDE, pair, columnPair, row % POOLED_SIDE)] =
        vec4(poolsOf(2 * pair), poolsOf(2 * pair + 1));
}

void main() {
    // Rows of pools are counted through all images. Two neighbours take two rows, and so write 32 bytes
    // together.
    const uint place = gl_GlobalInvocationID.x;
    const uint row = place / (2 * COLUMN_PAIRS) * 2 + place % 2;
    const uint columnPair = place / 2 % COLUMN_PAIRS;
    if (row >= images * POOLED_SIDE) {
        return;
    }
    loadPatch(row, columnPair);
    REPEAT(CHANNEL_PAIRS, writePools(turn, columnPair, row))
}

#version 450
// Convolves both components of an image with the same 5 x 5 weights. An invocation makes a pair of pixels,
// one vec4, in each of ROWS rows. It reads each row that they need once, and adds it to the five sums that
// the row reaches. The pairs to its left and right come from the cache, as its neighbours load them too.

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require

layout(local_size_x = 64, local_size_y = 4) in;
layout(constant_id = 0) const int ROWS = 3;
// Rows of an odd width do not start on whole vec4s, so they are read and written by single pixels.
layout(constant_id = 1) const bool EVEN_WIDTH = false;

const int HALO = 2;
const int TAPS = 2 * HALO + 1;

layout(binding = 0) readonly buffer Input {
    vec2 source[];
};
layout(binding = 0) readonly buffer InputPairs {
    vec4 sourcePairs[];
};
layout(binding = 1, std430) uniform Weights {
    float weights[TAPS * TAPS];
};
layout(binding = 2) writeonly buffer Output {
    vec2 target[];
};
layout(binding = 2) writeonly buffer OutputPairs {
    vec4 targetPairs[];
};
layout(push_constant) uniform Sizes {
    ivec2 size;
};

vec4 loadPair(int x, int y) {
    if (EVEN_WIDTH) {
        return sourcePairs[y * (size.x >> 1) + (clamp(x, 0, size.x - 1) >> 1)];
    }
    const ivec2 pixels = y * size.x + clamp(ivec2(x, x + 1), 0, size.x - 1);
    return vec4(source[pixels.x], source[pixels.y]);
}

void storePair(int x, int y, vec4 pair) {
    if (EVEN_WIDTH) {
        targetPairs[y * (size.x >> 1) + (x >> 1)] = pair;
        return;
    }
    target[y * size.x + x] = pair.xy;
    if (x + 1 < size.x) {
        target[y * size.x + x + 1] = pair.zw;
    }
}

// The pairs that start from two pixels after x to two before it, which is the order of the weights.
vec4[TAPS] pairsAround(int x, int y) {
    const vec4 before = loadPair(x - 2, y);
    const vec4 own = loadPair(x, y);
    const vec4 after = loadPair(x + 2, y);
    const vec4 left = x == 0 ? own.xyxy : before;
    const vec4 right = x + 2 >= size.x ? own.zwzw : after;
    return vec4[](right, vec4(own.zw, right.xy), own, vec4(left.zw, own.xy), left);
}

void main() {
    const ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(2, ROWS);
    if (any(greaterThanEqual(first, size))) {
        return;
    }
    vec4 sums[ROWS];
    [[unroll]] for (int row = 0; row < ROWS; ++row) {
        sums[row] = vec4(0);
    }
    [[unroll]] for (int row = 0; row < ROWS + 2 * HALO; ++row) {
        const vec4 pairs[TAPS] = pairsAround(first.x, clamp(first.y + row - HALO, 0, size.y - 1));
        [[unroll]] for (int j = 0; j < TAPS; ++j) {
            const int reached = row + j - 2 * HALO;
            if (reached >= 0 && reached < ROWS) {
                [[unroll]] for (int i = 0; i < TAPS; ++i) {
                    sums[reached] += weights[j * TAPS + i] * pairs[i];
                }
            }
        }
        const int done = row - 2 * HALO;
        if (done >= 0 && first.y + done < size.y) {
            storePair(first.x, first.y + done, sums[done]);
        }
    }
}

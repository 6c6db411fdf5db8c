#version 450
// Convolves a volume with 3 x 3 x 3 weights. An invocation owns a patch of COLUMNS x ROWS voxels, and walks
// it along z through SLICES slices. It reads the patch and its border in each slice once, and adds them to
// the three slices of sums that they reach.
//
// Short walks are the fastest: the slices that two of them share are then read close enough in time for the
// cache to serve the second. Unrolling drops the sums that lie outside the walk.

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require

layout(local_size_x = 128, local_size_y = 2) in;
layout(constant_id = 0) const int SLICES = 3;
layout(constant_id = 1) const int ROWS = 2;
// 4, or 1 if the width is not a multiple of that.
layout(constant_id = 2) const int COLUMNS = 4;

#define Span vec4
#include "span.glsl"

const int TAPS = 3;

layout(binding = 0) readonly buffer Input {
    float source[];
};
layout(binding = 0) readonly buffer InputSpans {
    Span sourceSpans[];
};
layout(binding = 1, std430) uniform Weights {
    float weights[TAPS * TAPS * TAPS];
};
layout(binding = 2) writeonly buffer Output {
    float target[];
};
layout(binding = 2) writeonly buffer OutputSpans {
    Span targetSpans[];
};
layout(push_constant) uniform Sizes {
    ivec3 size;
};

struct Row {
    float before;
    Span own;
    float after;
};

// The patch in the slices before, at and after the one being read.
Span sums[ROWS][TAPS];

Row loadRow(int x, int y, int z) {
    const uint start = (clamp(z, 0, size.z - 1) * size.y + clamp(y, 0, size.y - 1)) * size.x;
    const Span own = COLUMNS == 1 ? Span(source[start + x]) : sourceSpans[(start + x) / COLUMNS];
    return Row(source[start + max(x - 1, 0)], own, source[start + min(x + COLUMNS, size.x - 1)]);
}

void storeSpan(int x, int y, int z, Span span) {
    const uint index = (z * size.y + y) * size.x + x;
    if (COLUMNS == 1) {
        target[index] = span.x;
    } else {
        targetSpans[index / COLUMNS] = span;
    }
}

// `row` counts from the one above the patch.
void addRow(int row, Row values) {
    const Span spans[TAPS] = {stepRight(values.own, values.after), values.own,
                              stepLeft(values.before, values.own)};
    [[unroll]] for (int j = 0; j < TAPS; ++j) {
        const int reached = row + j - 2;
        if (reached >= 0 && reached < ROWS) {
            [[unroll]] for (int k = 0; k < TAPS; ++k) {
                [[unroll]] for (int i = 0; i < TAPS; ++i) {
                    sums[reached][k] += weights[(k * TAPS + j) * TAPS + i] * spans[i];
                }
            }
        }
    }
}

void main() {
    const ivec3 first = ivec3(gl_GlobalInvocationID) * ivec3(COLUMNS, ROWS, SLICES);
    if (any(greaterThanEqual(first, size))) {
        return;
    }
    [[unroll]] for (int row = 0; row < ROWS; ++row) {
        sums[row] = Span[](Span(0), Span(0), Span(0));
    }
    [[unroll]] for (int slice = -1; slice <= SLICES; ++slice) {
        const int z = first.z + slice;
        Row rows[ROWS + 2];
        [[unroll]] for (int row = 0; row < ROWS + 2; ++row) {
            rows[row] = loadRow(first.x, first.y + row - 1, z);
        }
        [[unroll]] for (int row = 0; row < ROWS + 2; ++row) {
            addRow(row, rows[row]);
        }
        [[unroll]] for (int row = 0; row < ROWS; ++row) {
            if (slice > 0 && z - 1 < size.z && first.y + row < size.y) {
                storeSpan(first.x, first.y + row, z - 1, sums[row][0]);
            }
            sums[row] = Span[](sums[row][1], sums[row][2], Span(0));
        }
    }
}

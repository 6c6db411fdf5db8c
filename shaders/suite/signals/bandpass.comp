#version 450
// A workgroup transforms one row, zeroes the bins outside a band and its mirror image, and inverts it. The
// spectrum never leaves the workgroup.

layout(local_size_x = 64) in;

#include "row_fft.glsl"

layout(binding = 2) writeonly buffer Output {
    vec2 filtered[];
};
layout(push_constant) uniform Band {
    uint firstBin;
    uint lastBin;
};

void main() {
    loadRow();
    transformRow();
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        const uint bin = min(placeOf(point), LENGTH - placeOf(point));
        if (bin < firstBin || bin > lastBin) {
            points[point] = vec2(0);
        }
    }
    invertRow();
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        filtered[addressOf(point)] = points[point];
    }
}

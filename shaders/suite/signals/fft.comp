#version 450
// A workgroup transforms one row, writes its spectrum, and inverts that without reading it back.

layout(local_size_x = 64) in;

#include "row_fft.glsl"

layout(binding = 2) writeonly buffer Spectrum {
    vec2 spectrum[];
};
layout(binding = 3) writeonly buffer Result {
    vec2 result[];
};

void main() {
    loadRow();
    transformRow();
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        spectrum[addressOf(point)] = points[point];
    }
    invertRow();
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        result[addressOf(point)] = points[point];
    }
}

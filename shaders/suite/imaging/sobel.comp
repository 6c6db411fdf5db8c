#version 450
// The Sobel gradient over 8, tile by tile. It is positive where values rise with x and y.

layout(binding = 0) readonly buffer Smoothed {
    float smoothed[];
};
layout(binding = 1) writeonly buffer Gradient {
    vec2 gradient[];
};

#define Texel float
const int HALO = 1;
#include "stencil.glsl"

Texel fetch(int index) {
    return smoothed[index];
}

// The rise along x in a nearby row, and along y in a nearby column.
vec2 rise(int aside) {
    return vec2(around(1, aside) - around(-1, aside), around(aside, 1) - around(aside, -1));
}

void makePixel(int index) {
    gradient[index] = (rise(-1) + 2 * rise(0) + rise(1)) / 8;
}

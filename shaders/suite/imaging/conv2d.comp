#version 450
// Convolves both components of an image with the same 5 x 5 weights, tile by tile.

layout(binding = 0) readonly buffer Input {
    vec2 source[];
};
layout(binding = 1) readonly buffer Weights {
    float weights[];
};
layout(binding = 2) writeonly buffer Output {
    vec2 target[];
};

#define Texel vec2
const int HALO = 2;
#include "stencil.glsl"

const int TAPS = 2 * HALO + 1;

Texel fetch(int index) {
    return source[index];
}

void makePixel(int index) {
    vec2 sum = vec2(0);
    for (int j = 0; j < TAPS; ++j) {
        for (int i = 0; i < TAPS; ++i) {
            sum += weights[j * TAPS + i] * around(HALO - i, HALO - j);
        }
    }
    target[index] = sum;
}

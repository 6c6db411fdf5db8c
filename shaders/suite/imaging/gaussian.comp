#version 450
// Smooths by [1 4 6 4 1] / 16 along x and then along y, both within one tile.

layout(binding = 0) readonly buffer Input {
    float source[];
};
layout(binding = 1) writeonly buffer Smoothed {
    float smoothed[];
};

#define Texel float
const int HALO = 2;
#include "stencil.glsl"

Texel fetch(int index) {
    return source[index];
}

float binomial(float a, float b, float c, float d, float e) {
    return (a + e + 4 * (b + d) + 6 * c) / 16;
}

float alongX(int dy) {
    return binomial(around(-2, dy), around(-1, dy), around(0, dy), around(1, dy), around(2, dy));
}

void makePixel(int index) {
    smoothed[index] = binomial(alongX(-2), alongX(-1), alongX(0), alongX(1), alongX(2));
}

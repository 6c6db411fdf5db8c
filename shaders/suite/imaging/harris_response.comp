#version 450
// The Harris response. A tile holds the gradient's products xx, xy and yy, which each pixel smooths by
// [1 2 1] / 4 along both axes.

layout(binding = 0) readonly buffer Gradient {
    vec2 gradient[];
};
layout(binding = 1) writeonly buffer Response {
    float response[];
};

#define Texel vec3
const int HALO = 1;
#include "stencil.glsl"

const float TRACE_WEIGHT = 0.04;

Texel fetch(int index) {
    const vec2 slope = gradient[index];
    return slope.xxy * slope.xyy;
}

vec3 alongX(int dy) {
    return around(-1, dy) + 2 * around(0, dy) + around(1, dy);
}

void makePixel(int index) {
    const vec3 tensor = (alongX(-1) + 2 * alongX(0) + alongX(1)) / 16;
    const float trace = tensor.x + tensor.z;
    response[index] = tensor.x * tensor.z - tensor.y * tensor.y - TRACE_WEIGHT * trace * trace;
}

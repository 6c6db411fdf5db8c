#version 450
// Marks each response that passes the threshold and is the largest of its 3 x 3, tile by tile. Ties go to the
// lowest index.

layout(binding = 0) readonly buffer Response {
    float response[];
};
layout(binding = 1) writeonly buffer Peaks {
    uint peaks[];
};

#define Texel float
const int HALO = 1;
#include "stencil.glsl"

const float THRESHOLD = 1e-8;

Texel fetch(int index) {
    return response[index];
}

void makePixel(int index) {
    const float own = around(0, 0);
    bool isPeak = own > THRESHOLD;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const float other = around(dx, dy);
            const bool winsTie = index <= indexOf(clampToImage(pixel + ivec2(dx, dy)));
            isPeak = isPeak && (winsTie ? own >= other : own > other);
        }
    }
    peaks[index] = uint(isPeak);
}

#version 450
// Makes colour and luminance from an RGGB mosaic, tile by tile. A pixel keeps its own colour, and takes each
// other as the mean of the positions in its 3 x 3 that have it.

layout(binding = 0) readonly buffer Samples {
    uint samples[];
};
layout(binding = 1) writeonly buffer Rgba {
    vec4 rgba[];
};
layout(binding = 2) writeonly buffer Gray {
    float gray[];
};

#define Texel float
const int HALO = 1;
#include "stencil.glsl"

const float FULL_SCALE = 1023;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

bvec3 colourAt(ivec2 position) {
    return equal(ivec3((position.x & 1) + (position.y & 1)), ivec3(0, 1, 2));
}

Texel fetch(int index) {
    return float(samples[index]);
}

void makePixel(int index) {
    vec3 sums = vec3(0);
    vec3 counts = vec3(0);
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const vec3 has = vec3(colourAt(clampToImage(pixel + ivec2(dx, dy))));
            sums += has * around(dx, dy);
            counts += has;
        }
    }
    const vec3 colour = mix(sums / counts, vec3(around(0, 0)), colourAt(pixel)) / FULL_SCALE;
    rgba[index] = vec4(colour, 1);
    gray[index] = dot(colour, LUMINANCE);
}

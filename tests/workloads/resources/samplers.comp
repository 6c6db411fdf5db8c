#version 450
// Samples 4 x 1 ramps between texel centres, and past the right edge.
layout(local_size_x = 1) in;
layout(binding = 0) uniform sampler2D smoothRamp;
layout(binding = 1) uniform sampler2D tiledRamp;
layout(binding = 2) uniform texture2D apart;
layout(binding = 3) uniform sampler mirroring;
layout(binding = 4) uniform usampler2D codes;
layout(binding = 5) uniform sampler3D volume;
layout(binding = 6) uniform sampler2DArray layers;
layout(binding = 7) uniform samplerCube sky;
layout(binding = 8) writeonly buffer Out { float results[9]; };

float probe(sampler2D image, float x) {
    return textureLod(image, vec2(x, 0.5), 0).r;
}

void main() {
    results[0] = probe(smoothRamp, 0.5);
    results[1] = probe(smoothRamp, 1.4);
    results[2] = probe(tiledRamp, 0.45);
    results[3] = probe(tiledRamp, 1.4);
    results[4] = textureLod(sampler2D(apart, mirroring), vec2(1.375, 0.5), 0).r;
    results[5] = textureLod(codes, vec2(0.6, 0.5), 0).r;
    results[6] = textureLod(volume, vec3(0.25, 0.25, 0.5), 0).r;
    results[7] = textureLod(layers, vec3(0.75, 0.25, 1), 0).r;
    results[8] = textureLod(sky, vec3(0, -1, 0), 0).r;
}

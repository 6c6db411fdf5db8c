#version 450
// A Gaussian blur straight from its definition, one texel an invocation.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D src;
layout(binding = 1, rgba8) writeonly uniform image2D dst;
layout(push_constant) uniform Blur {
    int radius;
    float sigma;
};

void main() {
    const ivec2 size = imageSize(dst);
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, size))) {
        return;
    }
    vec4 sum = vec4(0);
    float weights = 0;
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
            const float weight = exp(-0.5 * (x * x + y * y) / (sigma * sigma));
            sum += weight * texelFetch(src, clamp(texel + ivec2(x, y), ivec2(0), size - 1), 0);
            weights += weight;
        }
    }
    imageStore(dst, texel, sum / weights);
}

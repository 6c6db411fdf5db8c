#version 450
// A Gaussian blur along one axis; blur.toml runs it twice. A workgroup stages its stretch of one line, with
// `radius` texels more at each end, in shared memory. Then each invocation weighs its own neighbourhood.

layout(local_size_x = 64) in;
layout(constant_id = 0) const int radius = 4;

layout(binding = 0) uniform sampler2D src;
layout(binding = 1) writeonly uniform image2D dst;
layout(push_constant) uniform Blur {
    ivec2 along; // (1, 0) or (0, 1)
    float sigma;
};

const int stretch = int(gl_WorkGroupSize.x);
shared vec4 line[stretch + 2 * radius];

void main() {
    const ivec2 size = textureSize(src, 0);
    const int lane = int(gl_LocalInvocationID.x);
    const ivec2 start = along * int(gl_WorkGroupID.x) * stretch + along.yx * int(gl_WorkGroupID.y);
    for (int index = lane; index < stretch + 2 * radius; index += stretch) {
        line[index] = texelFetch(src, clamp(start + along * (index - radius), ivec2(0), size - 1), 0);
    }
    barrier();

    vec4 sum = vec4(0);
    float weights = 0;
    for (int offset = -radius; offset <= radius; ++offset) {
        const float weight = exp(-0.5 * offset * offset / (sigma * sigma));
        sum += weight * line[lane + radius + offset];
        weights += weight;
    }
    const ivec2 texel = start + along * lane;
    if (all(lessThan(texel, size))) {
        imageStore(dst, texel, sum / weights);
    }
}

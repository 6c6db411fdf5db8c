#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer Term { float values[]; } terms[3];
layout(binding = 1) uniform sampler2D factors[2];
layout(binding = 2) writeonly buffer Out { float results[]; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    results[index] = terms[0].values[index] + terms[1].values[index] * texelFetch(factors[0], ivec2(0), 0).r +
                     terms[2].values[index] * texelFetch(factors[1], ivec2(0), 0).r;
}

#version 450

layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Out { float results[32]; };
layout(binding = 1) uniform sampler2D pictures[2];
layout(push_constant) uniform Choice { uint chosen; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    results[index] = texelFetch(pictures[chosen], ivec2(0), 0).r;
}

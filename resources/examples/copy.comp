#version 450
// Copies a buffer, 16 bytes an invocation. With only 4 bytes each, a large GPU reaches about half this speed.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Source {
    vec4 src[];
};
layout(binding = 1) writeonly buffer Destination {
    vec4 dst[];
};
layout(push_constant) uniform Sizes {
    uint count;
};

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index < count) {
        dst[index] = src[index];
    }
}

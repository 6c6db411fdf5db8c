#version 450
// c = a * b for row-major n x n matrices, one element an invocation. Slow, and plainly right.

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) readonly buffer A {
    float a[];
};
layout(binding = 1) readonly buffer B {
    float b[];
};
layout(binding = 2) writeonly buffer C {
    float c[];
};
layout(push_constant) uniform Sizes {
    uint n;
};

void main() {
    const uvec2 at = gl_GlobalInvocationID.xy;
    if (at.x >= n || at.y >= n) {
        return;
    }
    float sum = 0;
    for (uint k = 0; k < n; ++k) {
        sum += a[at.y * n + k] * b[k * n + at.x];
    }
    c[at.y * n + at.x] = sum;
}

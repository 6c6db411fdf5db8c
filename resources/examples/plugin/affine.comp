#version 450
// Maps each value to 2x + 1, one value an invocation.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Source {
    float source[];
};
layout(binding = 1) writeonly buffer Mapped {
    float mapped[];
};

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index < min(source.length(), mapped.length())) {
        mapped[index] = 2 * source[index] + 1;
    }
}

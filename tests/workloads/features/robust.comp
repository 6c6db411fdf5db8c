#version 450

layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Out { float results[32]; };
layout(binding = 1) readonly buffer Short { float few[]; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    // Robust access lets a read past the end give zero or any value from within the buffer.
    const float value = few[index];
    results[index] = value == 0 || value == 4 ? 1 : 0;
}

#version 450
#extension GL_EXT_shader_atomic_float : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Out { double results[32]; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    atomicAdd(results[index % 2], 0.5lf);
}

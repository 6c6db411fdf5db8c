#version 430
// OpenGL numbers images and buffers apart, and has uniforms outside any block.
layout(local_size_x = 4) in;
layout(binding = 0, r32f) readonly uniform image2D picture;
layout(std430, binding = 0) buffer Out { float results[]; };

layout(location = 0) uniform float scale = 1.0 / 4.0;
uniform vec2 shift = vec2(10, 20);
uniform int taps[2] = int[](100, 200);
uniform bool enabled = true;
uniform float given;

void main() {
    const uint index = gl_GlobalInvocationID.x;
    results[index] = enabled ? imageLoad(picture, ivec2(index, 0)).r * scale + shift.y + taps[1] + given : 0;
}

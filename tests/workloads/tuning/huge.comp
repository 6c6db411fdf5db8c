#version 450
layout(local_size_x = 8) in;
layout(push_constant) uniform Pushed { uint bound, B, C; };
layout(binding = 0) writeonly buffer Out { uint results[8]; };

void main() {
    results[gl_GlobalInvocationID.x] = bound + B + C > 5000 ? 0 : 1;
}

#version 450
// One buffer seen as floats and as vec4s.
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer AsFloats { float scalars[]; };
layout(binding = 0) readonly buffer AsVectors { vec4 vectors[]; };
layout(binding = 1) writeonly buffer Out { float results[]; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    results[index] = vectors[index].w * 100 + scalars[index];
}

#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 32) in;
layout(binding = 0) writeonly buffer Out { float results[32]; };
layout(binding = 1) readonly buffer Part { float value; } parts[];

void main() {
    const uint index = gl_GlobalInvocationID.x;
    results[index] = parts[nonuniformEXT(index % 3)].value;
}

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;

struct Mixed {
    int8_t tiny;
    uint16_t small;
    float16_t half16;
    uint64_t huge;
    double fine;
};

layout(binding = 0) buffer Data { Mixed items[]; };
layout(binding = 1) writeonly buffer Bytes { uint8_t bytes[]; };
layout(push_constant) uniform Steps { int64_t step; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    items[index].tiny = -items[index].tiny;
    items[index].small += uint16_t(1000);
    items[index].half16 *= float16_t(0.5);
    items[index].huge += uint64_t(step);
    items[index].fine += 1e-12lf;
    bytes[index] = uint8_t(250 + index);
}

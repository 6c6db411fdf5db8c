#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;

layout(buffer_reference) readonly buffer Pairs { vec2 items[]; };
layout(buffer_reference) writeonly buffer Floats { float items[]; };
layout(buffer_reference) readonly buffer Integers { int items[]; };

layout(push_constant) uniform Pushed {
    Pairs pairs;
    uint64_t untyped;
};
layout(binding = 0) uniform Targets { Floats target; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    target.items[index] = pairs.items[index].y * Integers(untyped).items[index];
}

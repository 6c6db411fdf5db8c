#version 450
// A header, then structs whose members leave gaps, in each of the three layouts.
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 4) in;

struct Item {
    vec3 direction;
    mat2x3 basis;
    float weights[2];
    int tag;
};

layout(binding = 0, LAYOUT) readonly buffer Source {
    uint used;
    vec2 shift;
    Item items[];
} source;
layout(binding = 1, LAYOUT) writeonly buffer Mapped { vec3 mapped[]; };

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index < source.used) {
        const Item item = source.items[index];
        mapped[index] = item.direction * item.tag + item.basis * (vec2(item.weights[0], item.weights[1]) + source.shift);
    }
}

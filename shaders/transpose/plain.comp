#version 450
// The plainest permutation, to check a fast one against. A piece is an element, or a word of a longer one.

#if PIECE_BYTES < 4
#extension GL_EXT_shader_explicit_arithmetic_types : require
#endif

layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer Source {
    PIECE_TYPE src[];
};
layout(binding = 1) writeonly buffer Destination {
    PIECE_TYPE dst[];
};

// The output's axes from its fastest, and their strides in the input.
const uint extents[] = uint[](EXTENTS);
const uint strides[] = uint[](STRIDES);

void main() {
    const uint piece =
        gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x;
    uint source = 0;
    uint rest = piece;
    for (uint axis = 0; axis < extents.length(); ++axis) {
        source += rest % extents[axis] * strides[axis];
        rest /= extents[axis];
    }
    if (rest == 0) {
        dst[piece] = src[source];
    }
}

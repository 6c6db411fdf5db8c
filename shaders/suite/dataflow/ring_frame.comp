#version 450
// One frame: maps each value of its slot's row to (frame + 1) x - frame. An invocation takes ITEMS values, a
// workgroup apart, and loads them all before it stores any.

layout(local_size_x = 256) in;
layout(constant_id = 0) const uint ITEMS = 4;

layout(binding = 0) readonly buffer Source {
    float source[];
};
layout(binding = 1) writeonly buffer Target {
    float target[];
};
layout(push_constant) uniform Frame {
    float frame;
    uint rowStart;
    uint rowLength;
};

void main() {
    const uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * ITEMS + gl_LocalInvocationID.x;
    float values[ITEMS];
    for (uint item = 0; item < ITEMS; ++item) {
        values[item] = source[rowStart + min(first + item * gl_WorkGroupSize.x, rowLength - 1)];
    }
    for (uint item = 0; item < ITEMS; ++item) {
        const uint index = first + item * gl_WorkGroupSize.x;
        if (index < rowLength) {
            target[rowStart + index] = (frame + 1) * values[item] - frame;
        }
    }
}

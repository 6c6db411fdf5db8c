#version 450
// One pass of the textbook scan: every element gains the one `reach` places before it.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Before {
    uint before[];
};
layout(binding = 1) writeonly buffer After {
    uint after[];
};
layout(push_constant) uniform Pass {
    uint reach;
};

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index < before.length()) {
        after[index] = before[index] + (index >= reach ? before[index - reach] : 0);
    }
}

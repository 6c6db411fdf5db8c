#version 450
// Adds to each sum the total of all the blocks before its own, one sum an invocation.

layout(local_size_x = 256) in;

layout(binding = 0) buffer Sums {
    uint sums[];
};
layout(binding = 1) readonly buffer Offsets {
    uint offsets[];
};
layout(push_constant) uniform Blocks {
    uint blockSize;
};

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index >= blockSize && index < sums.length()) {
        sums[index] += offsets[index / blockSize - 1];
    }
}

#version 450
// Convolves a volume with 3 x 3 x 3 weights. An invocation walks along z through SLICES voxels. It reads the
// 3 x 3 of each slice once, and adds it to the three voxels that the slice reaches.

layout(local_size_x = 32, local_size_y = 8) in;
layout(constant_id = 0) const int SLICES = 8;

layout(binding = 0) readonly buffer Input {
    float source[];
};
layout(binding = 1) readonly buffer Weights {
    float weights[];
};
layout(binding = 2) writeonly buffer Output {
    float target[];
};
layout(push_constant) uniform Sizes {
    ivec3 size;
};

const int TAPS = 3;
const int SLICE_TAPS = TAPS * TAPS;

int clampedIndex(ivec3 position) {
    const ivec3 inside = clamp(position, ivec3(0), size - 1);
    return (inside.z * size.y + inside.y) * size.x + inside.x;
}

void main() {
    const ivec3 first = ivec3(gl_GlobalInvocationID) * ivec3(1, 1, SLICES);
    if (any(greaterThanEqual(first, size))) {
        return;
    }
    vec3 columns[SLICE_TAPS];
    for (int tap = 0; tap < SLICE_TAPS; ++tap) {
        columns[tap] = vec3(weights[tap], weights[SLICE_TAPS + tap], weights[2 * SLICE_TAPS + tap]);
    }
    // The voxels at z - 1, z and z + 1.
    vec3 sums = vec3(0);
    const int end = min(first.z + SLICES, size.z);
    for (int z = first.z - 1; z <= end; ++z) {
        for (int tap = 0; tap < SLICE_TAPS; ++tap) {
            const ivec2 position = first.xy + 1 - ivec2(tap % TAPS, tap / TAPS);
            sums += columns[tap] * source[clampedIndex(ivec3(position, z))];
        }
        if (z > first.z) {
            target[clampedIndex(ivec3(first.xy, z - 1))] = sums.x;
        }
        sums = vec3(sums.yz, 0);
    }
}

#version 450
// Counts the payload words of each tile, a workgroup a tile.

layout(local_size_x = 32) in;

#include "rle_runs.glsl"

layout(binding = 1) writeonly buffer Counts {
    uint counts[];
};

void main() {
    uint runCount;
    groupScan(bitCount(runHeads()), runCount);
    if (gl_LocalInvocationID.x == 0) {
        counts[gl_WorkGroupID.x] = WORDS_PER_RUN * runCount;
    }
}

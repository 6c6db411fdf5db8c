// A workgroup takes one tile, and each invocation a share of consecutive positions in it.

#include "counts.glsl"

#include "group_scan.glsl"

const uint TILE = 256;
const uint SHARE = TILE / gl_WorkGroupSize.x;
const uint WORDS_PER_RUN = 2;

layout(push_constant) uniform Sizes {
    uint valueCount;
    uint tilesPerChunk;
};

uint tileStart() {
    return gl_WorkGroupID.x * TILE;
}

// Only the last tile can be short.
uint tileLength() {
    return min(TILE, valueCount - tileStart());
}

uint shareStart() {
    return gl_LocalInvocationID.x * SHARE;
}

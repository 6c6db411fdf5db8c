#version 450
// Writes each tile's offset and its (value, length) pairs, a workgroup a tile. A scan numbers the runs,
// and their starts meet in shared memory, so that neighbours write neighbouring pairs.

layout(local_size_x = 32) in;

#include "rle_runs.glsl"

layout(binding = 1) readonly buffer OffsetsInChunk {
    uint offsetsInChunk[];
};
layout(binding = 2) readonly buffer ChunkOffsets {
    uint chunkOffsets[];
};
layout(binding = 3) readonly buffer WordTotal {
    uint wordTotal[];
};
layout(binding = 4) writeonly buffer Offsets {
    uint offsets[];
};
layout(binding = 5) writeonly buffer Payload {
    uvec2 payload[];
};

shared uint runStarts[TILE];

void main() {
    const uint tile = gl_WorkGroupID.x;
    const uint offset = chunkOffsets[tile / tilesPerChunk] + offsetsInChunk[tile];
    if (gl_LocalInvocationID.x == 0) {
        offsets[tile] = offset;
        if (tile == 0) {
            offsets[gl_NumWorkGroups.x] = wordTotal[0];
        }
    }

    uint heads = runHeads();
    uint runCount;
    for (uint run = groupScan(bitCount(heads), runCount); heads != 0; ++run) {
        runStarts[run] = shareStart() + findLSB(heads);
        heads &= heads - 1;
    }
    barrier();

    for (uint run = gl_LocalInvocationID.x; run < runCount; run += gl_WorkGroupSize.x) {
        const uint start = runStarts[run];
        const uint end = run + 1 < runCount ? runStarts[run + 1] : tileLength();
        payload[offset / WORDS_PER_RUN + run] = uvec2(source[tileStart() + start], end - start);
    }
}

#version 450
// Scans the blocks' summaries within each chunk, a workgroup a chunk.

layout(local_size_x = 256) in;

#include "evt3_summary.glsl"

#include "span_scan.glsl"

layout(binding = 2) writeonly buffer ChunkSummaries {
    Stored chunkSummaries[];
};
layout(push_constant) uniform Sizes {
    uint blockCount;
    uint blocksPerChunk;
};

void main() {
    const uint first = gl_WorkGroupID.x * blocksPerChunk;
    const Summary total = scanSpan(first, min(blocksPerChunk, blockCount - first), NOTHING);
    if (gl_LocalInvocationID.x == 0) {
        chunkSummaries[gl_WorkGroupID.x] = stored(total);
    }
}

#version 450
// Each invocation summarises one span. The workgroup scans its chunk's summaries, and keeps what precedes
// each block.

layout(local_size_x = 128) in;

#include "evt3_span.glsl"

#include "group_scan.glsl"

layout(binding = 2) writeonly buffer PrefixesInChunk {
    Summary prefixesInChunk[];
};
layout(binding = 3) writeonly buffer ChunkSummaries {
    Summary chunkSummaries[];
};

void main() {
    const uint span = gl_GlobalInvocationID.x;
    const Summary own = summaryOf(spanAt(span * SPAN_WORDS));
    Summary total;
    const Summary prefix = groupScan(own, total);
    if (span % BLOCK_SPANS == 0 && span / BLOCK_SPANS < blockCount) {
        prefixesInChunk[span / BLOCK_SPANS] = prefix;
    }
    // Cheaper than the total, which every invocation would work out.
    if (gl_LocalInvocationID.x == gl_WorkGroupSize.x - 1) {
        chunkSummaries[gl_WorkGroupID.x] = join(prefix, own);
    }
}

#version 450
// Each invocation summarises one block. The workgroup's blocks make a chunk, whose summaries it scans.

#include "evt3_words.glsl"

layout(local_size_x = 64) in;

#include "group_scan.glsl"

layout(binding = 1) writeonly buffer PrefixesInChunk {
    Summary prefixesInChunk[];
};
layout(binding = 2) writeonly buffer ChunkSummaries {
    Summary chunkSummaries[];
};

void main() {
    const uint block = gl_GlobalInvocationID.x;
    Summary own = NOTHING;
    for (uint index = block * BLOCK_WORDS; index < blockEnd(block); ++index) {
        own = join(own, summaryOf(uint(words[index])));
    }
    Summary total;
    const Summary prefix = groupScan(own, total);
    if (block < blockCount) {
        prefixesInChunk[block] = prefix;
    }
    if (gl_LocalInvocationID.x == 0) {
        chunkSummaries[gl_WorkGroupID.x] = total;
    }
}

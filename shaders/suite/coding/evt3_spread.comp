#version 450
// Completes the scan, an invocation a block: what precedes the block's chunk, joined with what precedes the
// block within it, is its starting state and the number of its first record.

layout(local_size_x = 128) in;

#include "evt3_summary.glsl"

layout(binding = 0) readonly buffer ChunkStarts {
    Summary chunkStarts[];
};
layout(binding = 1) readonly buffer PrefixesInChunk {
    Summary prefixesInChunk[];
};
layout(binding = 2) writeonly buffer BlockStarts {
    Summary blockStarts[];
};
layout(binding = 3) writeonly buffer Offsets {
    uint offsets[];
};
layout(push_constant) uniform Sizes {
    uint blockCount;
    uint blocksPerChunk;
};

void main() {
    const uint block = gl_GlobalInvocationID.x;
    if (block < blockCount) {
        const Summary start = join(chunkStarts[block / blocksPerChunk], prefixesInChunk[block]);
        blockStarts[block] = start;
        offsets[block] = start.body.records;
    }
}

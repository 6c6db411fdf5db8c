#version 450
// Scans the chunks' summaries within each part, a workgroup a part.

// PART_CHUNKS.
layout(local_size_x = 128) in;

#include "evt3_summary.glsl"

#include "group_scan.glsl"

layout(binding = 0) readonly buffer ChunkSummaries {
    Summary chunkSummaries[];
};
layout(binding = 1) writeonly buffer ChunkPrefixes {
    Summary chunkPrefixes[];
};
layout(binding = 2) writeonly buffer PartSummaries {
    Summary partSummaries[];
};

void main() {
    const uint chunk = gl_GlobalInvocationID.x;
    const bool exists = chunk < chunkSummaries.length();
    Summary own = NOTHING;
    if (exists) {
        own = chunkSummaries[chunk];
    }
    Summary total;
    const Summary prefix = groupScan(own, total);
    if (exists) {
        chunkPrefixes[chunk] = prefix;
    }
    if (gl_LocalInvocationID.x == 0) {
        partSummaries[gl_WorkGroupID.x] = total;
    }
}

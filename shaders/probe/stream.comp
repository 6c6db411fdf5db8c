#version 450
// Reads, writes or copies its tile, with all its loads in flight before it uses any.

#include "stream.glsl"

void main() {
    uvec4 vectors[VECTORS];
    [[unroll]] for (uint vector = 0; vector < VECTORS; ++vector) {
#if READS
        vectors[vector] = src[indexOf(vector)];
#else
        vectors[vector] = vectorAt(indexOf(vector));
#endif
    }
#if WRITES
    [[unroll]] for (uint vector = 0; vector < VECTORS; ++vector) {
        dst[indexOf(vector)] = vectors[vector];
    }
#else
    uint intact = 0;
    [[unroll]] for (uint vector = 0; vector < VECTORS; ++vector) {
        intact += uint(isIntact(vectors[vector]));
    }
    if (intact != VECTORS) {
        atomicAdd(tally.faults, 1);
    }
    if (gl_LocalInvocationID.x == 0 && gl_WorkGroupID.y + 1 == gl_NumWorkGroups.y) {
        dst[gl_WorkGroupID.x] = vectors[0];
    }
#endif
}

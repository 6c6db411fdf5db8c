#version 450
// Checks all that stream.comp wrote.

#include "stream.glsl"

void main() {
    bool isRight = true;
#if WRITES
    [[unroll]] for (uint vector = 0; vector < VECTORS; ++vector) {
        isRight = isRight && dst[indexOf(vector)] == vectorAt(indexOf(vector));
    }
#else
    isRight = gl_LocalInvocationID.x > 0 || dst[gl_WorkGroupID.x] == vectorAt(indexOf(0));
#endif
    if (!isRight) {
        atomicAdd(tally.faults, 1);
    }
    if (gl_GlobalInvocationID.x == 0) {
        atomicAdd(tally.audited, 1);
    }
}

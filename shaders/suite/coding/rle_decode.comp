#version 450
// Expands each tile's pairs, a workgroup a tile. A scan of the lengths tells where each run ends, and each
// position finds its run by bisection, so that a long run costs no more than short ones.

layout(local_size_x = 64) in;

#include "rle_tile.glsl"

layout(binding = 0) readonly buffer Offsets {
    uint offsets[];
};
layout(binding = 1) readonly buffer Payload {
    uvec2 payload[];
};
layout(binding = 2) writeonly buffer Result {
    uint result[];
};

shared uint runValues[TILE];
shared uint runEnds[TILE];

uint runAt(uint position) {
    uint run = 0;
    for (uint stride = TILE / 2; stride > 0; stride /= 2) {
        run += runEnds[run + stride - 1] <= position ? stride : 0;
    }
    return run;
}

void main() {
    const uint firstPair = offsets[gl_WorkGroupID.x] / WORDS_PER_RUN;
    const uint runCount = offsets[gl_WorkGroupID.x + 1] / WORDS_PER_RUN - firstPair;
    uint covered = 0;
    for (uint run = shareStart(); run < shareStart() + SHARE; ++run) {
        const uvec2 pair = run < runCount ? payload[firstPair + run] : uvec2(0);
        covered += pair.y;
        runValues[run] = pair.x;
        runEnds[run] = covered;
    }
    uint total;
    const uint coveredBefore = groupScan(covered, total);
    for (uint run = shareStart(); run < shareStart() + SHARE; ++run) {
        runEnds[run] += coveredBefore;
    }
    barrier();

    for (uint position = gl_LocalInvocationID.x; position < tileLength(); position += gl_WorkGroupSize.x) {
        result[tileStart() + position] = runValues[runAt(position)];
    }
}

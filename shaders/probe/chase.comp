#version 450
// One workgroup loads the whole cycle in order, which leaves the caches as an endless walk would. Then its
// first invocation walks on alone, each load waiting for the one before.

#extension GL_EXT_control_flow_attributes : require

#include "chain.glsl"

layout(binding = 1) writeonly buffer End {
    uint walked;
    uint reached;
    uint expected;
}
end;

const uint hopsInRound = 16;

void main() {
    const uint lane = gl_LocalInvocationID.x;
    uint farthest = 0;
    for (uint rank = lane; rank < slots; rank += gl_WorkGroupSize.x) {
        const uint address = addressOf(rank);
        farthest = max(farthest, max(chain[address], chain[address + offsetWords]));
    }
    // Never true, but it makes every load arrive before the barrier.
    if (farthest == ~0u) {
        end.walked = 0;
    }
    barrier();
    if (lane == 0) {
        uint address = addressOf(lane);
        uint walked = 0;
        [[dont_unroll]] for (; walked < hops; walked += hopsInRound) {
            [[unroll]] for (uint hop = 0; hop < hopsInRound; ++hop) {
                address = chain[address];
            }
        }
        end.walked = walked;
        end.reached = address;
        end.expected = addressOf((offsetWords > 0 ? hops / 2 : hops) % slots);
    }
}

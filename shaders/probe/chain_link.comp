#version 450
// Each invocation links one slot to the next.

#include "chain.glsl"

void main() {
    const uint rank = gl_GlobalInvocationID.x;
    if (rank < slots) {
        const uint address = addressOf(rank);
        chain[address] = address + offsetWords;
        chain[address + offsetWords] = addressOf((rank + 1) % slots);
    }
}

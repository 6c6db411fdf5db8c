// Finds where the runs of a tile begin.

#include "rle_tile.glsl"

layout(binding = 0) readonly buffer Input {
    uint source[];
};

// Bit i is set if a run begins at position i of this invocation's share.
uint runHeads() {
    uint heads = 0;
    for (uint item = 0; item < SHARE; ++item) {
        const uint position = shareStart() + item;
        const uint index = tileStart() + position;
        if (position < tileLength() && (position == 0 || source[index] != source[index - 1])) {
            heads |= 1u << item;
        }
    }
    return heads;
}

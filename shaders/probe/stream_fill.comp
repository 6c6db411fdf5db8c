#version 450
// Makes the data that stream.comp reads.

#include "stream.glsl"

void main() {
    [[unroll]] for (uint vector = 0; vector < VECTORS; ++vector) {
        src[indexOf(vector)] = vectorAt(indexOf(vector));
    }
}

#include "../measure/random.glsl"

// The input's words: random, since memory may compress what is regular. No byte has both bit 2 and bit 3, so
// none is poison, and no element is a NaN or an infinity as a float of any width.
uint patternAt(uint word) {
    const uint bits = scrambled(word + 1);
    return bits & ~(0x04040404u & (bits >> 1));
}

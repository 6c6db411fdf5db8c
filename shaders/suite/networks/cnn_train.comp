#version 450
// The small CNN's backward pass. mean_gradient.glsl splits the work.

#include "cnn.glsl"

// The members of Pass, times the slope.
struct Sums {
    vec2 totalsByTap[TAPS];
    vec2 totalsByBias;
    vec2 totals;
    float slope;
};

const vec2 NONE = vec2(0);
const Sums NO_SUMS = Sums(vec2[](NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE), NONE, NONE, 0);

#include "mean_gradient.glsl"

void backpropagate(Pass pass, float slope, inout Sums sums) {
    [[unroll]] for (uint tap = 0; tap < TAPS; ++tap) {
        sums.totalsByTap[tap] += slope * pass.totalsByTap[tap];
    }
    sums.totalsByBias += slope * pass.totalsByBias;
    sums.totals += slope * pass.totals;
    sums.slope += slope;
}

void emitGradient(Sums sums) {
    const vec2 logitByTotals = weights.outputWeights / POSITIONS;
    [[unroll]] for (uint map = 0; map < 2; ++map) {
        [[unroll]] for (uint tap = 0; tap < TAPS; ++tap) {
            emit(logitByTotals[map] * sums.totalsByTap[tap][map]);
        }
    }
    emit(logitByTotals * sums.totalsByBias);
    emit(sums.totals / POSITIONS);
    emit(sums.slope);
}

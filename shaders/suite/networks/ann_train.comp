#version 450
// The ANN's backward pass. mean_gradient.glsl splits the work.

#include "ann.glsl"

struct Sums {
    // For each unit, slope * (x, y, 1) over the samples that pass its ReLU.
    vec3 gated[UNITS];
    float slope;
};

const Sums NO_SUMS = Sums(vec3[](vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0)), 0);

#include "mean_gradient.glsl"

void backpropagate(Pass pass, float slope, inout Sums sums) {
    const vec3 terms = slope * vec3(pass.features, 1);
    [[unroll]] for (uint unit = 0; unit < UNITS; ++unit) {
        sums.gated[unit] += float(pass.hidden[unit] > 0) * terms;
    }
    sums.slope += slope;
}

void emitGradient(Sums sums) {
    [[unroll]] for (uint unit = 0; unit < UNITS; ++unit) {
        emit(weights.outputWeights[unit] * sums.gated[unit].xy);
    }
    [[unroll]] for (uint unit = 0; unit < UNITS; ++unit) {
        emit(weights.outputWeights[unit] * sums.gated[unit].z);
    }
    [[unroll]] for (uint unit = 0; unit < UNITS; ++unit) {
        emit(dot(vec3(weights.hiddenWeights[unit], weights.hiddenBiases[unit]), sums.gated[unit]));
    }
    emit(sums.slope);
}

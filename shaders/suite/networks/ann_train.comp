#version 450
// The ANN's backward pass. mean_gradient.glsl splits the work.

#include "ann.glsl"

#include "mean_gradient.glsl"
#include "sigmoid.glsl"

void backpropagate(uint index, float label) {
    const Pass pass = forward(index);
    const float slope = lossSlope(pass.logit, label);
    float unitSlopes[UNITS];
    for (uint unit = 0; unit < UNITS; ++unit) {
        unitSlopes[unit] = slope * parameters.outputWeights[unit] * float(pass.hidden[unit] > 0);
        emit(unitSlopes[unit] * pass.features.x);
        emit(unitSlopes[unit] * pass.features.y);
    }
    for (uint unit = 0; unit < UNITS; ++unit) {
        emit(unitSlopes[unit]);
    }
    for (uint unit = 0; unit < UNITS; ++unit) {
        emit(slope * pass.hidden[unit]);
    }
    emit(slope);
}

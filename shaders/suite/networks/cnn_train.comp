#version 450
// The small CNN's backward pass. mean_gradient.glsl splits the work.

#include "cnn.glsl"

#include "mean_gradient.glsl"
#include "sigmoid.glsl"

void backpropagate(uint index, float label) {
    const Pass pass = forward(index);
    const float slope = lossSlope(pass.logit, label);
    const vec2 meanSlopes = slope * parameters.outputWeights;
    for (uint map = 0; map < 2; ++map) {
        for (uint tap = 0; tap < TAPS; ++tap) {
            emit(meanSlopes[map] * pass.meansByTap[tap][map]);
        }
    }
    emit(meanSlopes * pass.meansByBias);
    emit(slope * pass.means);
    emit(slope);
}

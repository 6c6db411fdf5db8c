#version 450
// The transformer's backward pass. mean_gradient.glsl splits the work. `toX` is the slope of the loss by X.

#include "transformer.glsl"

#include "mean_gradient.glsl"
#include "sigmoid.glsl"

// Emits the slopes of the positions and of the four attention matrices.
void backpropagateAttention(Pass pass, mat4 toResidual) {
    const mat4 toAttended = transpose(parameters.projection) * toResidual;
    const mat4 toAttention = transpose(pass.values) * toAttended;
    mat4 toScores;
    for (uint token = 0; token < TOKENS; ++token) {
        const vec4 shares = pass.attention[token];
        toScores[token] = shares * (toAttention[token] - dot(shares, toAttention[token])) * SCORE_SCALE;
    }
    const mat4 toQueries = pass.keys * toScores;
    const mat4 toKeys = pass.queries * transpose(toScores);
    const mat4 toValues = toAttended * transpose(pass.attention);
    emit(toResidual + transpose(parameters.query) * toQueries + transpose(parameters.key) * toKeys +
         transpose(parameters.value) * toValues);
    emit(toQueries * transpose(pass.tokens));
    emit(toKeys * transpose(pass.tokens));
    emit(toValues * transpose(pass.tokens));
    emit(toResidual * transpose(pass.attended));
}

void backpropagate(uint index, float label) {
    const Pass pass = forward(index);
    const vec2 toLogits = lossSlope(pass.logit, label) * vec2(-1, 1);
    const vec4 toPooled = toLogits * parameters.classWeights;
    const vec4 toOutput = toPooled / TOKENS;
    const vec4 toHidden = toOutput * parameters.outputWeights;

    const vec4 gain = parameters.gain;
    const mat4 hiddenWeights = parameters.hiddenWeights;
    vec4 toGain = vec4(0);
    mat4 toHiddenWeights = mat4(0);
    vec4 toHiddenBiases = vec4(0);
    mat4 toResidual;
    for (uint token = 0; token < TOKENS; ++token) {
        const vec4 unit = pass.units[token];
        const vec4 toWeighted = toHidden * vec4(greaterThan(pass.hidden[token], vec4(0)));
        const vec4 toNormalised = toOutput + toWeighted * hiddenWeights;
        const vec4 toUnit = toNormalised * gain;
        toGain += toNormalised * unit;
        toHiddenWeights += outerProduct(toWeighted, gain * unit);
        toHiddenBiases += toWeighted;
        toResidual[token] = pass.scales[token] * (toUnit - unit * (dot(toUnit, unit) / FEATURES));
    }

    backpropagateAttention(pass, toResidual);
    emit(toGain);
    emit(toHiddenWeights);
    emit(toHiddenBiases);
    emit(outerProduct(toPooled, pass.meanHidden));
    emit(toPooled);
    for (uint feature = 0; feature < FEATURES; ++feature) {
        emit(toLogits * pass.pooled[feature]);
    }
    emit(toLogits);
}

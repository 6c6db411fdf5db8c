#version 450
// The transformer's backward pass. mean_gradient.glsl splits the work. `toX` is the slope of the loss by X.

#include "transformer.glsl"

struct Sums {
    // Leaves out what reaches a token through the keys and values, which are summed apart.
    mat4 toTokens;
    mat3x4 toKeys;
    mat3x4 toValues;
    vec4 toFirstValue;
    mat4 toScoring;
    mat4 toMixing;
    // A gate is the slope where a hidden value passes the ReLU, and else 0.
    vec4 gates;
    mat4 gatedUnits;
    // These two are weighted by the slope alone.
    vec4 units;
    float slope;
};

const Sums NO_SUMS =
    Sums(mat4(0), mat3x4(0), mat3x4(0), vec4(0), mat4(0), mat4(0), vec4(0), mat4(0), vec4(0), 0);

#include "mean_gradient.glsl"

void addOuterProduct(inout mat4 sum, vec4 column, vec4 row) {
    [[unroll]] for (uint place = 0; place < 4; ++place) {
        sum[place] = fma(column, vec4(row[place]), sum[place]);
    }
}

// From the logit back to a token's residual.
vec4 backpropagateHead(Pass pass, uint token, float slope, inout Sums sums) {
    const vec4 unit = pass.units[token];
    const vec4 gates = slope * vec4(greaterThan(pass.hidden[token], vec4(0)));
    sums.gates += gates;
    addOuterProduct(sums.gatedUnits, gates, unit);
    const vec4 toUnit = addProduct(slope * products.logitByUnit, products.logitThroughHidden, gates);
    return pass.scales[token] * (toUnit - unit * dot(toUnit, unit));
}

void backpropagate(Pass pass, float slope, inout Sums sums) {
    sums.slope += slope;
    sums.units += slope * pass.unitTotal;
    mat4 toResidual;
    mat4x3 toScores;
    [[unroll]] for (uint token = 0; token < TOKENS; ++token) {
        toResidual[token] = backpropagateHead(pass, token, slope, sums);
        const vec3 shares = pass.attention[token];
        const vec3 toShares = toResidual[token] * pass.values;
        toScores[token] = shares * fma(toShares, vec3(LN_2), vec3(-LN_2 * dot(shares, toShares)));
        sums.toTokens[token] =
            addProduct(sums.toTokens[token] + toResidual[token], pass.keys, toScores[token]);
    }

    const vec4 toFirstValue = toResidual[0] + toResidual[1] + toResidual[2] + toResidual[3];
    const mat3x4 toValues = toResidual * transpose(pass.attention);
    const mat3x4 toKeys = pass.tokens * transpose(toScores);
    sums.toFirstValue += toFirstValue;
    sums.toValues += toValues;
    sums.toKeys += toKeys;
    addOuterProduct(sums.toMixing, toFirstValue, pass.tokens[0]);
    [[unroll]] for (uint offset = 0; offset < TOKENS - 1; ++offset) {
        addOuterProduct(sums.toMixing, toValues[offset], pass.offsets[offset]);
        addOuterProduct(sums.toScoring, toKeys[offset], pass.offsets[offset]);
    }
}

// The positions and the four attention matrices.
void emitAttention(Sums sums) {
    const mat3x4 toOffsets =
        transpose(products.scoring) * sums.toKeys + transpose(products.mixing) * sums.toValues;
    const vec4 toFirst = sums.toFirstValue * products.mixing - toOffsets * vec3(1);
    emit(sums.toTokens + mat4(toFirst, toOffsets[0], toOffsets[1], toOffsets[2]));
    emit(SCORE_SCALE * parameters.key * transpose(sums.toScoring));
    emit(SCORE_SCALE * parameters.query * sums.toScoring);
    emit(transpose(parameters.projection) * sums.toMixing);
    emit(sums.toMixing * transpose(parameters.value));
}

// From the gain on. `meanHidden` and `pooled` are weighted by the slope.
void emitHead(Sums sums) {
    const vec4 gain = UNIT_SCALE * parameters.gain;
    vec4 toGain = logitByPooled() * sums.units / TOKENS;
    mat4 toHiddenWeights;
    vec4 meanHidden = products.hiddenBiases * sums.gates / TOKENS;
    [[unroll]] for (uint feature = 0; feature < FEATURES; ++feature) {
        const vec4 toProduct = products.logitByHidden * sums.gatedUnits[feature];
        toGain[feature] += dot(toProduct, parameters.hiddenWeights[feature]);
        toHiddenWeights[feature] = toProduct * gain[feature];
        meanHidden += products.hiddenWeights[feature] * sums.gatedUnits[feature] / TOKENS;
    }
    const vec4 pooled = gain * sums.units / TOKENS + parameters.outputWeights * meanHidden +
                        sums.slope * parameters.outputBiases;
    emit(UNIT_SCALE * toGain);
    emit(toHiddenWeights);
    emit(products.logitByHidden * sums.gates);
    emit(outerProduct(logitByPooled(), meanHidden));
    emit(sums.slope * logitByPooled());
    [[unroll]] for (uint feature = 0; feature < FEATURES; ++feature) {
        emit(CLASS_SIGNS * pooled[feature]);
    }
    emit(CLASS_SIGNS * sums.slope);
}

void emitGradient(Sums sums) {
    emitAttention(sums);
    emitHead(sums);
}

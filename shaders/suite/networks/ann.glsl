// A network of two features, one hidden ReLU layer and one logit. One invocation takes a whole sample.

#include "share.glsl"

const uint UNITS = 8;
const uint PARAMETER_COUNT = 4 * UNITS + 1;

struct Weights {
    vec2 hiddenWeights[UNITS];
    float hiddenBiases[UNITS];
    float outputWeights[UNITS];
    float outputBias;
};

layout(binding = 0) readonly buffer Input {
    vec2 source[];
};
layout(binding = 1) readonly buffer Parameters {
    vec2 hiddenWeights[UNITS];
    float hiddenBiases[UNITS];
    float outputWeights[UNITS];
    float outputBias;
}
parameters;

// Read once, into registers.
Weights weights = Weights(parameters.hiddenWeights, parameters.hiddenBiases, parameters.outputWeights,
                          parameters.outputBias);

struct Fetched {
    vec2 features;
};

struct Pass {
    vec2 features;
    float hidden[UNITS];
    float logit;
};

Fetched fetch(uint first) {
    return Fetched(source[ownSample(first)]);
}

Pass forward(Fetched fetched) {
    Pass pass;
    pass.features = fetched.features;
    pass.logit = weights.outputBias;
    [[unroll]] for (uint unit = 0; unit < UNITS; ++unit) {
        const vec2 row = weights.hiddenWeights[unit];
        const float weighted =
            fma(row.y, pass.features.y, fma(row.x, pass.features.x, weights.hiddenBiases[unit]));
        pass.hidden[unit] = max(weighted, 0);
        pass.logit += weights.outputWeights[unit] * pass.hidden[unit];
    }
    return pass;
}

// A network of two features, one hidden ReLU layer and one logit. One invocation takes a whole sample.

const uint UNITS = 8;
const uint PARAMETER_COUNT = 4 * UNITS + 1;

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

struct Pass {
    vec2 features;
    float hidden[UNITS];
    float logit;
};

Pass forward(uint index) {
    Pass pass;
    pass.features = source[index];
    pass.logit = parameters.outputBias;
    for (uint unit = 0; unit < UNITS; ++unit) {
        const float weighted = dot(parameters.hiddenWeights[unit], pass.features);
        pass.hidden[unit] = max(weighted + parameters.hiddenBiases[unit], 0);
        pass.logit += parameters.outputWeights[unit] * pass.hidden[unit];
    }
    return pass;
}

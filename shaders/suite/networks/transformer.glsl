// One transformer block over four tokens of four features, and a two-class head. One invocation takes a whole
// sequence. Row-major data read as a mat4 is transposed, so here a token is a column and weights multiply
// from the left.

const uint TOKENS = 4;
const uint FEATURES = 4;
const uint PARAMETER_COUNT = 134;
const float SCORE_SCALE = 0.5;
const float NORM_EPSILON = 1e-5;

layout(binding = 0) readonly buffer Input {
    mat4 source[];
};
layout(binding = 1) readonly buffer Parameters {
    mat4 positions;
    mat4 query;
    mat4 key;
    mat4 value;
    mat4 projection;
    vec4 gain;
    mat4 hiddenWeights;
    vec4 hiddenBiases;
    mat4 outputWeights;
    vec4 outputBiases;
    mat4x2 classWeights;
    vec2 classBiases;
}
parameters;

struct Pass {
    mat4 tokens;
    mat4 queries;
    mat4 keys;
    mat4 values;
    mat4 attention;
    mat4 attended;
    // Each token's 1 / RMS, and the tokens after it but before the gain.
    vec4 scales;
    mat4 units;
    mat4 hidden;
    vec4 meanHidden;
    vec4 pooled;
    // Class 1's logit less class 0's: a softmax of two is the sigmoid of that.
    float logit;
};

vec4 softmax(vec4 scores) {
    const vec4 powers = exp(scores - max(max(scores.x, scores.y), max(scores.z, scores.w)));
    return powers / dot(powers, vec4(1));
}

Pass forward(uint index) {
    Pass pass;
    pass.tokens = source[index] + parameters.positions;
    pass.queries = parameters.query * pass.tokens;
    pass.keys = parameters.key * pass.tokens;
    pass.values = parameters.value * pass.tokens;
    for (uint token = 0; token < TOKENS; ++token) {
        pass.attention[token] = softmax(pass.queries[token] * pass.keys * SCORE_SCALE);
    }
    pass.attended = pass.values * pass.attention;
    const mat4 residual = pass.tokens + parameters.projection * pass.attended;

    const vec4 gain = parameters.gain;
    const mat4 hiddenWeights = parameters.hiddenWeights;
    const vec4 hiddenBiases = parameters.hiddenBiases;
    for (uint token = 0; token < TOKENS; ++token) {
        pass.scales[token] = inversesqrt(dot(residual[token], residual[token]) / FEATURES + NORM_EPSILON);
        pass.units[token] = residual[token] * pass.scales[token];
        pass.hidden[token] = max(hiddenWeights * (gain * pass.units[token]) + hiddenBiases, 0);
    }

    // The rest is linear, so the mean over the tokens can come first.
    const vec4 mean = vec4(1.0 / TOKENS);
    pass.meanHidden = pass.hidden * mean;
    pass.pooled = gain * (pass.units * mean) + parameters.outputWeights * pass.meanHidden;
    pass.pooled += parameters.outputBiases;
    const vec2 logits = parameters.classWeights * pass.pooled + parameters.classBiases;
    pass.logit = logits.y - logits.x;
    return pass;
}

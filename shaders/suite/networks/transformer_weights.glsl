// The transformer's parameters, and the products of them that a pass needs. Row-major data read as a mat4 is
// transposed, so here a token is a column and weights multiply from the left.

const uint TOKENS = 4;
const uint FEATURES = 4;
const uint PARAMETER_COUNT = 134;
const float LN_2 = log(2.0);
// Scores are in powers of two.
const float SCORE_SCALE = 0.5 / LN_2;
// A token is normalised to a length of 1, and this brings it to an RMS of 1.
const float UNIT_SCALE = sqrt(float(FEATURES));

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

struct Products {
    mat4 positions;
    // One token's score for another is dot(token, scoring * other).
    mat4 scoring;
    // The value weights, then the projection.
    mat4 mixing;
    // The gain, then the hidden weights.
    mat4 hiddenWeights;
    vec4 hiddenBiases;
    // What follows the ReLU is linear, so the logit has a fixed slope by each token's unit and hidden values.
    vec4 logitByUnit;
    vec4 logitByHidden;
    // Column k is the logit's slope by a unit through hidden value k, where that passes the ReLU.
    mat4 logitThroughHidden;
    // In every component.
    vec4 logitBias;
};

// The logit is class 1's less class 0's: a softmax of two is the sigmoid of that.
const vec2 CLASS_SIGNS = vec2(-1, 1);

vec4 logitByPooled() {
    return CLASS_SIGNS * parameters.classWeights;
}

mat4 scaleColumns(mat4 matrix, vec4 scales) {
    return mat4(matrix[0] * scales[0], matrix[1] * scales[1], matrix[2] * scales[2], matrix[3] * scales[3]);
}

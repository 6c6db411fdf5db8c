// One transformer block over four tokens of four features, and a two-class head. One invocation takes a whole
// sequence. A softmax ignores what its scores have in common and its shares add up to 1, so attention needs
// only the other three tokens' offsets from the first.

#include "share.glsl"
#include "transformer_weights.glsl"

const float NORM_EPSILON = 1e-5;

layout(binding = 0) readonly buffer Input {
    mat4 source[];
};
layout(binding = 5) uniform Multiplied {
    Products products;
};

struct Fetched {
    mat4 tokens;
};

struct Pass {
    mat4 tokens;
    mat3x4 offsets;
    mat3x4 keys;
    mat3x4 values;
    // Each token's shares of the three offsets.
    mat4x3 attention;
    // Each token's 1 / length, and the tokens times that.
    vec4 scales;
    mat4 units;
    vec4 unitTotal;
    mat4 hidden;
    float logit;
};

// sum + a * b, with no addition that is not part of a multiply-add.
vec4 addProduct(vec4 sum, mat3x4 a, vec3 b) {
    return fma(a[2], b.zzzz, fma(a[1], b.yyyy, fma(a[0], b.xxxx, sum)));
}

vec4 addProduct(vec4 sum, mat4 a, vec4 b) {
    return fma(a[3], b.wwww, addProduct(sum, mat3x4(a), b.xyz));
}

float addProduct(float sum, vec4 a, vec4 b) {
    return fma(a.w, b.w, fma(a.z, b.z, fma(a.y, b.y, fma(a.x, b.x, sum))));
}

// The last three shares of the softmax of (0, scores).
vec3 softmax(vec3 scores) {
    const float highest = max(max(scores.x, scores.y), max(scores.z, 0));
    const vec4 powers = exp2(vec4(scores - highest, -highest));
    return powers.xyz * (1 / (powers.x + powers.y + powers.z + powers.w));
}

Fetched fetch(uint first) {
    return Fetched(source[ownSample(first)]);
}

Pass forward(Fetched fetched) {
    Pass pass;
    pass.tokens = fetched.tokens + products.positions;
    [[unroll]] for (uint other = 1; other < TOKENS; ++other) {
        pass.offsets[other - 1] = pass.tokens[other] - pass.tokens[0];
    }
    pass.keys = products.scoring * pass.offsets;
    pass.values = products.mixing * pass.offsets;
    const vec4 firstValue = products.mixing * pass.tokens[0];

    pass.logit = products.logitBias.x;
    [[unroll]] for (uint token = 0; token < TOKENS; ++token) {
        pass.attention[token] = softmax(pass.tokens[token] * pass.keys);
        const vec4 residual = addProduct(pass.tokens[token] + firstValue, pass.values, pass.attention[token]);
        pass.scales[token] = inversesqrt(addProduct(FEATURES * NORM_EPSILON, residual, residual));
        pass.units[token] = residual * pass.scales[token];
        pass.hidden[token] =
            max(addProduct(products.hiddenBiases, products.hiddenWeights, pass.units[token]), 0);
        pass.logit = addProduct(pass.logit, products.logitByHidden, pass.hidden[token]);
    }
    pass.unitTotal = pass.units[0] + pass.units[1] + pass.units[2] + pass.units[3];
    pass.logit = addProduct(pass.logit, products.logitByUnit, pass.unitTotal);
    return pass;
}

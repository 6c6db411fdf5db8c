#version 450
// Each sequence's two probabilities, its loss and its class. each_sample.glsl splits the work.

#include "each_sample.glsl"
#include "sigmoid.glsl"
#include "transformer.glsl"

layout(binding = 2) readonly buffer Labels {
    float labels[];
};
layout(binding = 3) writeonly buffer Predictions {
    vec4 predictions[];
};

void predict(uint index) {
    const float logit = forward(index).logit;
    const float loss = max(logit, 0) - labels[index] * logit + log(1 + exp(-abs(logit)));
    predictions[index] = vec4(sigmoid(-logit), sigmoid(logit), loss, logit > 0);
}

#version 450
// Each sequence's two probabilities, its loss and its class. each_sample.glsl splits the work.

#include "transformer.glsl"

#include "each_sample.glsl"
#include "sigmoid.glsl"

layout(binding = 2) readonly buffer Labels {
    float labels[];
};
layout(binding = 3) writeonly buffer Predictions {
    vec4 predictions[];
};

float labelOf(uint index) {
    return labels[index];
}

void visit(Fetched fetched, float label, uint index) {
    const float logit = forward(fetched).logit;
    const float loss = max(logit, 0) - label * logit + log(1 + exp(-abs(logit)));
    if (index < shareEnd()) {
        predictions[index] = vec4(sigmoid(-logit), sigmoid(logit), loss, logit > 0);
    }
}

void main() {
    visitEachSample();
}

#version 450
// Inference for a network that ends in one logit: the small CNN if CONVOLUTIONAL is 1, else the ANN.

#if CONVOLUTIONAL
#include "cnn.glsl"
#else
#include "ann.glsl"
#endif
#include "each_sample.glsl"
#include "sigmoid.glsl"

layout(binding = 2) writeonly buffer Predictions {
    float predictions[];
};

float labelOf(uint index) {
    return 0;
}

void visit(Fetched fetched, float label, uint index) {
    const float probability = sigmoid(forward(fetched).logit);
    if (index < shareEnd()) {
        predictions[index] = probability;
    }
}

void main() {
    visitEachSample();
}

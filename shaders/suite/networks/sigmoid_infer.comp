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

void predict(uint index) {
    predictions[index] = sigmoid(forward(index).logit);
}

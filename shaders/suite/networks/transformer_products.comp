#version 450
// Multiplies the transformer's weights together, once a run, so that the next stage has fewer to apply and
// can take them from a uniform block. One invocation does it all.

#include "transformer_weights.glsl"

layout(local_size_x = 1) in;

layout(binding = 0) writeonly buffer Target {
    Products products;
};

void main() {
    if (gl_GlobalInvocationID.x > 0) {
        return;
    }
    const vec4 gain = UNIT_SCALE * parameters.gain;
    Products made;
    made.positions = parameters.positions;
    made.scoring = SCORE_SCALE * transpose(parameters.query) * parameters.key;
    made.mixing = parameters.projection * parameters.value;
    made.hiddenWeights = scaleColumns(parameters.hiddenWeights, gain);
    made.hiddenBiases = parameters.hiddenBiases;
    made.logitByUnit = logitByPooled() * gain / TOKENS;
    made.logitByHidden = logitByPooled() * parameters.outputWeights / TOKENS;
    made.logitThroughHidden = scaleColumns(transpose(made.hiddenWeights), made.logitByHidden);
    made.logitBias =
        vec4(dot(logitByPooled(), parameters.outputBiases) + dot(CLASS_SIGNS, parameters.classBiases));
    products = made;
}

#version 450
// A dense layer over a batch, as a matrix product. A workgroup makes TILE outputs of TILE images, and passes
// their inputs and weights through shared memory, TILE of each at a time.

#define TILE 16

layout(local_size_x = TILE, local_size_y = TILE) in;

layout(binding = 0) readonly buffer Source {
    float source[];
};
// From firstWeight on: [output][input], then the biases.
layout(binding = 1) readonly buffer Weights {
    float weights[];
};
layout(binding = 2) writeonly buffer Target {
    float target[];
};
layout(push_constant) uniform Layer {
    uint images;
    uint inputs;
    uint outputs;
    uint firstWeight;
    uint hasRelu;
};

shared float sourceTile[TILE][TILE];
// The spare column puts the rows in different banks.
shared float weightTile[TILE][TILE + 1];

void main() {
    const uvec2 own = gl_LocalInvocationID.xy;
    const uint neuron = gl_GlobalInvocationID.x;
    const uint image = gl_GlobalInvocationID.y;
    const uint sourceRow = min(image, images - 1) * inputs;
    const uint weightRow = firstWeight + min(gl_WorkGroupID.x * TILE + own.y, outputs - 1) * inputs;
    float sum = 0;
    for (uint first = 0; first < inputs; first += TILE) {
        const uint column = min(first + own.x, inputs - 1);
        sourceTile[own.y][own.x] = first + own.x < inputs ? source[sourceRow + column] : 0;
        weightTile[own.y][own.x] = weights[weightRow + column];
        barrier();
        for (uint term = 0; term < TILE; ++term) {
            sum += sourceTile[own.y][term] * weightTile[own.x][term];
        }
        barrier();
    }
    if (neuron < outputs && image < images) {
        sum += weights[firstWeight + outputs * inputs + neuron];
        target[image * outputs + neuron] = hasRelu != 0 ? max(sum, 0) : sum;
    }
}

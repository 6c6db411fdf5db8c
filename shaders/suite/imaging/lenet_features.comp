#version 450
// LeNet's two convolutions, each with its ReLU and mean pool. A workgroup takes one image, and keeps it and
// the first layer's result in shared memory. An invocation makes the 2 x 2 values of one pool at a time.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Input {
    float source[];
};
layout(binding = 1) readonly buffer Weights {
    float weights[];
};
layout(binding = 2) writeonly buffer Conv2 {
    vec2 conv2[];
};
layout(binding = 3) writeonly buffer Features {
    float features[];
};

const uint TAPS = 5;
const uint IMAGE_SIDE = 28;
const uint PADDING = 2;
const uint PADDED_SIDE = IMAGE_SIDE + 2 * PADDING;

// Square planes in, and pooled planes out. Its weights are followed by its biases.
struct Layer {
    uint firstWeight;
    uint firstValue;
    uint inputs;
    uint inputSide;
    uint outputs;
    uint pooledSide;
};

const Layer FIRST = Layer(0, 0, 1, PADDED_SIDE, 6, 14);
const Layer SECOND = Layer(FIRST.outputs * (TAPS * TAPS + 1), PADDED_SIDE* PADDED_SIDE, FIRST.outputs,
                           FIRST.pooledSide, 16, 5);
const uint FIRST_POOLS = FIRST.outputs * FIRST.pooledSide * FIRST.pooledSide;
const uint SECOND_POOLS = SECOND.outputs * SECOND.pooledSide * SECOND.pooledSide;

// The inputs of both layers.
shared float planes[SECOND.firstValue + FIRST_POOLS];

// The four activations under a pool, row by row. Pools are numbered as [channel][y][x].
vec4 activations(Layer layer, uint pool) {
    const uint x = pool % layer.pooledSide;
    const uint y = pool / layer.pooledSide % layer.pooledSide;
    const uint channel = pool / (layer.pooledSide * layer.pooledSide);
    const uint side = layer.inputSide;
    const uint filterSize = layer.inputs * TAPS * TAPS;
    vec4 sums = vec4(weights[layer.firstWeight + layer.outputs * filterSize + channel]);
    for (uint row = 0; row < layer.inputs * TAPS; ++row) {
        const uint weight = layer.firstWeight + channel * filterSize + row * TAPS;
        const uint value = layer.firstValue + (row / TAPS * side + 2 * y + row % TAPS) * side + 2 * x;
        vec2 left = vec2(planes[value], planes[value + side]);
        for (uint tap = 0; tap < TAPS; ++tap) {
            const vec2 right = vec2(planes[value + tap + 1], planes[value + side + tap + 1]);
            sums += weights[weight + tap] * vec4(left.x, right.x, left.y, right.y);
            left = right;
        }
    }
    return max(sums, 0);
}

float mean(vec4 values) {
    return dot(values, vec4(0.25));
}

void main() {
    const uint image = gl_WorkGroupID.x;
    const uint lane = gl_LocalInvocationID.x;
    for (uint place = lane; place < PADDED_SIDE * PADDED_SIDE; place += gl_WorkGroupSize.x) {
        // The padding before the image wraps round to large numbers.
        const uvec2 pixel = uvec2(place % PADDED_SIDE, place / PADDED_SIDE) - PADDING;
        planes[place] = 0;
        if (all(lessThan(pixel, uvec2(IMAGE_SIDE)))) {
            planes[place] = source[(image * IMAGE_SIDE + pixel.y) * IMAGE_SIDE + pixel.x];
        }
    }
    barrier();
    for (uint pool = lane; pool < FIRST_POOLS; pool += gl_WorkGroupSize.x) {
        planes[SECOND.firstValue + pool] = mean(activations(FIRST, pool));
    }
    barrier();
    for (uint pool = lane; pool < SECOND_POOLS; pool += gl_WorkGroupSize.x) {
        const vec4 values = activations(SECOND, pool);
        const uint feature = image * SECOND_POOLS + pool;
        const uint upperPair = 2 * feature - pool % SECOND.pooledSide;
        conv2[upperPair] = values.xy;
        conv2[upperPair + SECOND.pooledSide] = values.zw;
        features[feature] = mean(values);
    }
}

// An 8-4-2-1 network for each stream, with ReLU inside and a sigmoid at the end, that learns one sample at a
// time.

const float learningRate = 0.05;
// A larger miss pulls no harder than this one, so that a spike does not undo what was learnt.
const float largestMiss = 0.25;

layout(binding = 5) buffer Networks {
    vec4 networks[];
};

struct Network {
    // The first layer, by the half of the inputs; a column is one input's weights.
    mat4 firstFront;
    mat4 firstBack;
    vec4 firstBias;
    // A column is one unit's weights.
    mat2x4 second;
    vec2 secondBias;
    vec2 last;
    float lastBias;
};

struct Activations {
    vec4 first;
    vec2 second;
    float result;
};

// The units start alive, in pairs that mirror each other, and cancel out: the first answer is one half.
Network untrainedNetwork() {
    const vec4 none = vec4(0);
    return Network(mat4(vec4(0, 0, 0.5, -0.5), vec4(1, -1, 0, 0), none, none), mat4(0), vec4(0.5),
                   mat2x4(vec4(0.5, -0.5, 0.5, -0.5), vec4(-0.5, 0.5, -0.5, 0.5)) / 2, vec2(0.5), vec2(1, -1),
                   0);
}

vec4 weights(uint field) {
    return networks[at(field)];
}

Network loadNetwork() {
    const vec4 ends = weights(11);
    return Network(mat4(weights(0), weights(1), weights(2), weights(3)),
                   mat4(weights(4), weights(5), weights(6), weights(7)), weights(8),
                   mat2x4(weights(9), weights(10)), ends.xy, ends.zw, weights(12).x);
}

void storeNetwork(Network network) {
    for (uint column = 0; column < 4; ++column) {
        networks[at(column)] = network.firstFront[column];
        networks[at(4 + column)] = network.firstBack[column];
    }
    networks[at(8)] = network.firstBias;
    networks[at(9)] = network.second[0];
    networks[at(10)] = network.second[1];
    networks[at(11)] = vec4(network.secondBias, network.last);
    networks[at(12)].x = network.lastBias;
}

Activations activate(Network network, mat2x4 inputs) {
    const vec4 first =
        max(network.firstFront * inputs[0] + network.firstBack * inputs[1] + network.firstBias, 0);
    const vec2 second = max(first * network.second + network.secondBias, 0);
    const float saturated = 20;
    const float sum = clamp(dot(second, network.last) + network.lastBias, -saturated, saturated);
    return Activations(first, second, 1 / (1 + exp(-sum)));
}

// One step of gradient descent on the cross-entropy, which does not stall where the sigmoid is flat.
void learn(inout Network network, mat2x4 inputs, float target) {
    const Activations seen = activate(network, inputs);
    const float lastStep = learningRate * clamp(target - seen.result, -largestMiss, largestMiss);
    const vec2 secondStep = lastStep * network.last * sign(seen.second);
    const vec4 firstStep = (network.second * secondStep) * sign(seen.first);
    network.last += lastStep * seen.second;
    network.lastBias += lastStep;
    network.second += outerProduct(seen.first, secondStep);
    network.secondBias += secondStep;
    network.firstFront += outerProduct(firstStep, inputs[0]);
    network.firstBack += outerProduct(firstStep, inputs[1]);
    network.firstBias += firstStep;
}

// Two 3 x 3 filters with ReLU and a mean, then one logit. One invocation takes a whole 8 x 8 image, sliding a
// window of three rows down it. The two components of a vec2 are the two filters.

const uint SIDE = 8;
const uint WINDOW = 3;
const uint TAPS = WINDOW * WINDOW;
const uint MAP_SIDE = SIDE - WINDOW + 1;
const float POSITIONS = MAP_SIDE * MAP_SIDE;
const uint PARAMETER_COUNT = 2 * TAPS + 5;

// [image][y][half of the row]
layout(binding = 0) readonly buffer Input {
    vec4 source[];
};
layout(binding = 1) readonly buffer Parameters {
    float filters[2][TAPS];
    vec2 biases;
    vec2 outputWeights;
    float outputBias;
}
parameters;

// A mean is linear in the positions that pass the ReLU, so its slopes are gathered on the way forward.
// Inference never reads them, and the compiler drops them there.
struct Pass {
    vec2 means;
    vec2 meansByTap[TAPS];
    vec2 meansByBias;
    float logit;
};

float[SIDE] rowOf(uint index, uint y) {
    const vec4 left = source[2 * (index * SIDE + y)];
    const vec4 right = source[2 * (index * SIDE + y) + 1];
    return float[](left.x, left.y, left.z, left.w, right.x, right.y, right.z, right.w);
}

Pass forward(uint index) {
    Pass pass;
    pass.means = vec2(0);
    pass.meansByBias = vec2(0);
    const vec2 biases = parameters.biases;
    vec2 taps[TAPS];
    for (uint tap = 0; tap < TAPS; ++tap) {
        taps[tap] = vec2(parameters.filters[0][tap], parameters.filters[1][tap]);
        pass.meansByTap[tap] = vec2(0);
    }
    float rows[WINDOW][SIDE];
    rows[1] = rowOf(index, 0);
    rows[2] = rowOf(index, 1);
    for (uint y = 0; y < MAP_SIDE; ++y) {
        rows[0] = rows[1];
        rows[1] = rows[2];
        rows[2] = rowOf(index, y + 2);
        for (uint x = 0; x < MAP_SIDE; ++x) {
            vec2 response = biases;
            for (uint tap = 0; tap < TAPS; ++tap) {
                response += taps[tap] * rows[tap / WINDOW][x + tap % WINDOW];
            }
            const vec2 share = vec2(greaterThan(response, vec2(0))) * (1 / POSITIONS);
            pass.means += share * response;
            pass.meansByBias += share;
            for (uint tap = 0; tap < TAPS; ++tap) {
                pass.meansByTap[tap] += share * rows[tap / WINDOW][x + tap % WINDOW];
            }
        }
    }
    pass.logit = dot(parameters.outputWeights, pass.means) + parameters.outputBias;
    return pass;
}

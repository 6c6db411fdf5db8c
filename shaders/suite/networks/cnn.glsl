// Two 3 x 3 filters with ReLU and a mean, then one logit. One invocation takes a whole 8 x 8 image.
// Neighbours load neighbouring quads of pixels, and hand them to their owners through shared memory, PIECE
// quads of each image at a time. The two components of a vec2 are the two filters.

#include "share.glsl"

const uint PIECE = gl_WorkGroupSize.x <= 128 ? 8 : gl_WorkGroupSize.x <= 256 ? 4 : 1;

const uint SIDE = 8;
const uint QUADS = SIDE * SIDE / 4;
const uint WINDOW = 3;
const uint TAPS = WINDOW * WINDOW;
const uint MAP_SIDE = SIDE - WINDOW + 1;
const float POSITIONS = MAP_SIDE * MAP_SIDE;
const uint PARAMETER_COUNT = 2 * TAPS + 5;

struct Weights {
    float filters[2][TAPS];
    vec2 biases;
    vec2 outputWeights;
    float outputBias;
};

// [image][quad]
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

// Read once, into registers.
Weights weights =
    Weights(parameters.filters, parameters.biases, parameters.outputWeights, parameters.outputBias);

shared vec4 pieces[gl_WorkGroupSize.x * PIECE];

struct Fetched {
    vec4 quads[QUADS];
};

// A map's total is linear in the positions that pass the ReLU, so its slopes are gathered on the way forward.
// Inference never reads them, and the compiler drops them there.
struct Pass {
    vec2 totals;
    vec2 totalsByTap[TAPS];
    vec2 totalsByBias;
    float logit;
};

// The image and the quad in its piece that this invocation loads in a turn.
uvec2 loadedIn(uint turn) {
    const uint place = turn * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
    return uvec2(place / PIECE, place % PIECE);
}

// Each image's quads are rotated, so that eight neighbours' accesses are in different banks.
uint slotOf(uvec2 place) {
    return place.x * PIECE + (place.y + place.x * PIECE / 8) % PIECE;
}

Fetched fetch(uint first) {
    Fetched fetched;
    [[unroll]] for (uint turn = 0; turn < PIECE; ++turn) {
        const uint start = min(first + loadedIn(turn).x, shareEnd() - 1) * QUADS + loadedIn(turn).y;
        [[unroll]] for (uint piece = 0; piece < QUADS; piece += PIECE) {
            fetched.quads[piece + turn] = source[start + piece];
        }
    }
    return fetched;
}

vec4[QUADS] ownImage(Fetched fetched) {
    vec4 image[QUADS];
    [[unroll]] for (uint piece = 0; piece < QUADS; piece += PIECE) {
        barrier();
        [[unroll]] for (uint turn = 0; turn < PIECE; ++turn) {
            pieces[slotOf(loadedIn(turn))] = fetched.quads[piece + turn];
        }
        barrier();
        [[unroll]] for (uint quad = 0; quad < PIECE; ++quad) {
            image[piece + quad] = pieces[slotOf(uvec2(gl_LocalInvocationID.x, quad))];
        }
    }
    return image;
}

Pass forward(Fetched fetched) {
    const vec4 image[QUADS] = ownImage(fetched);
    Pass pass;
    pass.totals = vec2(0);
    pass.totalsByBias = vec2(0);
    [[unroll]] for (uint tap = 0; tap < TAPS; ++tap) {
        pass.totalsByTap[tap] = vec2(0);
    }
    [[unroll]] for (uint y = 0; y < MAP_SIDE; ++y) {
        [[unroll]] for (uint x = 0; x < MAP_SIDE; ++x) {
            float window[TAPS];
            vec2 response = weights.biases;
            [[unroll]] for (uint tap = 0; tap < TAPS; ++tap) {
                const uint pixel = (y + tap / WINDOW) * SIDE + x + tap % WINDOW;
                window[tap] = image[pixel / 4][pixel % 4];
                response += vec2(weights.filters[0][tap], weights.filters[1][tap]) * window[tap];
            }
            const vec2 passes = vec2(greaterThan(response, vec2(0)));
            pass.totals += passes * response;
            pass.totalsByBias += passes;
            [[unroll]] for (uint tap = 0; tap < TAPS; ++tap) {
                pass.totalsByTap[tap] += passes * window[tap];
            }
        }
    }
    pass.logit = dot(weights.outputWeights, pass.totals) / POSITIONS + weights.outputBias;
    return pass;
}

#version 450
// A workgroup filters one channel, a stretch at a time, while the next stretch is on its way into registers.
// Samples map the state z to A^m z + r, where m is their number and r their end state from zero. A scan of
// these maps gives each vec4 its true starting state, from which it is filtered again. An invocation filters
// VECTORS vec4s that are a workgroup apart, but scans a block of VECTORS neighbours, so only states pass
// through shared memory.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 512) in;
layout(constant_id = 0) const uint VECTORS = 4;

const uint STRETCH = gl_WorkGroupSize.x * VECTORS;

layout(binding = 0) readonly buffer Input {
    vec4 source[];
};
layout(binding = 1) readonly buffer Coefficients {
    float coefficients[];
};
layout(binding = 2) writeonly buffer Output {
    vec4 filtered[];
};
layout(binding = 3) buffer State {
    vec2 state[];
};
layout(push_constant) uniform Sizes {
    uint vectorsPerChannel;
};

float b0 = coefficients[0];
float b1 = coefficients[1];
float b2 = coefficients[2];
float a1 = coefficients[3];
float a2 = coefficients[4];

shared vec2 endStates[gl_WorkGroupSize.x];
// Each vec4's end state from zero, and later its true starting state.
shared vec2 vectorStates[STRETCH];

vec4 upcoming[VECTORS];

uint placeOf(uint item) {
    return gl_LocalInvocationID.x + item * gl_WorkGroupSize.x;
}

void fetchStretch(uint first, uint end) {
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        upcoming[item] = source[min(first + placeOf(item), end - 1)];
    }
}

// Transposed direct form II.
vec4 filterFour(vec4 x, inout vec2 z) {
    vec4 y;
    [[unroll]] for (uint index = 0; index < 4; ++index) {
        y[index] = b0 * x[index] + z.x;
        z = vec2(b1 * x[index] + z.y - a1 * y[index], b2 * x[index] - a2 * y[index]);
    }
    return y;
}

// A^m: what m samples of silence do to the state.
mat2 decayOver(uint samples) {
    mat2 decay = mat2(1);
    for (uint index = 0; index < samples; ++index) {
        decay *= mat2(-a1, -a2, 1, 0);
    }
    return decay;
}

// Leaves each block's true end state in endStates. All blocks share one matrix, so that of a span of blocks
// is squared as the span doubles.
void scanBlocks(vec2 own, mat2 decay) {
    const uint lane = gl_LocalInvocationID.x;
    endStates[lane] = own;
    barrier();
    for (uint reach = 1; reach < gl_WorkGroupSize.x; reach *= 2) {
        if (lane >= reach) {
            own += decay * endStates[lane - reach];
        }
        barrier();
        endStates[lane] = own;
        barrier();
        decay *= decay;
    }
}

// Turns vectorStates into starting states, given that of the stretch, and returns the stretch's end state.
vec2 scanStretch(vec2 start, mat2 vectorDecay, mat2 blockDecay) {
    const uint lane = gl_LocalInvocationID.x;
    // The first block starts from the true state, which the scan then brings to all the others.
    vec2 z = lane == 0 ? start : vec2(0);
    vec2 fromZero[VECTORS];
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        fromZero[item] = vectorStates[lane * VECTORS + item];
        z = vectorDecay * z + fromZero[item];
    }
    scanBlocks(z, blockDecay);
    z = lane == 0 ? start : endStates[lane - 1];
    [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
        vectorStates[lane * VECTORS + item] = z;
        z = vectorDecay * z + fromZero[item];
    }
    return endStates[gl_WorkGroupSize.x - 1];
}

void main() {
    const uint channel = gl_WorkGroupID.x;
    const uint end = (channel + 1) * vectorsPerChannel;
    const mat2 vectorDecay = decayOver(4);
    const mat2 blockDecay = decayOver(4 * VECTORS);
    vec2 carried = state[channel];
    fetchStretch(channel * vectorsPerChannel, end);
    for (uint first = channel * vectorsPerChannel; first < end; first += STRETCH) {
        vec4 samples[VECTORS];
        [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
            samples[item] = upcoming[item];
        }
        if (first + STRETCH < end) {
            fetchStretch(first + STRETCH, end);
        }
        [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
            vec2 z = vec2(0);
            filterFour(samples[item], z);
            vectorStates[placeOf(item)] = z;
        }
        barrier();
        carried = scanStretch(carried, vectorDecay, blockDecay);
        barrier();
        [[unroll]] for (uint item = 0; item < VECTORS; ++item) {
            const uint place = first + placeOf(item);
            vec2 z = vectorStates[placeOf(item)];
            if (place < end) {
                filtered[place] = filterFour(samples[item], z);
            }
            if (place == end - 1) {
                state[channel] = z;
            }
        }
    }
}

#version 450
// A workgroup filters one channel, a stretch at a time, and each invocation takes a block of VECTORS vec4s.
// A block of m samples maps the state z to A^m z + r, where r is its end state from zero. A scan of these
// maps gives each block its true starting state, from which it is filtered again. Each sample is read only
// once.

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint VECTORS = 2;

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
// The state between stretches.
shared vec2 carried;

// Transposed direct form II.
vec4 filterFour(vec4 x, inout vec2 z) {
    vec4 y;
    for (uint index = 0; index < 4; ++index) {
        y[index] = b0 * x[index] + z.x;
        z = vec2(b1 * x[index] + z.y - a1 * y[index], b2 * x[index] - a2 * y[index]);
    }
    return y;
}

// A^m: what a block of silence does to the state.
mat2 decayOverBlock() {
    mat2 decay = mat2(1);
    for (uint index = 0; index < 4 * VECTORS; ++index) {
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

void main() {
    const uint lane = gl_LocalInvocationID.x;
    const uint channel = gl_WorkGroupID.x;
    const uint end = (channel + 1) * vectorsPerChannel;
    const mat2 decay = decayOverBlock();
    if (lane == 0) {
        carried = state[channel];
    }
    for (uint stretch = channel * vectorsPerChannel; stretch < end; stretch += gl_WorkGroupSize.x * VECTORS) {
        const uint first = stretch + lane * VECTORS;
        // The first block starts from the true state, which the scan then brings to all the others.
        const vec2 known = lane == 0 ? carried : vec2(0);
        vec2 z = known;
        vec4 block[VECTORS];
        for (uint item = 0; item < VECTORS; ++item) {
            block[item] = source[min(first + item, end - 1)];
            filterFour(block[item], z);
        }
        scanBlocks(z, decay);

        z = lane == 0 ? known : endStates[lane - 1];
        for (uint item = 0; item < VECTORS; ++item) {
            if (first + item < end) {
                filtered[first + item] = filterFour(block[item], z);
            }
        }
        if (lane == gl_WorkGroupSize.x - 1) {
            carried = z;
        }
        if (first < end && first + VECTORS >= end) {
            state[channel] = z;
        }
        barrier();
    }
}

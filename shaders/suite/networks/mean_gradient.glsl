// The first half of a training step, for any network. An invocation keeps a few sums over its samples, of
// which the gradient is a linear function, so that the rest of the chain rule is applied only once. Then the
// workgroup adds up its gradients, for update.comp. The network gives PARAMETER_COUNT, Sums and NO_SUMS
// before this file, and backpropagate() and emitGradient() after it.

#include "each_sample.glsl"
#include "sigmoid.glsl"

layout(constant_id = 1) const bool MEAN_ONLY = false;
// Unrolling the loop over the chunks keeps the gradient in registers, but is slow to compile.
layout(constant_id = 2) const bool UNROLLED = false;

#define LARGEST_CHUNK 8

layout(binding = 2) readonly buffer Labels {
    float labels[];
};
layout(binding = 3) writeonly buffer Gradients {
    float gradients[];
};
// [parameter][workgroup]
layout(binding = 4) writeonly buffer Partials {
    float partials[];
};

// Adds a sample to the sums, given the slope of its loss by its logit.
void backpropagate(Pass pass, float slope, inout Sums sums);
// Emits the slope of the summed samples' loss for every parameter, in their order.
void emitGradient(Sums sums);

// The gradients are added up CHUNK parameters at a time, each by PARTS invocations. CHUNK is a power of two
// that divides the workgroup.
const uint LOWEST_SIZE_BIT = gl_WorkGroupSize.x & (~gl_WorkGroupSize.x + 1);
const uint CHUNK = LOWEST_SIZE_BIT < LARGEST_CHUNK ? LOWEST_SIZE_BIT : LARGEST_CHUNK;
const uint PARTS = gl_WorkGroupSize.x / CHUNK;

// The spare columns put the rows in different banks.
shared float chunk[CHUNK][gl_WorkGroupSize.x + 32 / CHUNK];
shared float partSums[PARTS][CHUNK];

Sums ownSums = NO_SUMS;
float gradient[PARAMETER_COUNT];
uint emitted;

void emit(float slope) {
    gradient[emitted++] = slope;
}

void emit(vec2 slopes) {
    emit(slopes.x);
    emit(slopes.y);
}

void emit(vec4 slopes) {
    emit(slopes.xy);
    emit(slopes.zw);
}

void emit(mat4 slopes) {
    [[unroll]] for (uint column = 0; column < 4; ++column) {
        emit(slopes[column]);
    }
}

float labelOf(uint index) {
    return labels[index];
}

void writeOwnGradient(Pass pass, float slope, uint index) {
    Sums sums = NO_SUMS;
    backpropagate(pass, slope, sums);
    emitted = 0;
    emitGradient(sums);
    for (uint parameter = 0; parameter < PARAMETER_COUNT; ++parameter) {
        gradients[index * PARAMETER_COUNT + parameter] = gradient[parameter];
    }
}

void visit(Fetched fetched, float label, uint index) {
    const Pass pass = forward(fetched);
    const float slope = lossSlope(pass.logit, label) * float(index < shareEnd());
    backpropagate(pass, slope, ownSums);
    if (!MEAN_ONLY) {
        if (index < shareEnd()) {
            writeOwnGradient(pass, slope, index);
        }
    }
}

void addUpChunk(uint first) {
    const uint lane = gl_LocalInvocationID.x;
    [[unroll]] for (uint row = 0; row < CHUNK; ++row) {
        chunk[row][lane] = gradient[min(first + row, PARAMETER_COUNT - 1)];
    }
    barrier();
    float partSum = 0;
    [[unroll]] for (uint term = 0; term < CHUNK; ++term) {
        partSum += chunk[lane % CHUNK][term * PARTS + lane / CHUNK];
    }
    partSums[lane / CHUNK][lane % CHUNK] = partSum;
    barrier();
    if (lane < CHUNK && first + lane < PARAMETER_COUNT) {
        float total = 0;
        [[unroll]] for (uint part = 0; part < PARTS; ++part) {
            total += partSums[part][lane];
        }
        partials[(first + lane) * gl_NumWorkGroups.x + gl_WorkGroupID.x] = total;
    }
}

void main() {
    visitEachSample();
    emitted = 0;
    emitGradient(ownSums);
    if (UNROLLED) {
        [[unroll]] for (uint first = 0; first < PARAMETER_COUNT; first += CHUNK) {
            addUpChunk(first);
        }
    } else {
        [[dont_unroll]] for (uint first = 0; first < PARAMETER_COUNT; first += CHUNK) {
            addUpChunk(first);
        }
    }
}

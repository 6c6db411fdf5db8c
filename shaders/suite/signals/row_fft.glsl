// A workgroup transforms one row of 1024 complex values, by ten radix-2 Stockham steps, which need no bit
// reversal. The row lives in the invocations' `points`. They take as many steps as they can on their own,
// which is a pass, and then trade points through shared memory: with 16 points each, twice.

#extension GL_EXT_control_flow_attributes : require

#include "complex.glsl"

// A spare slot follows each run of this many in shared memory, to spread a pass's strided writes over the
// banks.
layout(constant_id = 0) const uint PAD_EVERY = 32;

const uint STEPS = 10;
const uint LENGTH = 1 << STEPS;
const uint POINTS = LENGTH / gl_WorkGroupSize.x;
const uint STEPS_PER_PASS = uint(round(log2(POINTS)));

layout(binding = 0) readonly buffer Input {
    vec2 source[];
};
// e^(-2 pi i k / LENGTH)
layout(binding = 1) readonly buffer Twiddles {
    vec2 twiddles[];
};

// Real and imaginary parts take turns, so that twice as many workgroups fit on a multiprocessor.
shared float exchange[LENGTH + LENGTH / PAD_EVERY];
vec2 points[POINTS];

// Where in the row `points[point]` belongs, before a transform and after it.
uint placeOf(uint point) {
    return gl_LocalInvocationID.x + point * gl_WorkGroupSize.x;
}

uint addressOf(uint point) {
    return gl_WorkGroupID.x * LENGTH + placeOf(point);
}

// The slot of the place `start + offset`, where the two have no bits in common. PAD_EVERY is rounded up to a
// power of two, so that each can be padded on its own and the offset stays a constant.
uint slotOf(uint start, uint offset) {
    const int shift = findMSB(2 * PAD_EVERY - 1);
    return start + (start >> shift) + offset + (offset >> shift);
}

void loadRow() {
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        points[point] = source[addressOf(point)];
    }
}

// Joins transforms of `span` values in pairs. Each is spread over `sharers` invocations.
void joinTransforms(uint span, uint sharers) {
    const uint held = span / sharers;
    vec2 joined[POINTS];
    [[unroll]] for (uint pair = 0; pair < POINTS / 2; ++pair) {
        // The second half of the bins has the twiddles of the first, a quarter turn on.
        const uint own = pair % held;
        const uint ownInHalf = pair % max(held / 2, 1);
        const uint bin = gl_LocalInvocationID.x % sharers + ownInHalf * sharers;
        const bool isPlain = sharers == 1 && ownInHalf == 0;
        const vec2 even = points[pair];
        const vec2 odd = points[pair + POINTS / 2];
        const vec2 turned = own == ownInHalf ? odd : conjugate(odd.yx);
        const vec2 sum =
            isPlain ? even + turned : addProduct(even, twiddles[bin * (LENGTH / 2 / span)], turned);
        joined[2 * pair - own] = sum;
        joined[2 * pair - own + held] = isPlain ? even - turned : 2 * even - sum;
    }
    points = joined;
}

// Hands one part of the results of a pass, which began with transforms of `span` values, to those that need
// them next. Each point's x is handed on, and what arrives becomes its y.
void tradeParts(uint span) {
    const uint bin = gl_LocalInvocationID.x % span;
    const uint start = (gl_LocalInvocationID.x - bin) * POINTS + bin;
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        exchange[slotOf(start, point * span)] = points[point].x;
    }
    barrier();
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        points[point] =
            vec2(points[point].y, exchange[slotOf(gl_LocalInvocationID.x, point * gl_WorkGroupSize.x)]);
    }
    barrier();
}

void makePass(uint firstStep) {
    [[unroll]] for (uint done = firstStep; done < min(firstStep + STEPS_PER_PASS, STEPS); ++done) {
        joinTransforms(1 << done, min(1 << firstStep, gl_WorkGroupSize.x));
    }
}

// The last pass leaves each result with the invocation that made it. No barrier stands under a condition, not
// even one that unrolling settles: NVIDIA's compiler then adds code to follow the active lanes.
void transformRow() {
    makePass(0);
    [[unroll]] for (uint done = STEPS_PER_PASS; done < STEPS; done += STEPS_PER_PASS) {
        tradeParts((1 << done) / POINTS);
        tradeParts((1 << done) / POINTS);
        makePass(done);
    }
}

// Swapping re and im on the way in and out turns the forward transform into the inverse.
void invertRow() {
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        points[point] = points[point].yx;
    }
    transformRow();
    [[unroll]] for (uint point = 0; point < POINTS; ++point) {
        points[point] = points[point].yx / LENGTH;
    }
}

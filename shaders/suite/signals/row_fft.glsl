// A workgroup transforms one row of 1024 complex values, by five radix-4 Stockham passes, which need no bit
// reversal. The row lives in the invocations' `points`, and goes through shared memory between passes.

#include "complex.glsl"

// A spare slot follows each run of this many in shared memory, to spread a pass's strided writes over the
// banks.
layout(constant_id = 0) const uint PAD_EVERY = 16;

const uint LENGTH = 1024;
const uint RADIX = 4;
const uint POINTS = LENGTH / gl_WorkGroupSize.x;
const uint BUTTERFLIES = POINTS / RADIX;

layout(binding = 0) readonly buffer Input {
    vec2 source[];
};
// e^(-2 pi i k / LENGTH)
layout(binding = 1) readonly buffer Twiddles {
    vec2 twiddles[];
};

shared vec2 exchange[LENGTH + LENGTH / PAD_EVERY];
vec2 points[POINTS];

// Where in the row `points[point]` belongs, before a transform and after it.
uint placeOf(uint point) {
    return gl_LocalInvocationID.x + point * gl_WorkGroupSize.x;
}

uint addressOf(uint point) {
    return gl_WorkGroupID.x * LENGTH + placeOf(point);
}

uint padded(uint place) {
    return place + place / PAD_EVERY;
}

void loadRow() {
    for (uint point = 0; point < POINTS; ++point) {
        points[point] = source[addressOf(point)];
    }
}

// Joins transforms of `span` values, four at a time. Each result replaces one of its butterfly's inputs.
void joinTransforms(uint span) {
    for (uint butterfly = 0; butterfly < BUTTERFLIES; ++butterfly) {
        const uint turn = (placeOf(butterfly) & (span - 1)) * (LENGTH / RADIX / span);
        const vec2 first = points[butterfly];
        const vec2 second = times(points[butterfly + BUTTERFLIES], twiddles[turn]);
        const vec2 third = times(points[butterfly + 2 * BUTTERFLIES], twiddles[2 * turn]);
        const vec2 fourth = times(points[butterfly + 3 * BUTTERFLIES], twiddles[3 * turn]);
        const vec2 quarterTurned = conjugate((second - fourth).yx);
        points[butterfly] = (first + third) + (second + fourth);
        points[butterfly + BUTTERFLIES] = (first - third) + quarterTurned;
        points[butterfly + 2 * BUTTERFLIES] = (first + third) - (second + fourth);
        points[butterfly + 3 * BUTTERFLIES] = (first - third) - quarterTurned;
    }
}

// Hands the results of joinTransforms(span) to the invocations that need them next.
void reorder(uint span) {
    for (uint point = 0; point < POINTS; ++point) {
        const uint butterfly = placeOf(point % BUTTERFLIES);
        const uint bin = butterfly & (span - 1);
        exchange[padded((butterfly - bin) * RADIX + point / BUTTERFLIES * span + bin)] = points[point];
    }
    barrier();
    for (uint point = 0; point < POINTS; ++point) {
        points[point] = exchange[padded(placeOf(point))];
    }
    barrier();
}

void transformRow() {
    for (uint span = 1; span < LENGTH / RADIX; span *= RADIX) {
        joinTransforms(span);
        reorder(span);
    }
    // The last pass leaves each result with the invocation that made it.
    joinTransforms(LENGTH / RADIX);
}

// Swapping re and im on the way in and out turns the forward transform into the inverse.
void invertRow() {
    for (uint point = 0; point < POINTS; ++point) {
        points[point] = points[point].yx;
    }
    transformRow();
    for (uint point = 0; point < POINTS; ++point) {
        points[point] = points[point].yx / LENGTH;
    }
}

#version 450
// Fits a plane in (x, y, t) through each event and its neighbours, an invocation an event. A workgroup keeps
// its events and the HISTORY before them in shared memory. The fit is exact in integers up to its last
// division, so nearly collinear points lose nothing to cancellation.

layout(local_size_x = 128) in;

#include "evt3_record.glsl"

layout(binding = 0) readonly buffer Events {
    uvec4 events[];
};
layout(binding = 1) writeonly buffer Flow {
    vec4 flow[];
};
layout(push_constant) uniform Sizes {
    uint eventCount;
};

const uint HISTORY = 64;
const int RADIUS = 3;
const uint MAX_AGE_US = 10000;
const int MIN_NEIGHBOURS = 6;
const float MIN_SLOPE_SQUARED = 1e-6;
const float US_PER_SECOND = 1e6;

shared uvec4 window[HISTORY + gl_WorkGroupSize.x];

// `offset` is the other's (x, y, t), relative to the pixel event `own`.
bool isNeighbour(uvec4 own, uvec4 other, out ivec3 offset) {
    uint borrow;
    const uint age = usubBorrow(own.z, other.z, borrow);
    offset = ivec3(other.x - own.x, (other.y & COORDINATE_MASK) - (own.y & COORDINATE_MASK), -age);
    const bool sameKind = own.y >> POLARITY_SHIFT == other.y >> POLARITY_SHIFT;
    const bool recent = own.w - other.w == borrow && age <= MAX_AGE_US;
    // x has all 32 bits, so its square alone could overflow.
    const bool close = max(own.x, other.x) - min(own.x, other.x) <= RADIUS &&
                       offset.x * offset.x + offset.y * offset.y <= RADIUS * RADIUS;
    return sameKind && recent && close;
}

// a * b - c * d, worked out in 64 bits before it is rounded.
float productDifference(int a, int b, int c, int d) {
    ivec2 high;
    ivec2 low;
    imulExtended(ivec2(a, c), ivec2(b, d), high, low);
    uint borrow;
    const int lowWord = int(usubBorrow(uint(low.x), uint(low.y), borrow));
    // The low word is read as signed, so that a small negative result has no high part to cancel.
    const int highWord = high.x - high.y - int(borrow) + int(lowWord < 0);
    return ldexp(float(highWord), 32) + float(lowWord);
}

vec4 flowAt(uint slot) {
    const uvec4 own = window[slot];
    int neighbours = 0;
    ivec3 sums = ivec3(0);
    ivec3 timesX = ivec3(0);
    ivec3 timesY = ivec3(0);
    for (uint other = slot - HISTORY; other < slot; ++other) {
        ivec3 offset;
        if (isNeighbour(own, window[other], offset)) {
            ++neighbours;
            sums += offset;
            timesX += offset.x * offset;
            timesY += offset.y * offset;
        }
    }
    // The rows of the normal equations, with the plane's constant eliminated.
    const ivec3 rowX = (neighbours + 1) * timesX - sums.x * sums;
    const ivec3 rowY = (neighbours + 1) * timesY - sums.y * sums;
    const int determinant = rowX.x * rowY.y - rowX.y * rowY.x;
    if (own.y >= TRIGGER_FLAG || neighbours < MIN_NEIGHBOURS || determinant == 0) {
        return vec4(0);
    }
    const vec2 slope = vec2(productDifference(rowX.z, rowY.y, rowY.z, rowX.y),
                            productDifference(rowY.z, rowX.x, rowX.z, rowY.x)) /
                       float(determinant);
    const float slopeSquared = dot(slope, slope);
    return slopeSquared > MIN_SLOPE_SQUARED ? vec4(US_PER_SECOND * slope / slopeSquared, neighbours, 1)
                                            : vec4(0);
}

void main() {
    const uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x;
    for (uint slot = gl_LocalInvocationID.x; slot < window.length(); slot += gl_WorkGroupSize.x) {
        // An index before the stream wraps past its end. A trigger stands in, being no pixel's neighbour.
        const uint index = first + slot - HISTORY;
        window[slot] = index < eventCount ? events[index] : uvec4(0, TRIGGER_FLAG, 0, 0);
    }
    barrier();
    if (gl_GlobalInvocationID.x < eventCount) {
        flow[gl_GlobalInvocationID.x] = flowAt(HISTORY + gl_LocalInvocationID.x);
    }
}

#version 450
// Fits a plane in (x, y, t) through each event and its neighbours. A workgroup keeps a window of its events
// and the HISTORY before them in shared memory, with bit masks of those in each column and row. A few of
// these masks give an event all that may lie within its radius, and it visits only those. The fit is exact in
// integers up to its last division, so nearly collinear points lose nothing to cancellation.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 256) in;

#include "evt3_record.glsl"

// How many events an invocation fits.
layout(constant_id = 0) const uint EVENTS = 1;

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
const uint RADIUS = 3;
const uint MAX_AGE_US = 10000;
const int MIN_NEIGHBOURS = 6;
const float MIN_SLOPE_SQUARED = 1e-6;
const float US_PER_SECOND = 1e6;

const uint WINDOW = HISTORY + EVENTS * gl_WorkGroupSize.x;
const uint LOADS = (WINDOW + gl_WorkGroupSize.x - 1) / gl_WorkGroupSize.x;
// Columns this far apart share a mask, and so do rows.
const uint LINES = 16;
// Each 32 slots of the window have LINES masks of columns, and then as many of rows.
const uint MASKS = WINDOW / 32 * 2 * LINES;

// An event's place is x + (y << Y_SHIFT) + (polarity and camera << KIND_SHIFT), so that one subtraction gives
// both offsets, and one square all three of their products. Adding BIAS keeps the offsets from being
// negative.
const int Y_SHIFT = 11;
const uint KIND_SHIFT = 24;
const uint BIAS = RADIUS | RADIUS << Y_SHIFT;
const uint OFFSETS_MASK = 7 | 7 << Y_SHIFT;
const uint COUNT_SHIFT = 24;

// Each event's place, and the low word of its time.
shared uvec2 window[WINDOW];
// The events on a line, those at most two lines from it, and those at most three.
shared uint onLine[MASKS];
shared uint withinTwo[MASKS];
shared uint withinThree[MASKS];
// Whether some x or time is too large for the window to tell events apart.
shared bool isWide;

// Sums over an event's neighbours, of their biased offsets and their ages.
struct Sums {
    // With the count above COUNT_SHIFT.
    uint offsets;
    uint squares;
    uint ages;
    uint agesByOffset;
    uint agesByY;
};

// An index before the stream wraps past its end.
uint indexOf(uint slot) {
    return gl_WorkGroupID.x * (WINDOW - HISTORY) + slot - HISTORY;
}

// Where the masks of an event's column and row are, among those of any 32 slots.
uvec2 linesOf(uvec4 event) {
    return event.xy % LINES + uvec2(0, LINES);
}

uvec2 entryOf(uvec4 event) {
    return uvec2(event.x + ((event.y & COORDINATE_MASK) << Y_SHIFT) +
                     (event.y >> POLARITY_SHIFT << KIND_SHIFT),
                 event.z);
}

void enter(uint slot, uvec4 event, uvec4 reference) {
    window[slot] = entryOf(event);
    if (indexOf(slot) < eventCount && event.y < TRIGGER_FLAG) {
        const uvec2 masks = slot / 32 * 2 * LINES + linesOf(event);
        atomicOr(onLine[masks.x], 1u << slot % 32);
        atomicOr(onLine[masks.y], 1u << slot % 32);
        if (event.x > COORDINATE_MASK - RADIUS - 1 || event.w != reference.w ||
            int(event.z ^ reference.z) < 0) {
            isWide = true;
        }
    }
}

// Fills withinTwo and withinThree for four neighbouring lines.
void widenLines(uint quad) {
    const uint first = 4 * quad;
    const uint axis = first / LINES * LINES;
    const uvec3 quads = uvec3(axis + (first - 4) % LINES, first, axis + (first + 4) % LINES);
    uint lines[12];
    [[unroll]] for (uint line = 0; line < 12; ++line) {
        lines[line] = onLine[quads[line / 4] + line % 4];
    }
    [[unroll]] for (uint line = 4; line < 8; ++line) {
        const uint near = lines[line - 2] | lines[line - 1] | lines[line] | lines[line + 1] | lines[line + 2];
        withinTwo[first + line - 4] = near;
        withinThree[first + line - 4] = near | lines[line - 3] | lines[line + 3];
    }
}

// Which of 32 slots may be within the radius: a disc of radius 3 is a square of 5 x 5 and a cross of 7 x 7.
uint candidatesOf(uvec2 masks) {
    return withinTwo[masks.x] & withinTwo[masks.y] | onLine[masks.x] & withinThree[masks.y] |
           withinThree[masks.x] & onLine[masks.y];
}

// Tests the bits of x and of the time that the window does not hold.
bool isCloseInFull(uvec4 own, uvec4 other) {
    return max(own.x, other.x) - min(own.x, other.x) <= RADIUS && own.w - other.w == uint(own.z < other.z);
}

// In these two, bit i of `candidates` stands for the slot `first` + i.
uint closeInFull(uint slot, uint first, uint candidates) {
    for (uint rest = candidates; rest != 0; rest &= rest - 1) {
        if (!isCloseInFull(events[indexOf(slot)], events[indexOf(first + findLSB(rest))])) {
            candidates ^= rest & -rest;
        }
    }
    return candidates;
}

void addNeighbours(inout Sums sums, uvec2 own, uint first, uint candidates) {
    if (candidates == 0) {
        return;
    }
    do {
        const uint bit = findMSB(candidates);
        candidates ^= 1u << bit;
        const uvec2 other = window[first + bit];
        const uint offset = other.x - own.x;
        const uint age = own.y - other.y;
        if (all(bvec2((offset & ~OFFSETS_MASK) == 0, age <= MAX_AGE_US))) {
            sums.offsets += offset + (1u << COUNT_SHIFT);
            sums.squares += offset * offset;
            sums.ages += age;
            sums.agesByOffset += age * offset;
            sums.agesByY += age * (offset >> Y_SHIFT);
        }
    } while (candidates != 0);
}

Sums sumsAt(uint slot, uvec4 event) {
    const uvec2 masks = (slot - HISTORY) / 32 * 2 * LINES + linesOf(event);
    const uvec3 words =
        uvec3(candidatesOf(masks), candidatesOf(masks + 2 * LINES), candidatesOf(masks + 4 * LINES));
    uvec2 history = words.xy >> slot % 32 | words.yz << 1 << (31 - slot % 32);
    if (isWide) {
        history = uvec2(closeInFull(slot, slot - HISTORY, history.x),
                        closeInFull(slot, slot - HISTORY / 2, history.y));
    }
    const uvec2 own = entryOf(event) - uvec2(BIAS, 0);
    Sums sums = Sums(0, 0, 0, 0, 0);
    addNeighbours(sums, own, slot - HISTORY, history.x);
    addNeighbours(sums, own, slot - HISTORY / 2, history.y);
    return sums;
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

// The signed numbers a and b in a + (b << Y_SHIFT).
ivec2 split(uint both) {
    const int low = bitfieldExtract(int(both), 0, Y_SHIFT);
    return ivec2(low, (int(both) - low) >> Y_SHIFT);
}

vec4 flowOf(Sums sums) {
    const int neighbours = int(sums.offsets >> COUNT_SHIFT);
    const uint biased = sums.offsets % (1u << COUNT_SHIFT);
    const uint offsets = biased - neighbours * BIAS;
    const ivec3 totals = ivec3(split(offsets), -sums.ages);
    // xx + (2 * xy << Y_SHIFT) + (yy << 2 * Y_SHIFT)
    const uint squares = sums.squares - BIAS * (biased + offsets);
    const ivec2 upper = split(squares >> Y_SHIFT);
    const int xx = int(squares % (1u << Y_SHIFT));
    const int xy = upper.x >> 1;
    const int yy = upper.y;
    const int xt = int(RADIUS * sums.ages - sums.agesByOffset + (sums.agesByY << Y_SHIFT));
    const int yt = int(RADIUS * sums.ages - sums.agesByY);

    // The rows of the normal equations, with the plane's constant eliminated.
    const ivec3 rowX = (neighbours + 1) * ivec3(xx, xy, xt) - totals.x * totals;
    const ivec3 rowY = (neighbours + 1) * ivec3(xy, yy, yt) - totals.y * totals;
    const int determinant = rowX.x * rowY.y - rowX.y * rowY.x;
    if (neighbours < MIN_NEIGHBOURS || determinant == 0) {
        return vec4(0);
    }
    const vec2 slope = vec2(productDifference(rowX.z, rowY.y, rowY.z, rowX.y),
                            productDifference(rowY.z, rowX.x, rowX.z, rowY.x)) /
                       float(determinant);
    const float slopeSquared = dot(slope, slope);
    return slopeSquared > MIN_SLOPE_SQUARED ? vec4(US_PER_SECOND * slope / slopeSquared, neighbours, 1)
                                            : vec4(0);
}

// The invocation's own events come first, and the history last.
uint slotOf(uint load) {
    return load < EVENTS ? HISTORY + load * gl_WorkGroupSize.x + gl_LocalInvocationID.x
                         : (load - EVENTS) * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
}

bool isInWindow(uint load) {
    return load < EVENTS || slotOf(load) < HISTORY;
}

void main() {
    const uvec4 reference = events[indexOf(HISTORY)];
    uvec4 loaded[LOADS];
    [[unroll]] for (uint load = 0; load < LOADS; ++load) {
        if (isInWindow(load)) {
            loaded[load] = events[min(indexOf(slotOf(load)), eventCount - 1)];
            onLine[slotOf(load)] = 0;
        }
    }
    if (gl_LocalInvocationID.x == 0) {
        isWide = false;
    }
    barrier();
    [[unroll]] for (uint load = 0; load < LOADS; ++load) {
        if (isInWindow(load)) {
            enter(slotOf(load), loaded[load], reference);
        }
    }
    barrier();
    [[dont_unroll]] for (uint quad = gl_LocalInvocationID.x; quad < MASKS / 4; quad += gl_WorkGroupSize.x) {
        widenLines(quad);
    }
    barrier();
    [[unroll]] for (uint load = 0; load < EVENTS; ++load) {
        const uint slot = slotOf(load);
        if (indexOf(slot) < eventCount) {
            const bool isPixel = loaded[load].y < TRIGGER_FLAG;
            flow[indexOf(slot)] = isPixel ? flowOf(sumsAt(slot, loaded[load])) : vec4(0);
        }
    }
}

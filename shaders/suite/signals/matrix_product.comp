#version 450
// Multiplies square complex matrices, one pair for each z. A workgroup makes one tile of the product, and an
// invocation ROWS x 4 of its elements. The factors pass through shared memory a slice of terms at a time,
// while the next slice is on its way into registers.
//
// A complex product takes three real ones: of the real parts, of the imaginary parts, and of re + im. Each of
// these planes is summed on its own, and they are combined at the end.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 16, local_size_y = 8) in;
// How many terms of each sum are staged at a time: 16, or 32 where they fit.
layout(constant_id = 0) const uint DEPTH = 16;
// A multiple of four.
layout(constant_id = 1) const uint ROWS = 8;
// The matrices' side, in units of 32.
layout(constant_id = 2) const uint BLOCKS = 1;
// A power of two, up to 16. On an H100, 4 is a tenth slower than 8, and 16 a fifth.
layout(constant_id = 3) const uint TERMS_UNROLLED = 8;

const uint WIDTH = 32 * BLOCKS;
const uint PLANES = 3;
const uint INVOCATIONS = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
// A quad is four complex values of one term: four rows of the left factor, or four columns of the right.
const uint QUADS_DOWN = gl_WorkGroupSize.y * ROWS / 4;
const uint QUADS_ACROSS = gl_WorkGroupSize.x;
// The spare quad keeps the terms in different banks.
const uint LEFT_PITCH = QUADS_DOWN + 1;

const uint SHARED_BYTES = 32768;
const uint BYTES_PER_TERM = 16 * (2 * LEFT_PITCH + 3 * QUADS_ACROSS);
const uint MOST_TERMS = 32 * BYTES_PER_TERM > SHARED_BYTES ? 16 : 32;
const uint TERMS = DEPTH < 32 ? 16 : MOST_TERMS;
const uint LEFT_FETCHES = (TERMS * QUADS_DOWN + INVOCATIONS - 1) / INVOCATIONS;
const uint RIGHT_FETCHES = (TERMS * QUADS_ACROSS + INVOCATIONS - 1) / INVOCATIONS;

layout(binding = 0) readonly buffer Left {
    vec2 left[];
};
// A vec4 is a pair of complex values.
layout(binding = 1) readonly buffer Right {
    vec4 right[];
};
layout(binding = 2) writeonly buffer Product {
    vec4 product[];
};
layout(push_constant) uniform Sizes {
    // From one matrix to the next; 0 for a factor that all products share.
    uint leftStride;
    uint rightStride;
};

// Each slice has a layer of its quads' first pairs, then one of their second pairs. The right one has a third
// with their re + im.
shared vec4 leftSlice[2 * TERMS * LEFT_PITCH];
shared vec4 rightSlice[3 * TERMS * QUADS_ACROSS];

mat2x4 nextLeft[LEFT_FETCHES];
mat2x4 nextRight[RIGHT_FETCHES];
mat3x4 sums[ROWS];

uint leftSlot(uint layer, uint term) {
    return (layer * TERMS + term) * LEFT_PITCH;
}

uint rightSlot(uint layer, uint term) {
    return (layer * TERMS + term) * QUADS_ACROSS;
}

uint firstRowOf(uint quad) {
    return 4 * (gl_WorkGroupID.y * QUADS_DOWN + quad);
}

// A quad's two pairs of columns are half a tile apart, so that neighbours read and write neighbouring pairs.
uint pairOf(uint quad, uint which) {
    return (2 * gl_WorkGroupID.x + which) * QUADS_ACROSS + quad;
}

mat3x4 planesOf(vec4 firstPair, vec4 secondPair) {
    const vec4 real = vec4(firstPair.xz, secondPair.xz);
    const vec4 imaginary = vec4(firstPair.yw, secondPair.yw);
    return mat3x4(real, imaginary, real + imaginary);
}

uint indexOf(uint fetch) {
    return gl_LocalInvocationIndex + fetch * INVOCATIONS;
}

// The first test is a constant, so only a last, partial fetch needs a branch.
bool isInSlice(uint fetch, uint quads) {
    return (fetch + 1) * INVOCATIONS <= TERMS * quads || indexOf(fetch) < TERMS * quads;
}

// What a tile reads beyond the matrix's edge is clamped, and goes only into sums that are not stored.
void fetchSlice(uint firstTerm) {
    [[unroll]] for (uint fetch = 0; fetch < LEFT_FETCHES; ++fetch) {
        const uint index = indexOf(fetch) % (TERMS * QUADS_DOWN);
        const uint row = min(firstRowOf(index / TERMS), WIDTH - 4);
        const uint start = gl_WorkGroupID.z * leftStride + row * WIDTH + index % TERMS + firstTerm;
        nextLeft[fetch] =
            mat2x4(left[start], left[start + WIDTH], left[start + 2 * WIDTH], left[start + 3 * WIDTH]);
    }
    [[unroll]] for (uint fetch = 0; fetch < RIGHT_FETCHES; ++fetch) {
        const uint index = indexOf(fetch) % (TERMS * QUADS_ACROSS);
        const uint start =
            gl_WorkGroupID.z * (rightStride / 2) + (firstTerm + index / QUADS_ACROSS) * (WIDTH / 2);
        nextRight[fetch] = mat2x4(right[start + min(pairOf(index % QUADS_ACROSS, 0), WIDTH / 2 - 1)],
                                  right[start + min(pairOf(index % QUADS_ACROSS, 1), WIDTH / 2 - 1)]);
    }
}

void stageSlice() {
    [[unroll]] for (uint fetch = 0; fetch < LEFT_FETCHES; ++fetch) {
        const uint index = indexOf(fetch);
        if (isInSlice(fetch, QUADS_DOWN)) {
            leftSlice[leftSlot(0, index % TERMS) + index / TERMS] = nextLeft[fetch][0];
            leftSlice[leftSlot(1, index % TERMS) + index / TERMS] = nextLeft[fetch][1];
        }
    }
    [[unroll]] for (uint fetch = 0; fetch < RIGHT_FETCHES; ++fetch) {
        const uint index = indexOf(fetch);
        if (isInSlice(fetch, QUADS_ACROSS)) {
            rightSlice[rightSlot(0, 0) + index] = nextRight[fetch][0];
            rightSlice[rightSlot(1, 0) + index] = nextRight[fetch][1];
            rightSlice[rightSlot(2, 0) + index] = planesOf(nextRight[fetch][0], nextRight[fetch][1])[2];
        }
    }
}

// Each four invocations form a square, so that close neighbours read the same quads of both factors.
uvec2 placeInTile() {
    if (gl_WorkGroupSize.x % 2 != 0 || gl_WorkGroupSize.y % 2 != 0) {
        return gl_LocalInvocationID.xy;
    }
    const uint index = gl_LocalInvocationIndex;
    const uint squares = gl_WorkGroupSize.x / 2;
    return 2 * uvec2(index / 4 % squares, index / 4 / squares) + uvec2(index % 2, index / 2 % 2);
}

void addTerm(uint term, uvec2 place) {
    mat3x4 rows[ROWS / 4];
    [[unroll]] for (uint down = 0; down < ROWS / 4; ++down) {
        const uint quad = place.y + down * gl_WorkGroupSize.y;
        rows[down] = planesOf(leftSlice[leftSlot(0, term) + quad], leftSlice[leftSlot(1, term) + quad]);
    }
    mat3x4 columns =
        planesOf(rightSlice[rightSlot(0, term) + place.x], rightSlice[rightSlot(1, term) + place.x]);
    columns[2] = rightSlice[rightSlot(2, term) + place.x];
    [[unroll]] for (uint plane = 0; plane < PLANES; ++plane) {
        [[unroll]] for (uint step = 0; step < 4 * ROWS; ++step) {
            // Along one row and back along the next, so that each product has a factor of the one before it.
            const uint row = step / 4;
            const uint column = row % 2 == 0 ? step % 4 : 3 - step % 4;
            precise float sum =
                fma(rows[row / 4][plane][row % 4], columns[plane][column], sums[row][plane][column]);
            sums[row][plane][column] = sum;
        }
    }
}

void storeSums(uvec2 place) {
    [[unroll]] for (uint item = 0; item < ROWS; ++item) {
        const uint row = firstRowOf(place.y + item / 4 * gl_WorkGroupSize.y) + item % 4;
        const vec4 real = sums[item][0] - sums[item][1];
        const vec4 imaginary = sums[item][2] - sums[item][0] - sums[item][1];
        const mat2x4 pairs = mat2x4(vec4(real.xy, imaginary.xy).xzyw, vec4(real.zw, imaginary.zw).xzyw);
        [[unroll]] for (uint which = 0; which < 2; ++which) {
            const uint pair = pairOf(place.x, which);
            const bool hasRow = WIDTH % (4 * QUADS_DOWN) == 0 || row < WIDTH;
            const bool hasPair = WIDTH % (4 * QUADS_ACROSS) == 0 || pair < WIDTH / 2;
            if (hasRow && hasPair) {
                product[(gl_WorkGroupID.z * WIDTH + row) * (WIDTH / 2) + pair] = pairs[which];
            }
        }
    }
}

void main() {
    const uvec2 place = placeInTile();
    [[unroll]] for (uint row = 0; row < ROWS; ++row) {
        sums[row] = mat3x4(0);
    }
    fetchSlice(0);
    [[dont_unroll]] for (uint firstTerm = 0; firstTerm < WIDTH; firstTerm += TERMS) {
        stageSlice();
        if (firstTerm + TERMS < WIDTH) {
            fetchSlice(min(firstTerm + TERMS, WIDTH - TERMS));
        }
        barrier();
        [[dont_unroll]] for (uint first = 0; first < TERMS; first += TERMS_UNROLLED) {
            [[unroll]] for (uint term = 0; term < TERMS_UNROLLED; ++term) {
                addTerm(first + term, place);
            }
        }
        barrier();
    }
    storeSums(place);
}

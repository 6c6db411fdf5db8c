#version 450
// C = A * B in half precision on the matrix units, with sums in single precision. All three are row-major.
//
// A workgroup has SUBGROUPS_M x SUBGROUPS_N subgroups, and each of those works out TILES_M x TILES_N matrices
// of the result. A step adds MATRIX_K terms to the sums. Meanwhile the next step's matrices are taken from
// shared memory, later ones are put there, and still later ones are fetched into registers. Shared memory has
// two sides for that. A slice of B lasts for one step, and one of A for two, which makes its rows longer.

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require

layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint THREADS = 256;
// The shape that the device multiplies.
layout(constant_id = 1) const uint MATRIX_M = 16;
layout(constant_id = 2) const uint MATRIX_N = 16;
layout(constant_id = 3) const uint MATRIX_K = 16;
layout(constant_id = 4) const uint SUBGROUPS_M = 2;
layout(constant_id = 5) const uint SUBGROUPS_N = 4;
layout(constant_id = 6) const uint TILES_M = 4;
layout(constant_id = 7) const uint TILES_N = 4;
layout(constant_id = 8) const uint n = 4096;

// Memory is moved in chunks of eight halves. The buffers' plain declarations give the data its type.
const uint chunk = 8;

layout(binding = 0) readonly buffer A {
    float16_t a[];
};
layout(binding = 0) readonly buffer ChunksOfA {
    uvec4 chunksOfA[];
};
layout(binding = 1) readonly buffer B {
    float16_t b[];
};
layout(binding = 1) readonly buffer ChunksOfB {
    uvec4 chunksOfB[];
};
layout(binding = 2) writeonly buffer C {
    float16_t c[];
};
layout(binding = 2) writeonly buffer ChunksOfC {
    uvec4 chunksOfC[];
};

const uint rows = SUBGROUPS_M * TILES_M * MATRIX_M;
const uint widthOfA = 2 * MATRIX_K / chunk;
const uint widthOfB = SUBGROUPS_N * TILES_N * MATRIX_N / chunk;
const uint widthOfC = TILES_N * MATRIX_N / chunk;

// One spare chunk in each row spreads a matrix's rows over the banks. At the end, each subgroup's results
// pass through A's memory.
const uint pitchOfA = widthOfA + 1;
const uint pitchOfB = widthOfB + 1;
const uint pitchOfC = widthOfC + 1;
const uint roomForC = SUBGROUPS_M * SUBGROUPS_N * MATRIX_M * pitchOfC;
shared uvec4 slicesOfA[2 * rows * pitchOfA > roomForC ? 2 * rows* pitchOfA : roomForC];
shared uvec4 slicesOfB[2 * MATRIX_K * pitchOfB];

const uint loadsOfA = rows * widthOfA / THREADS;
const uint loadsOfB = MATRIX_K * widthOfB / THREADS;
uvec4 nextOfA[loadsOfA];
uvec4 nextOfB[2 * loadsOfB];

#define Sums coopmat<float, gl_ScopeSubgroup, MATRIX_M, MATRIX_N, gl_MatrixUseAccumulator>
#define Result coopmat<float16_t, gl_ScopeSubgroup, MATRIX_M, MATRIX_N, gl_MatrixUseAccumulator>
const int rowMajor = gl_CooperativeMatrixLayoutRowMajor;

// For an even step, and for an odd one.
coopmat<float16_t, gl_ScopeSubgroup, MATRIX_M, MATRIX_K, gl_MatrixUseA> left[2 * TILES_M];
coopmat<float16_t, gl_ScopeSubgroup, MATRIX_K, MATRIX_N, gl_MatrixUseB> right[2 * TILES_N];
Sums sums[TILES_M * TILES_N];

// The row, and the chunk in it, of an invocation's load from a slice.
uvec2 placeOf(uint load, uint width) {
    const uint index = load * THREADS + gl_LocalInvocationID.x;
    return uvec2(index / width, index % width);
}

// Neighbours take rows that are four apart, since those begin in opposite banks.
uvec2 placeInA(uint load) {
    const uvec2 place = placeOf(load, widthOfA);
    return uvec2(place.x / 8 * 8 + place.x % 2 * 4 + place.x / 2 % 4, place.y);
}

// Where the subgroup's matrices begin in the workgroup's: a row, and a chunk.
uvec2 ownCorner() {
    return uvec2(gl_SubgroupID / SUBGROUPS_N * TILES_M * MATRIX_M, gl_SubgroupID % SUBGROUPS_N * widthOfC);
}

// A step is counted in fours, and `k` is its first term. Fetching the last slice
// again is faster than testing for the end.
void fetch(uint k, uint step) {
    [[unroll]] for (uint load = 0; load < loadsOfB; ++load) {
        const uvec2 place =
            placeOf(load, widthOfB) + uvec2(min(k, n - MATRIX_K), gl_WorkGroupID.x * widthOfB);
        nextOfB[step % 2 * loadsOfB + load] = chunksOfB[place.x * (n / chunk) + place.y];
    }
    [[unroll]] for (uint load = 0; load < (step % 2 == 0 ? loadsOfA : 0); ++load) {
        const uvec2 place = placeInA(load) + uvec2(gl_WorkGroupID.y * rows, min(k, n - 2 * MATRIX_K) / chunk);
        nextOfA[load] = chunksOfA[place.x * (n / chunk) + place.y];
    }
}

void share(uint step) {
    [[unroll]] for (uint load = 0; load < loadsOfB; ++load) {
        const uvec2 place = placeOf(load, widthOfB);
        slicesOfB[(step % 2 * MATRIX_K + place.x) * pitchOfB + place.y] = nextOfB[step % 2 * loadsOfB + load];
    }
    [[unroll]] for (uint load = 0; load < (step % 2 == 0 ? loadsOfA : 0); ++load) {
        const uvec2 place = placeInA(load);
        slicesOfA[(step / 2 % 2 * rows + place.x) * pitchOfA + place.y] = nextOfA[load];
    }
}

void takeRight(uint step) {
    [[unroll]] for (uint x = 0; x < TILES_N; ++x) {
        coopMatLoad(right[step % 2 * TILES_N + x], slicesOfB,
                    step % 2 * MATRIX_K * pitchOfB + ownCorner().y + x * MATRIX_N / chunk, pitchOfB,
                    rowMajor);
    }
}

void takeLeft(uint step) {
    [[unroll]] for (uint y = 0; y < TILES_M; ++y) {
        const uint row = step / 2 % 2 * rows + ownCorner().x + y * MATRIX_M;
        coopMatLoad(left[step % 2 * TILES_M + y], slicesOfA, row * pitchOfA + step % 2 * MATRIX_K / chunk,
                    pitchOfA, rowMajor);
    }
}

void multiply(uint step) {
    [[unroll]] for (uint tile = 0; tile < TILES_M * TILES_N; ++tile) {
        sums[tile] = coopMatMulAdd(left[step % 2 * TILES_M + tile / TILES_N],
                                   right[step % 2 * TILES_N + tile % TILES_N], sums[tile]);
    }
}

// Storing the matrices straight to C would write it a few bytes at a time.
void storeRow(uint y) {
    const uint own = gl_SubgroupID * MATRIX_M * pitchOfC;
    [[unroll]] for (uint x = 0; x < TILES_N; ++x) {
        coopMatStore(Result(sums[y * TILES_N + x]), slicesOfA, own + x * MATRIX_N / chunk, pitchOfC,
                     rowMajor);
    }
    subgroupBarrier();
    const uvec2 corner = gl_WorkGroupID.yx * uvec2(rows, widthOfB) + ownCorner() + uvec2(y * MATRIX_M, 0);
    [[unroll]] for (uint first = 0; first < MATRIX_M * widthOfC; first += gl_SubgroupSize) {
        const uint index = first + gl_SubgroupInvocationID;
        const uvec2 place = uvec2(index / widthOfC, index % widthOfC);
        if (place.x < MATRIX_M) {
            chunksOfC[(corner.x + place.x) * (n / chunk) + corner.y + place.y] =
                slicesOfA[own + place.x * pitchOfC + place.y];
        }
    }
    subgroupBarrier();
}

void main() {
    [[unroll]] for (uint tile = 0; tile < TILES_M * TILES_N; ++tile) {
        sums[tile] = Sums(0.0);
    }
    fetch(0, 0);
    fetch(MATRIX_K, 1);
    [[unroll]] for (uint step = 0; step < 2; ++step) {
        share(step);
        fetch((step + 2) * MATRIX_K, step);
    }
    barrier();
    takeRight(0);
    takeLeft(0);
    [[dont_unroll]] for (uint k = 0; k < n; k += 4 * MATRIX_K) {
        [[unroll]] for (uint step = 0; step < 4; ++step) {
            barrier();
            share(step + 2);
            fetch(k + (step + 4) * MATRIX_K, step);
            takeRight(step + 1);
            multiply(step);
            takeLeft(step + 1);
        }
    }
    barrier();
    [[unroll]] for (uint y = 0; y < TILES_M; ++y) {
        storeRow(y);
    }
}

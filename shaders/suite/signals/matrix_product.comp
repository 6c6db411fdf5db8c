#version 450
// Multiplies square complex matrices, one pair for each z. A workgroup makes one tile of the product from
// tiles of the factors in shared memory, and an invocation sums a grid of its elements, a workgroup apart.

layout(local_size_x = 16, local_size_y = 8) in;
// How many terms of each sum are staged at a time.
layout(constant_id = 0) const uint DEPTH = 16;

const uint TILE = 32;
const uint COLUMNS = TILE / gl_WorkGroupSize.x;
const uint ROWS = TILE / gl_WorkGroupSize.y;

layout(binding = 0) readonly buffer Left {
    vec2 left[];
};
layout(binding = 1) readonly buffer Right {
    vec2 right[];
};
layout(binding = 2) writeonly buffer Product {
    vec2 product[];
};
layout(push_constant) uniform Sizes {
    uint width;
    // From one matrix to the next; 0 for a factor that all products share.
    uint leftStride;
    uint rightStride;
};

#include "complex.glsl"

// The spare column keeps the rows in different banks.
shared vec2 leftTile[TILE][DEPTH + 1];
shared vec2 rightTile[DEPTH][TILE];

void stageTiles(uvec2 corner, uint firstTerm) {
    const uint leftStart = gl_WorkGroupID.z * leftStride + corner.y * width + firstTerm;
    const uint rightStart = gl_WorkGroupID.z * rightStride + firstTerm * width + corner.x;
    const uint invocations = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
    for (uint index = gl_LocalInvocationIndex; index < TILE * DEPTH; index += invocations) {
        leftTile[index / DEPTH][index % DEPTH] = left[leftStart + index / DEPTH * width + index % DEPTH];
        rightTile[index / TILE][index % TILE] = right[rightStart + index / TILE * width + index % TILE];
    }
}

uvec2 placeInTile(uint item) {
    return gl_LocalInvocationID.xy + uvec2(item % COLUMNS, item / COLUMNS) * gl_WorkGroupSize.xy;
}

void main() {
    const uvec2 corner = gl_WorkGroupID.xy * TILE;
    vec2 sums[ROWS * COLUMNS];
    for (uint item = 0; item < ROWS * COLUMNS; ++item) {
        sums[item] = vec2(0);
    }
    for (uint firstTerm = 0; firstTerm < width; firstTerm += DEPTH) {
        stageTiles(corner, firstTerm);
        barrier();
        for (uint term = 0; term < DEPTH; ++term) {
            for (uint item = 0; item < ROWS * COLUMNS; ++item) {
                const uvec2 place = placeInTile(item);
                sums[item] += times(leftTile[place.y][term], rightTile[term][place.x]);
            }
        }
        barrier();
    }
    for (uint item = 0; item < ROWS * COLUMNS; ++item) {
        const uvec2 place = corner + placeInTile(item);
        product[(gl_WorkGroupID.z * width + place.y) * width + place.x] = sums[item];
    }
}

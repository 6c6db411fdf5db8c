#version 450
// c = a * b for row-major n x n matrices. A workgroup makes one tile of c, and walks along the shared axis
// DEPTH at a time, staging a slab of a and one of b in shared memory. Each invocation keeps ROWS x COLUMNS
// sums in registers. They lie a workgroup apart, so neighbouring invocations touch neighbouring addresses.

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const uint ROWS = 1;
layout(constant_id = 1) const uint COLUMNS = 1;
layout(constant_id = 2) const uint DEPTH = 8;

layout(binding = 0) readonly buffer A {
    float a[];
};
layout(binding = 1) readonly buffer B {
    float b[];
};
layout(binding = 2) writeonly buffer C {
    float c[];
};
layout(push_constant) uniform Sizes {
    uint n;
};

const uint invocations = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
const uint tileHeight = gl_WorkGroupSize.y * ROWS;
const uint tileWidth = gl_WorkGroupSize.x * COLUMNS;

shared float slabA[tileHeight * DEPTH];
shared float slabB[DEPTH * tileWidth];

void stageSlabs(uvec2 corner, uint along) {
    for (uint index = gl_LocalInvocationIndex; index < tileHeight * DEPTH; index += invocations) {
        const uvec2 at = uvec2(along + index % DEPTH, corner.y + index / DEPTH);
        slabA[index] = at.x < n && at.y < n ? a[at.y * n + at.x] : 0;
    }
    for (uint index = gl_LocalInvocationIndex; index < DEPTH * tileWidth; index += invocations) {
        const uvec2 at = uvec2(corner.x + index % tileWidth, along + index / tileWidth);
        slabB[index] = at.x < n && at.y < n ? b[at.y * n + at.x] : 0;
    }
}

uvec2 placeInTile(uint row, uint column) {
    return gl_LocalInvocationID.xy + uvec2(column, row) * gl_WorkGroupSize.xy;
}

void main() {
    const uvec2 corner = gl_WorkGroupID.xy * uvec2(tileWidth, tileHeight);
    float sums[ROWS * COLUMNS];
    for (uint index = 0; index < ROWS * COLUMNS; ++index) {
        sums[index] = 0;
    }
    for (uint along = 0; along < n; along += DEPTH) {
        stageSlabs(corner, along);
        barrier();
        for (uint k = 0; k < DEPTH; ++k) {
            for (uint row = 0; row < ROWS; ++row) {
                for (uint column = 0; column < COLUMNS; ++column) {
                    const uvec2 at = placeInTile(row, column);
                    sums[row * COLUMNS + column] += slabA[at.y * DEPTH + k] * slabB[k * tileWidth + at.x];
                }
            }
        }
        barrier();
    }
    for (uint row = 0; row < ROWS; ++row) {
        for (uint column = 0; column < COLUMNS; ++column) {
            const uvec2 at = corner + placeInTile(row, column);
            if (at.x < n && at.y < n) {
                c[at.y * n + at.x] = sums[row * COLUMNS + column];
            }
        }
    }
}

#version 450
// Copies a row-major buffer into an image, and makes the image's 3x3 means, clamped at its edges.
//
// A second pass over the whole image would have to fetch it from memory again, so it is blurred while it is
// still in the cache. A workgroup stores one tile. The means are made in patches of a tile's size, each of
// which lies across the corner where four tiles meet. Whichever of those four is stored last, its workgroup
// makes the patch, so that none ever waits for another.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 128) in;
// A multiple of SHARED_ROWS, and at most half the workgroup's size.
layout(constant_id = 0) const int ROWS = 32;

layout(binding = 0) readonly buffer Source {
    float source[];
};
layout(binding = 1, r32f) uniform coherent image2D image;
layout(binding = 2) writeonly buffer Blurred {
    float blurred[];
};
// For each corner. A run adds four.
layout(binding = 3) buffer Arrivals {
    uint arrivals[];
};

const int WIDTH = int(gl_WorkGroupSize.x);
// How far a patch begins before its corner. One column would do, but the writes should be aligned.
const ivec2 LEAD = ivec2(WIDTH / 2, 1);
const int SHARED_ROWS = 16;

// The sums of three rows, for the patch's columns and one on either side.
shared float columnSums[SHARED_ROWS][WIDTH + 2];
shared bool isLast[4];

ivec2 size;

// A test before each access costs time, so what `isInside` the image goes without.
int clampedRow(int y, bool isInside) {
    return isInside ? y : clamp(y, 0, size.y - 1);
}

void storeColumn(ivec2 first, bool isInside) {
    float values[ROWS];
    [[unroll]] for (int row = 0; row < ROWS; ++row) {
        values[row] = source[clampedRow(first.y + row, isInside) * size.x + first.x];
    }
    // This only keeps the compiler from starting to store before all the loads are under way.
    memoryBarrierShared();
    [[unroll]] for (int row = 0; row < ROWS; ++row) {
        if (isInside || first.y + row < size.y) {
            imageStore(image, first + ivec2(0, row), vec4(values[row]));
        }
    }
}

float pixelAt(int x, int y, bool isInside) {
    return imageLoad(image, ivec2(clamp(x, 0, size.x - 1), clampedRow(y, isInside))).x;
}

void blurPatch(ivec2 first, bool isInside) {
    const int column = int(gl_LocalInvocationID.x);
    const int x = first.x + column;
    float pixels[ROWS + 2];
    [[unroll]] for (int row = 0; row < ROWS + 2; ++row) {
        pixels[row] = pixelAt(x, first.y - 1 + row, isInside);
    }
    // The first invocations also make one sum each of the two columns beside the patch.
    const ivec2 beside = ivec2(column % 2 * (WIDTH + 1), column / 2);
    float besideSum = 0;
    if (beside.y < ROWS) {
        [[unroll]] for (int row = 0; row < 3; ++row) {
            besideSum += pixelAt(first.x - 1 + beside.x, first.y - 1 + beside.y + row, isInside);
        }
    }
    [[unroll]] for (int done = 0; done < ROWS; done += SHARED_ROWS) {
        [[unroll]] for (int row = 0; row < SHARED_ROWS; ++row) {
            columnSums[row][column + 1] =
                pixels[done + row] + pixels[done + row + 1] + pixels[done + row + 2];
        }
        if (uint(beside.y - done) < SHARED_ROWS) {
            columnSums[beside.y - done][beside.x] = besideSum;
        }
        barrier();
        [[unroll]] for (int row = 0; row < SHARED_ROWS; ++row) {
            const int y = first.y + done + row;
            const float sum =
                columnSums[row][column] + columnSums[row][column + 1] + columnSums[row][column + 2];
            if (isInside || (uint(x) < size.x && uint(y) < size.y)) {
                blurred[y * size.x + x] = sum * (1.0 / 9);
            }
        }
        barrier();
    }
}

uvec2 cornerOf(uint which) {
    return gl_WorkGroupID.xy + uvec2(which % 2, which / 2);
}

// On the grid's edge, a tile arrives for those that are missing too.
bool arrivesLast(uvec2 corner) {
    const uvec2 tiles = 1 + uvec2(equal(corner % gl_NumWorkGroups.xy, uvec2(0)));
    const uint count = tiles.x * tiles.y;
    return (atomicAdd(arrivals[corner.y * (gl_NumWorkGroups.x + 1) + corner.x], count) + count) % 4 == 0;
}

void main() {
    size = imageSize(image);
    const ivec2 top = ivec2(gl_GlobalInvocationID.x, gl_WorkGroupID.y * ROWS);
    if (top.x < size.x) {
        if (top.y + ROWS <= size.y) {
            storeColumn(top, true);
        } else {
            storeColumn(top, false);
        }
    }
    memoryBarrier();
    barrier();
    if (gl_LocalInvocationID.x < 4) {
        isLast[gl_LocalInvocationID.x] = arrivesLast(cornerOf(gl_LocalInvocationID.x));
        memoryBarrier();
    }
    barrier();
    const ivec2 tile = ivec2(WIDTH, ROWS);
    [[dont_unroll]] for (uint which = 0; which < 4; ++which) {
        const ivec2 first = ivec2(cornerOf(which)) * tile - LEAD;
        if (!isLast[which]) {
            continue;
        }
        if (all(greaterThan(first, ivec2(0))) && all(lessThan(first + tile, size))) {
            blurPatch(first, true);
        } else {
            blurPatch(first, false);
        }
    }
}

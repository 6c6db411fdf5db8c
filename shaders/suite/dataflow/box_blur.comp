#version 450
// The 3x3 mean of an image, clamped at its edges by the sampler, into a row-major buffer. Fetches are what
// limits it, so each one gathers 2 x 2 pixels. An invocation makes COLUMNS x ROWS pixels.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 128) in;
layout(constant_id = 0) const int ROWS = 16;
// 2, or 1 if the width is odd.
layout(constant_id = 1) const int COLUMNS = 2;

layout(binding = 0) uniform sampler2D image;
layout(binding = 1) writeonly buffer Blurred {
    float blurred[];
};
layout(binding = 1) writeonly buffer BlurredPairs {
    vec2 blurredPairs[];
};

const int GATHERS_ACROSS = 2;
const int GATHERS_DOWN = (ROWS + 3) / 2;

// The sums of three along x, in the row above a pixel's and in its own, for COLUMNS pixels from that one.
void sumAlongX(ivec2 pixel, vec2 pixelSize, out vec2 upper, out vec2 lower) {
    vec2 columns[2 * GATHERS_ACROSS];
    [[unroll]] for (int column = 0; column < 2 * GATHERS_ACROSS; column += 2) {
        // The four pixels that meet at a top left corner.
        const vec4 four = textureGather(image, vec2(pixel.x + column, pixel.y) * pixelSize);
        columns[column] = four.wx;
        columns[column + 1] = four.zy;
    }
    upper = lower = vec2(0);
    [[unroll]] for (int column = 0; column < COLUMNS; ++column) {
        const vec2 sums = columns[column] + columns[column + 1] + columns[column + 2];
        upper[column] = sums.x;
        lower[column] = sums.y;
    }
}

void store(uint index, vec2 means) {
    if (COLUMNS == 2) {
        blurredPairs[index / 2] = means;
    } else {
        blurred[index] = means.x;
    }
}

void main() {
    const ivec2 size = textureSize(image, 0);
    // From the bottom up, as the rows that were stored last are still in the cache.
    const uint down = gl_NumWorkGroups.y - 1 - gl_WorkGroupID.y;
    const uvec2 place = uvec2(gl_WorkGroupID.x, down) * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy;
    const ivec2 first = ivec2(place) * ivec2(COLUMNS, ROWS);
    if (any(greaterThanEqual(first, size))) {
        return;
    }
    const vec2 pixelSize = 1 / vec2(size);
    vec2 sums[2 * GATHERS_DOWN];
    [[unroll]] for (int row = 0; row < 2 * GATHERS_DOWN; row += 2) {
        sumAlongX(first + ivec2(0, row), pixelSize, sums[row], sums[row + 1]);
    }
    [[unroll]] for (int row = 0; row < ROWS; ++row) {
        if (first.y + row < size.y) {
            const vec2 total = sums[row] + sums[row + 1] + sums[row + 2];
            store((first.y + row) * size.x + first.x, total * (1.0 / 9));
        }
    }
}

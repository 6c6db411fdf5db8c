#version 450
// Copies a row-major buffer into an image. An invocation takes COPY_ROWS pixels of one column, and loads them
// all before it stores any.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 128) in;
layout(constant_id = 0) const int COPY_ROWS = 8;

layout(binding = 0) readonly buffer Source {
    float source[];
};
layout(binding = 1, r32f) uniform writeonly image2D image;

void main() {
    const ivec2 size = imageSize(image);
    const ivec2 tile = ivec2(gl_WorkGroupSize.xy) * ivec2(1, COPY_ROWS);
    const ivec2 corner = ivec2(gl_WorkGroupID.xy) * tile;
    const ivec2 first = corner + ivec2(gl_LocalInvocationID.xy) * ivec2(1, COPY_ROWS);
    float values[COPY_ROWS];
    [[unroll]] for (int row = 0; row < COPY_ROWS; ++row) {
        const ivec2 pixel = min(first + ivec2(0, row), size - 1);
        values[row] = source[pixel.y * size.x + pixel.x];
    }
    // A test before each store costs time, so whole tiles go without.
    if (all(lessThanEqual(corner + tile, size))) {
        [[unroll]] for (int row = 0; row < COPY_ROWS; ++row) {
            imageStore(image, first + ivec2(0, row), vec4(values[row]));
        }
        return;
    }
    [[unroll]] for (int row = 0; row < COPY_ROWS; ++row) {
        const ivec2 pixel = first + ivec2(0, row);
        if (all(lessThan(pixel, size))) {
            imageStore(image, pixel, vec4(values[row]));
        }
    }
}

#version 450
// Copies a row-major buffer into an image. An invocation takes ROWS pixels of one column, and loads them all
// before it stores any.

layout(local_size_x = 32, local_size_y = 8) in;
layout(constant_id = 0) const int ROWS = 4;

layout(binding = 0) readonly buffer Source {
    float source[];
};
layout(binding = 1, r32f) uniform writeonly image2D image;

void main() {
    const ivec2 size = imageSize(image);
    const ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, ROWS);
    if (first.x >= size.x) {
        return;
    }
    float values[ROWS];
    for (int row = 0; row < ROWS; ++row) {
        values[row] = source[min(first.y + row, size.y - 1) * size.x + first.x];
    }
    for (int row = 0; row < ROWS; ++row) {
        if (first.y + row < size.y) {
            imageStore(image, first + ivec2(0, row), vec4(values[row]));
        }
    }
}

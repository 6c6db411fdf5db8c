#version 450
// The 3x3 mean of an image, clamped at its edges, into a row-major buffer. An invocation takes ROWS pixels of
// one column, which share their sums along x.

layout(local_size_x = 32, local_size_y = 8) in;
layout(constant_id = 0) const int ROWS = 4;

layout(binding = 0, r32f) uniform readonly image2D image;
layout(binding = 1) writeonly buffer Blurred {
    float blurred[];
};

float pixelAt(ivec2 position) {
    return imageLoad(image, clamp(position, ivec2(0), imageSize(image) - 1)).r;
}

void main() {
    const ivec2 size = imageSize(image);
    const ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, ROWS);
    if (first.x >= size.x) {
        return;
    }
    float sums[ROWS + 2];
    for (int row = 0; row < ROWS + 2; ++row) {
        const ivec2 middle = first + ivec2(0, row - 1);
        sums[row] = pixelAt(middle - ivec2(1, 0)) + pixelAt(middle) + pixelAt(middle + ivec2(1, 0));
    }
    for (int row = 0; row < ROWS; ++row) {
        if (first.y + row < size.y) {
            blurred[(first.y + row) * size.x + first.x] = (sums[row] + sums[row + 1] + sums[row + 2]) / 9;
        }
    }
}

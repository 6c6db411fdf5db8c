// The frame of a shader that makes each pixel from those around it. A workgroup loads its tile of the image,
// and a halo, into shared memory; then each invocation makes ROWS pixels, one below another.
//
// The including shader defines Texel and HALO first, and fetch() and makePixel() afterwards.

layout(local_size_x = 32, local_size_y = 8) in;
layout(constant_id = 0) const uint ROWS = 4;

layout(push_constant) uniform Sizes {
    ivec2 size;
};

const uint TILE_WIDTH = gl_WorkGroupSize.x + 2 * HALO;
const uint TILE_HEIGHT = gl_WorkGroupSize.y * ROWS + 2 * HALO;

shared Texel tile[TILE_HEIGHT * TILE_WIDTH];

// The pixel being made, in the image and in the tile.
ivec2 pixel;
int placeInTile;

Texel fetch(int index);
void makePixel(int index);

ivec2 clampToImage(ivec2 position) {
    return clamp(position, ivec2(0), size - 1);
}

int indexOf(ivec2 position) {
    return position.y * size.x + position.x;
}

// Up to HALO away from the pixel. Positions outside the image clamp to its edge.
Texel around(int dx, int dy) {
    return tile[placeInTile + dy * int(TILE_WIDTH) + dx];
}

void main() {
    const ivec2 corner = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy * uvec2(1, ROWS));
    const uint invocations = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
    for (uint place = gl_LocalInvocationIndex; place < TILE_HEIGHT * TILE_WIDTH; place += invocations) {
        const ivec2 position = corner + ivec2(place % TILE_WIDTH, place / TILE_WIDTH) - HALO;
        tile[place] = fetch(indexOf(clampToImage(position)));
    }
    barrier();
    for (uint row = 0; row < ROWS; ++row) {
        const ivec2 own = ivec2(gl_LocalInvocationID.x, gl_LocalInvocationID.y * ROWS + row);
        pixel = corner + own;
        placeInTile = (own.y + HALO) * int(TILE_WIDTH) + own.x + HALO;
        if (all(lessThan(pixel, size))) {
            makePixel(indexOf(pixel));
        }
    }
}

#version 450
// Unpacks RAW10, and makes colour and luminance from its RGGB mosaic. A pixel keeps its own colour, and takes
// each other as the mean of the positions in its 3 x 3 that have it.
//
// Nearly all of the traffic is stores. An invocation makes ROWS pixels of one column, so that neighbours
// store side by side in every output, and it unpacks for itself the samples around them.

#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 256) in;
layout(constant_id = 0) const int ROWS = 2;

layout(binding = 0) readonly buffer Input {
    uint words[];
};
layout(binding = 1) writeonly buffer Samples {
    uint samples[];
};
layout(binding = 2) writeonly buffer Rgba {
    vec4 rgba[];
};
layout(binding = 3) writeonly buffer Gray {
    float gray[];
};
layout(push_constant) uniform Sizes {
    ivec2 size;
};

const float FULL_SCALE = 1023;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

// A column's sample in one row, and the mean of the two beside it.
struct Row {
    float own;
    float beside;
};

// Five bytes hold the high eight bits of four samples, then their low two. They lie in exactly two words.
uint sampleAt(uint index) {
    const uint quad = index / 4;
    const uint place = index % 4;
    const uint word = quad + quad / 4;
    const uint skipped = quad % 4;
    const uint first = words[word];
    const uint second = words[word + 1];
    const uint high = (skipped + place < 4 ? first : second) >> 8 * ((skipped + place) % 4);
    const uint low = second >> (8 * skipped + 2 * place);
    return (high & 255u) << 2 | (low & 3u);
}

// A position that is clamped to the edge takes the colour there, which leaves the one opposite as the only
// one of its colour. Mirroring at the edge gives the same mean.
int mirrored(int position, int extent) {
    return max(extent - 1 - abs(extent - 1 - abs(position)), 0);
}

Row loadRow(int x, int y) {
    const uint start = mirrored(y, size.y) * size.x;
    const uint beside = sampleAt(start + mirrored(x - 1, size.x)) + sampleAt(start + mirrored(x + 1, size.x));
    return Row(float(sampleAt(start + x)), float(beside) / 2);
}

vec3 colourAt(ivec2 pixel, Row above, Row middle, Row below) {
    const float upright = (above.own + below.own) / 2;
    const float diagonal = (above.beside + below.beside) / 2;
    // Clamping counts the two greens along an edge twice each, against the one across it.
    const bool atSide = pixel.x == 0 || pixel.x == size.x - 1;
    const bool atEnd = pixel.y == 0 || pixel.y == size.y - 1;
    const float green = mix(upright, middle.beside, atSide == atEnd ? 0.5 : atSide ? 0.2 : 0.8);
    const bool isGreen = ((pixel.x ^ pixel.y) & 1) != 0;
    const vec3 inRedRow =
        isGreen ? vec3(middle.beside, middle.own, upright) : vec3(middle.own, green, diagonal);
    return ((pixel.y & 1) == 0 ? inRedRow : inRedRow.bgr) * (1 / FULL_SCALE);
}

void main() {
    const ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, ROWS);
    if (any(greaterThanEqual(first, size))) {
        return;
    }
    Row rows[ROWS + 2];
    [[unroll]] for (int row = 0; row < ROWS + 2; ++row) {
        rows[row] = loadRow(first.x, first.y + row - 1);
    }
    [[unroll]] for (int row = 0; row < ROWS; ++row) {
        const ivec2 pixel = first + ivec2(0, row);
        const vec3 colour = colourAt(pixel, rows[row], rows[row + 1], rows[row + 2]);
        if (pixel.y < size.y) {
            const int index = pixel.y * size.x + pixel.x;
            samples[index] = uint(rows[row + 1].own);
            rgba[index] = vec4(colour, 1);
            gray[index] = dot(colour, LUMINANCE);
        }
    }
}

#version 450
// Unpacks RAW10. An invocation takes five bytes: the high eight bits of four samples, then their low two.

layout(local_size_x = 256) in;

layout(binding = 0) readonly buffer Input {
    uint words[];
};
layout(binding = 1) writeonly buffer Samples {
    uvec4 samples[];
};

void main() {
    const uint quad = gl_GlobalInvocationID.x;
    if (quad >= samples.length()) {
        return;
    }
    // Five bytes always lie in exactly two words.
    const uint word = quad + quad / 4;
    const uint shift = 8 * (quad % 4);
    const uint first = words[word];
    const uint second = words[word + 1];
    const uint highBits = shift == 0 ? first : first >> shift | second << (32 - shift);
    const uint lowBits = second >> shift;
    const uvec4 lane = uvec4(0, 1, 2, 3);
    samples[quad] = (uvec4(highBits) >> 8 * lane & 255u) << 2 | (uvec4(lowBits) >> 2 * lane & 3u);
}

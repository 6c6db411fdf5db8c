#version 450
// Each invocation decodes one block from its starting state, and writes its records in order.

#include "evt3_words.glsl"

layout(local_size_x = 64) in;

layout(binding = 1) readonly buffer BlockStarts {
    Summary blockStarts[];
};
layout(binding = 2) writeonly buffer Events {
    uvec4 events[];
};

const uint HIGH_SHIFT = 12;
const uint WRAP_SHIFT = 24;
const uint CHANNEL_SHIFT = 8;

uvec2 timeOf(Summary state) {
    return uvec2(state.wraps << WRAP_SHIFT | valueOf(state.lastHigh) << HIGH_SHIFT | valueOf(state.body.low),
                 state.wraps >> (32 - WRAP_SHIFT));
}

uint attributesOf(Summary state, uint polarity) {
    const uint row = valueOf(state.body.row);
    return (row & COORDINATE_MASK) | polarity << POLARITY_SHIFT | (row >> FLAG_SHIFT) << CAMERA_SHIFT;
}

void emit(Summary state, uint word) {
    const uint type = word >> TYPE_SHIFT;
    const uint fields = word & FIELDS_MASK;
    const uvec2 time = timeOf(state);
    uint record = state.body.records;
    if (type == PIXEL) {
        events[record] = uvec4(fields & COORDINATE_MASK, attributesOf(state, fields >> FLAG_SHIFT), time);
    } else if (type == TRIGGER) {
        events[record] = uvec4(fields >> CHANNEL_SHIFT, TRIGGER_FLAG | (fields & 1), time);
    }
    const uint attributes = attributesOf(state, valueOf(state.body.polarity));
    for (uint mask = vectorMask(word); mask != 0; mask &= mask - 1) {
        events[record++] = uvec4(state.body.base + findLSB(mask), attributes, time);
    }
}

void main() {
    const uint block = gl_GlobalInvocationID.x;
    if (block >= blockCount) {
        return;
    }
    Summary state = blockStarts[block];
    for (uint index = block * BLOCK_WORDS; index < blockEnd(block); ++index) {
        const uint word = uint(words[index]);
        if (isSet(state.lastHigh)) {
            emit(state, word);
        }
        state = join(state, summaryOf(word));
    }
}

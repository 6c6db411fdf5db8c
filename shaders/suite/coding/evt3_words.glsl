// The EVT3 stream, its blocks, and the meaning of one word: a type in bits 15-12, and twelve bits of fields.

#extension GL_EXT_shader_16bit_storage : require

#include "evt3_summary.glsl"

const uint BLOCK_WORDS = 128;
const uint TYPE_SHIFT = 12;
const uint FIELDS_MASK = 0xFFF;

const uint ROW = 0x0;
const uint PIXEL = 0x2;
const uint VECTOR_BASE = 0x3;
const uint VECTOR_12 = 0x4;
const uint VECTOR_8 = 0x5;
const uint TIME_LOW = 0x6;
const uint TIME_HIGH = 0x8;
const uint TRIGGER = 0xA;

layout(binding = 0) readonly buffer Words {
    uint16_t words[];
};
layout(push_constant) uniform Sizes {
    uint wordCount;
    uint blockCount;
};

uint blockEnd(uint block) {
    return min((block + 1) * BLOCK_WORDS, wordCount);
}

// 0 unless the word is a vector.
uint vectorWidth(uint word) {
    const uint type = word >> TYPE_SHIFT;
    return type == VECTOR_12 ? 12 : type == VECTOR_8 ? 8 : 0;
}

uint vectorMask(uint word) {
    return word & ((1u << vectorWidth(word)) - 1);
}

Summary summaryOf(uint word) {
    const uint type = word >> TYPE_SHIFT;
    const uint fields = word & FIELDS_MASK;
    Effect effect;
    effect.row = type == ROW ? SET | fields : 0;
    effect.low = type == TIME_LOW ? SET | fields : 0;
    effect.polarity = type == VECTOR_BASE ? SET | fields >> FLAG_SHIFT : 0;
    effect.base = type == VECTOR_BASE ? fields & COORDINATE_MASK : vectorWidth(word);
    effect.records = type == PIXEL || type == TRIGGER ? 1 : bitCount(vectorMask(word));
    const uint high = type == TIME_HIGH ? SET | fields : 0;
    return Summary(effect, NO_EFFECT, high, high, 0);
}

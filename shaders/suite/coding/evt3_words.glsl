// The EVT3 stream. A word has a type in bits 15-12, and twelve bits of fields.

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_16bit_storage : require

const uint TYPE_SHIFT = 12;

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
layout(binding = 0) readonly buffer WordOctets {
    uvec4 wordOctets[];
};
layout(push_constant) uniform Sizes {
    uint wordCount;
    uint blockCount;
};

uint wordAt(uint index) {
    return uint(words[index]);
}

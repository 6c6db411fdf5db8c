// A record is (x, y | polarity << 11 | camera << 12, the time's low word, its high word). A trigger's
// begins (channel, TRIGGER_FLAG | edge) instead.

const uint COORDINATE_MASK = 0x7FF;
const uint POLARITY_SHIFT = 11;
const uint CAMERA_SHIFT = 12;
const uint TRIGGER_FLAG = 1u << 31;

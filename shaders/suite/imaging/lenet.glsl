// What LeNet's convolutions share.

#include "lenet_repeat.glsl"

const uint TAPS = 5;
const uint IMAGE_SIDE = 28;
const uint FIRST_CHANNELS = 6;
const uint SECOND_CHANNELS = 16;

// Between the convolutions, a vec4 is two neighbouring pixels of one channel, then of the next. They are laid
// out as [image][pair of channels][pair of columns][row], so that neighbouring rows load together.
const uint POOLED_SIDE = IMAGE_SIDE / 2;
const uint CHANNEL_PAIRS = FIRST_CHANNELS / 2;
const uint COLUMN_PAIRS = POOLED_SIDE / 2;

const uint FIRST_WEIGHTS = FIRST_CHANNELS * (TAPS * TAPS + 1);
const uint SECOND_FILTER = FIRST_CHANNELS * TAPS * TAPS;

// The weights in the order that they are used.
struct Filters {
    // As in `weights`: [channel][y][x], then the biases.
    vec4 first[FIRST_WEIGHTS / 4];
    // Four output channels in a vec4, as [output quad][input pair][y][input of the pair][x].
    vec4 second[SECOND_CHANNELS / 4 * SECOND_FILTER];
    vec4 secondBiases[SECOND_CHANNELS / 4];
};

uint pooledIndex(uint image, uint channelPair, uint columnPair, uint row) {
    return ((image * CHANNEL_PAIRS + channelPair) * COLUMN_PAIRS + columnPair) * POOLED_SIDE + row;
}

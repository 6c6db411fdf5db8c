// What a span of EVT3 words does to the decoder, in a form that can be joined and so scanned. The summary
// of everything from the stream's start is the decoder's state, since a field that was never set reads as 0.

#include "evt3_record.glsl"

// Marks a field that the span has given a value.
const uint SET = 1u << 31;
// A fall of the high time by this much is a wrap.
const uint WRAP_FALL = 2048;
// The bit of a word that follows its coordinate: the camera or the polarity.
const uint FLAG_SHIFT = 11;

struct Effect {
    // y and the camera, as their word has them.
    uint row;
    uint low;
    uint polarity;
    // The new base if the polarity is set, else how far it advances.
    uint base;
    uint records;
};

struct Summary {
    // The words before the first high time, which count only if an earlier span had one.
    Effect head;
    Effect body;
    uint firstHigh;
    uint lastHigh;
    uint wraps;
};

#define Item Summary
const Effect NO_EFFECT = Effect(0, 0, 0, 0, 0);
const Summary NOTHING = Summary(NO_EFFECT, NO_EFFECT, 0, 0, 0);

bool isSet(uint field) {
    return field >= SET;
}

uint valueOf(uint field) {
    return field & ~SET;
}

uint latest(uint earlier, uint later) {
    return isSet(later) ? later : earlier;
}

Effect chain(Effect earlier, Effect later) {
    return Effect(latest(earlier.row, later.row), latest(earlier.low, later.low),
                  latest(earlier.polarity, later.polarity),
                  isSet(later.polarity) ? later.base : earlier.base + later.base,
                  earlier.records + later.records);
}

Summary join(Summary earlier, Summary later) {
    if (!isSet(earlier.lastHigh)) {
        later.head = chain(earlier.head, later.head);
        return later;
    }
    Summary joined = earlier;
    joined.body = chain(earlier.body, later.head);
    if (isSet(later.firstHigh)) {
        if (later.firstHigh != earlier.lastHigh) {
            joined.body.low = SET;
        }
        joined.body = chain(joined.body, later.body);
        joined.wraps += later.wraps + uint(earlier.lastHigh >= later.firstHigh + WRAP_FALL);
        joined.lastHigh = later.lastHigh;
    }
    return joined;
}

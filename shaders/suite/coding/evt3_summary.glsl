// What a stretch of EVT3 words does to the decoder, in a form that can be joined and so scanned. The summary
// of everything from the stream's start is the decoder's state.

#include "evt3_record.glsl"
#include "subgroup.glsl"

// Marks a field that the words have given a value.
const uint SET = 1u << 31;
// Marks a low time that follows the first high time. An earlier one is lost if that high time is a change.
const uint SETTLED = 1u << 30;
// A fall of the high time by this much is a wrap.
const uint WRAP_FALL = 2048;
const uint FIELDS_MASK = 0xFFF;
// The bit of a word that follows its coordinate: the camera or the polarity.
const uint FLAG_SHIFT = 11;

struct Summary {
    // y and the camera, as their word has them.
    uint row;
    uint low;
    uint firstHigh;
    uint lastHigh;
    uint wraps;
    uint polarity;
    // The new base if the polarity is set, else how far it advances.
    uint base;
    uint records;
};

// In memory, so that two accesses move it.
struct Stored {
    uvec4 first;
    uvec4 second;
};

Stored stored(Summary own) {
    return Stored(uvec4(own.row, own.low, own.firstHigh, own.lastHigh),
                  uvec4(own.wraps, own.polarity, own.base, own.records));
}

Summary loaded(Stored own) {
    return Summary(own.first.x, own.first.y, own.first.z, own.first.w, own.second.x, own.second.y,
                   own.second.z, own.second.w);
}

#define Item Summary
const Summary NOTHING = Summary(0, 0, 0, 0, 0, 0, 0, 0);

bool isSet(uint field) {
    return field >= SET;
}

uint valueOf(uint field) {
    return field & FIELDS_MASK;
}

uint latest(uint earlier, uint later) {
    return isSet(later) ? later : earlier;
}

bool isWrap(uint high, uint nextHigh) {
    return high >= nextHigh + WRAP_FALL;
}

Summary join(Summary earlier, Summary later) {
    const bool changes = isSet(earlier.lastHigh & later.firstHigh) && earlier.lastHigh != later.firstHigh;
    uint low = later.low;
    if (low < (SET | SETTLED)) {
        low = changes ? SET : latest(earlier.low, low);
        low |= isSet(earlier.lastHigh) && (changes || isSet(later.low)) ? SETTLED : 0;
    }
    return Summary(latest(earlier.row, later.row), low, latest(later.firstHigh, earlier.firstHigh),
                   latest(earlier.lastHigh, later.lastHigh),
                   earlier.wraps + later.wraps + uint(changes && isWrap(earlier.lastHigh, later.firstHigh)),
                   latest(earlier.polarity, later.polarity),
                   isSet(later.polarity) ? later.base : earlier.base + later.base,
                   earlier.records + later.records);
}

Summary fromLane(Summary own, uint lane) {
    return Summary(subgroupShuffle(own.row, lane), subgroupShuffle(own.low, lane),
                   subgroupShuffle(own.firstHigh, lane), subgroupShuffle(own.lastHigh, lane),
                   subgroupShuffle(own.wraps, lane), subgroupShuffle(own.polarity, lane),
                   subgroupShuffle(own.base, lane), subgroupShuffle(own.records, lane));
}

// Among each `width` lanes of a subgroup, joins a lane's summary to those of the lanes before it.
Summary joinLanes(Summary own, uint width) {
    const uint lane = gl_SubgroupInvocationID;
    for (uint reach = 1; reach < width; reach *= 2) {
        const Summary earlier = fromLane(own, max(lane, reach) - reach);
        if (lane % width >= reach) {
            own = join(earlier, own);
        }
    }
    return own;
}

// The first of each `width` lanes gets NOTHING.
Summary fromLaneBefore(Summary own, uint width) {
    const Summary before = fromLane(own, max(gl_SubgroupInvocationID, 1) - 1);
    return gl_SubgroupInvocationID % width > 0 ? before : NOTHING;
}

Summary subgroupScan(Summary own, out Summary total) {
    const Summary through = joinLanes(own, gl_SubgroupSize);
    total = fromLane(through, gl_SubgroupSize - 1);
    return fromLaneBefore(through, gl_SubgroupSize);
}

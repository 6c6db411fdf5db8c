// An invocation takes a span of 32 words, and turns their types into masks with a bit for each word. What
// holds at any word then follows from the highest bits below it, so that the words are not walked one by one.

#include "evt3_summary.glsl"
#include "evt3_words.glsl"

const uint SPAN_WORDS = 32;
const uint SPAN_PAIRS = SPAN_WORDS / 2;
// The spans of a block, which has an entry in `offsets`.
const uint BLOCK_SPANS = 4;

layout(binding = 1) readonly buffer FirstWord {
    uint firstWord;
};

struct Span {
    // The index of its first word.
    uint start;
    uint rows;
    uint lows;
    uint highs;
    uint bases;
    uint vectors12;
    uint vectors8;
    // Pixels and triggers.
    uint singles;
    // The high times that clear the low time by differing from the one before, and those that are wraps.
    uint changes;
    uint wraps;
    uint firstHigh;
    uint lastHigh;
    uint records;
};

uint bitsBelow(uint position) {
    return position < 32 ? (1u << position) - 1 : ~0u;
}

// The span's words that come before the word `index` of the stream.
uint wordsBefore(uint start, uint index) {
    return bitsBelow(max(index, start) - start);
}

uint[SPAN_PAIRS] pairsAt(uint start) {
    uint pairs[SPAN_PAIRS];
    if (start + SPAN_WORDS <= wordCount) {
        [[unroll]] for (uint pair = 0; pair < SPAN_PAIRS; pair += 4) {
            const uvec4 octet = wordOctets[start / 8 + pair / 4];
            [[unroll]] for (uint item = 0; item < 4; ++item) {
                pairs[pair + item] = octet[item];
            }
        }
        return pairs;
    }
    // The stream's last words are shifted in from the top, which keeps the indices constant.
    [[unroll]] for (uint pair = 0; pair < SPAN_PAIRS; ++pair) {
        pairs[pair] = 0;
    }
    [[dont_unroll]] for (uint index = start; index < start + SPAN_WORDS && start < wordCount; index += 2) {
        [[unroll]] for (uint pair = 1; pair < SPAN_PAIRS; ++pair) {
            pairs[pair - 1] = pairs[pair];
        }
        pairs[SPAN_PAIRS - 1] = wordAt(min(index, wordCount - 1)) | wordAt(min(index + 1, wordCount - 1))
                                                                        << 16;
    }
    return pairs;
}

// Swaps the bits of `low` that are outside `mask` with the bits of `high` that are inside it.
void interleave(inout uint low, inout uint high, uint mask, uint shift) {
    const uint newLow = low & mask | high << shift & ~mask;
    high = low >> shift & mask | high & ~mask;
    low = newLow;
}

// Bit i of plane k is bit k of the type of word i.
uvec4 typePlanes(uint pairs[SPAN_PAIRS]) {
    // First the type of word 4 * n + k goes to nibble n of plane k.
    uvec4 planes = uvec4(0);
    [[unroll]] for (uint pair = 0; pair < SPAN_PAIRS; ++pair) {
        const uint shift = TYPE_SHIFT - pair / 2 % 4 * 4;
        planes[pair % 2 * 2 + pair / 8] |= pairs[pair] >> shift & 0xF000F000u >> shift;
    }
    interleave(planes.x, planes.y, 0x0000FFFF, 16);
    interleave(planes.z, planes.w, 0x0000FFFF, 16);
    // Then each square of four nibbles is transposed.
    interleave(planes.x, planes.y, 0x55555555, 1);
    interleave(planes.z, planes.w, 0x55555555, 1);
    interleave(planes.x, planes.z, 0x33333333, 2);
    interleave(planes.y, planes.w, 0x33333333, 2);
    return planes;
}

uint wordsOfType(uvec4 planes, uint type) {
    const uvec4 same = mix(planes, ~planes, equal(type & uvec4(1, 2, 4, 8), uvec4(0)));
    return same.x & same.y & same.z & same.w;
}

uint vectorRecords(Span span, uint pairs[SPAN_PAIRS]) {
    const uint vectors = span.vectors12 | span.vectors8;
    uint records = 0;
    if (vectors != 0) {
        [[unroll]] for (uint pair = 0; pair < SPAN_PAIRS; ++pair) {
            // Moves a pair's two bits to the foot of each half.
            const uint any = (vectors >> 2 * pair & 3) * 0x8001 & 0x10001;
            const uint wide = (span.vectors12 >> 2 * pair & 3) * 0x8001 & 0x10001;
            records += bitCount(pairs[pair] & any * 0xFF + wide * 0xF00);
        }
    }
    return records;
}

// The words that have the top bit of their fields set.
uint flaggedWords(uint pairs[SPAN_PAIRS]) {
    uvec2 halves = uvec2(0);
    [[unroll]] for (uint pair = 0; pair < SPAN_PAIRS; ++pair) {
        halves[pair / 8] |= (pairs[pair] >> FLAG_SHIFT & 0x10001) << pair % 8 * 2;
    }
    halves |= halves >> 15;
    return halves.x & 0xFFFF | halves.y << 16;
}

uint firstOf(uint mask) {
    return mask & -mask;
}

// The last word in `mask`, of the span at `start`; `otherwise` if the mask is empty.
uint lastWord(uint start, uint mask, uint otherwise) {
    return mask != 0 ? wordAt(start + findMSB(mask)) : otherwise;
}

// Few high times need comparing with the one before: a change does nothing if a low time comes next, and a
// wrap falls from the upper half of the range to the lower.
void compareHighs(inout Span span, uint flagged) {
    const uint mayWrap = (span.highs & flagged) != 0 ? ~flagged : 0;
    uint rest = (span.highs ^ firstOf(span.highs)) & (mayWrap | ~(span.lows >> 1));
    for (; rest != 0; rest ^= firstOf(rest)) {
        const uint bit = firstOf(rest);
        const uint high = lastWord(span.start, bit, 0);
        const uint previous = lastWord(span.start, span.highs & (bit - 1), 0);
        span.changes |= previous != high ? bit : 0;
        span.wraps |= isWrap(previous, high) ? bit : 0;
    }
    if (span.highs != 0) {
        span.firstHigh = SET | valueOf(lastWord(span.start, firstOf(span.highs), 0));
        span.lastHigh = SET | valueOf(lastWord(span.start, span.highs, 0));
    }
}

// A span that begins at the stream's end or beyond is empty.
Span spanAt(uint start) {
    const uint pairs[SPAN_PAIRS] = pairsAt(start);
    const uvec4 planes = typePlanes(pairs);
    const uint counted = wordsBefore(start, wordCount) & ~wordsBefore(start, firstWord);
    Span span = Span(start, counted & wordsOfType(planes, ROW), counted & wordsOfType(planes, TIME_LOW),
                     counted & wordsOfType(planes, TIME_HIGH), counted & wordsOfType(planes, VECTOR_BASE),
                     counted & wordsOfType(planes, VECTOR_12), counted & wordsOfType(planes, VECTOR_8),
                     counted & (wordsOfType(planes, PIXEL) | wordsOfType(planes, TRIGGER)), 0, 0, 0, 0, 0);
    span.records = bitCount(span.singles) + vectorRecords(span, pairs);
    compareHighs(span, flaggedWords(pairs));
    return span;
}

// The low time that a word leaves, if it is a low time or a change of the high time.
uint lowAfter(uint word) {
    return word < TIME_HIGH << TYPE_SHIFT ? valueOf(word) : 0;
}

// How far the vectors after the last of the bases move the base.
uint advanceOf(uint bases, uint vectors12, uint vectors8) {
    const uint after = bases != 0 ? ~0u << findMSB(bases) : ~0u;
    return 12 * bitCount(vectors12 & after) + 8 * bitCount(vectors8 & after);
}

Summary summaryOf(Span span) {
    const uint lows = span.lows | span.changes;
    const bool settled = span.highs != 0 && lows > firstOf(span.highs);
    const uint base = valueOf(lastWord(span.start, span.bases, 0));
    return Summary(
        span.rows != 0 ? SET | lastWord(span.start, span.rows, 0) : 0,
        lows != 0 ? SET | (settled ? SETTLED : 0) | lowAfter(lastWord(span.start, lows, 0)) : 0,
        span.firstHigh, span.lastHigh, bitCount(span.wraps), span.bases != 0 ? SET | base >> FLAG_SHIFT : 0,
        (base & COORDINATE_MASK) + advanceOf(span.bases, span.vectors12, span.vectors8), span.records);
}

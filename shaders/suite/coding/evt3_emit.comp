#version 450
// Writes the records, so that neighbouring lanes write neighbouring ones. Each invocation finds the masks and
// the starting state of one span. A subgroup then deals out the words of its spans that have records, a word
// a lane, and each lane looks up the state at its word. Vectors' records are dealt out once more.

#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require

layout(local_size_x = 64) in;

#include "evt3_span.glsl"

layout(constant_id = 0) const uint blocksPerChunk = 512;
// One in so many teams of four invocations has a block. A higher number suits streams with many records to a
// word, since it leaves each subgroup fewer to write.
layout(constant_id = 1) const uint SPREAD = 1;

layout(binding = 2) readonly buffer ChunkStarts {
    Stored chunkStarts[];
};
layout(binding = 3) readonly buffer PrefixesInChunk {
    Stored prefixesInChunk[];
};
layout(binding = 4) writeonly buffer Offsets {
    uint offsets[];
};
layout(binding = 5) writeonly buffer Events {
    uvec4 events[];
};

const uint HIGH_SHIFT = 12;
const uint WRAP_SHIFT = 24;
const uint CHANNEL_SHIFT = 8;
const uint MAX_WORD_RECORDS = 12;
const uint LANE_SHIFT = 5;
const uint BIT_MASK = (1u << LANE_SHIFT) - 1;
// The room in the list of words, for each lane.
const uint LISTED_WORDS = 8;

// Each subgroup has its own part of these lists. An entry is a lane above LANE_SHIFT, and a bit of its mask.
shared uint16_t wordList[LISTED_WORDS * gl_WorkGroupSize.x];
shared uint16_t recordList[MAX_WORD_RECORDS * gl_WorkGroupSize.x];
// The record of a word in another lane's span; a vector's is that of its bit 0. Sets the mask of its records.
uvec4 recordAt(Span span, Summary state, uint lane, uint position, bool hasVectors, out uint mask) {
    const uint start = subgroupShuffle(span.start, lane);
    const uint earlier = (1u << position) - 1;
    const uint word = wordAt(start + position);
    const uint type = word >> TYPE_SHIFT;
    const uint rowAndLow = subgroupShuffle(valueOf(state.row) << 16 | valueOf(state.low), lane);
    const uint highAndPolarity =
        subgroupShuffle(valueOf(state.polarity) << 16 | valueOf(state.lastHigh), lane);
    const uint row = lastWord(start, subgroupShuffle(span.rows, lane) & earlier, rowAndLow >> 16);
    const uint low = lowAfter(
        lastWord(start, subgroupShuffle(span.lows | span.changes, lane) & earlier, valueOf(rowAndLow)));
    const uint high = valueOf(lastWord(start, subgroupShuffle(span.highs, lane) & earlier, highAndPolarity));
    const uint wraps =
        subgroupShuffle(state.wraps, lane) + bitCount(subgroupShuffle(span.wraps, lane) & earlier);

    uint x = word & COORDINATE_MASK;
    uint polarity = word >> FLAG_SHIFT & 1;
    mask = 1;
    if (hasVectors) {
        const uint bases = subgroupShuffle(span.bases, lane) & earlier;
        const uint base = lastWord(start, bases, highAndPolarity >> 16 << FLAG_SHIFT);
        const uint startBase = subgroupShuffle(state.base, lane);
        const uint advance = advanceOf(bases, subgroupShuffle(span.vectors12, lane) & earlier,
                                       subgroupShuffle(span.vectors8, lane) & earlier);
        if (type == VECTOR_12 || type == VECTOR_8) {
            x = (bases != 0 ? base & COORDINATE_MASK : startBase) + advance;
            polarity = base >> FLAG_SHIFT & 1;
            mask = word & (type == VECTOR_12 ? 0xFFF : 0xFF);
        }
    }
    const uvec2 pixel =
        uvec2(x, row & COORDINATE_MASK | polarity << POLARITY_SHIFT | row >> FLAG_SHIFT << CAMERA_SHIFT);
    const uvec2 trigger = uvec2(valueOf(word) >> CHANNEL_SHIFT, TRIGGER_FLAG | word & 1);
    return uvec4(type == TRIGGER ? trigger : pixel, wraps << WRAP_SHIFT | high << HIGH_SHIFT | low,
                 wraps >> (32 - WRAP_SHIFT));
}

// Lists the bits of the lanes' masks, each after its lane. Returns their number.
uint listRecords(uint mask) {
    const uint through = subgroupInclusiveAdd(bitCount(mask));
    const uint count = fromLastLane(through);
    uint slot = MAX_WORD_RECORDS * subgroupStart() + through - bitCount(mask);
    [[unroll]] for (uint bit = 0; bit < MAX_WORD_RECORDS; ++bit) {
        if ((mask & 1u << bit) != 0) {
            recordList[slot++] = uint16_t((gl_SubgroupInvocationID << LANE_SHIFT) + bit);
        }
    }
    subgroupBarrier();
    return count;
}

// Writes each lane's record once for each bit of its mask, from `first` on. Returns the number written.
uint writeVectors(uint first, uvec4 record, uint mask) {
    const uint lane = gl_SubgroupInvocationID;
    const uint list = MAX_WORD_RECORDS * subgroupStart();
    const uint count = listRecords(mask);
    [[dont_unroll]] for (uint done = 0; done < count; done += gl_SubgroupSize) {
        const uint index = done + lane;
        const uint entry = recordList[list + min(index, count - 1)];
        const uvec4 shuffled = subgroupShuffle(record, entry >> LANE_SHIFT);
        if (index < count) {
            events[first + index] = shuffled + uvec4(entry & BIT_MASK, 0, 0, 0);
        }
    }
    subgroupBarrier();
    return count;
}

// Refills the list, with the subgroup's words from number `first` on. `unlisted` has the lane's words that
// remain, the earliest in its top bit, and `number` is that one's.
void listWords(uint first, inout uint unlisted, inout uint number) {
    subgroupBarrier();
    for (; unlisted != 0 && number < first + LISTED_WORDS * gl_SubgroupSize; ++number) {
        const uint bit = findMSB(unlisted);
        unlisted ^= 1u << bit;
        wordList[LISTED_WORDS * subgroupStart() + number - first] =
            uint16_t((gl_SubgroupInvocationID << LANE_SHIFT) + 31 - bit);
    }
    subgroupBarrier();
}

// Writes the records of the subgroup's spans, from `next` on.
void writeRecords(Span span, Summary state, uint next) {
    const uint emitters = span.singles | span.vectors12 | span.vectors8;
    const bool hasVectors = subgroupAny(emitters != span.singles);
    uint number = subgroupExclusiveAdd(bitCount(emitters));
    const uint count = fromLastLane(number + bitCount(emitters));
    const uint capacity = LISTED_WORDS * gl_SubgroupSize;
    uint unlisted = bitfieldReverse(emitters);
    for (uint done = 0; done < count; done += gl_SubgroupSize) {
        if (done % capacity == 0) {
            listWords(done, unlisted, number);
        }
        const uint index = done + gl_SubgroupInvocationID;
        const uint entry = wordList[LISTED_WORDS * subgroupStart() + min(index, count - 1) % capacity];
        uint mask;
        const uvec4 record = recordAt(span, state, entry >> LANE_SHIFT, entry & BIT_MASK, hasVectors, mask);
        if (hasVectors) {
            next += writeVectors(next, record, index < count ? mask : 0);
        } else if (index < count) {
            events[next + index] = record;
        }
    }
}

void main() {
    const uint team = placeInGrid() / BLOCK_SPANS;
    const uint block = min(team / SPREAD, blockCount - 1);
    const bool hasSpan = team == block * SPREAD;
    const uint place = placeInGrid() % BLOCK_SPANS;
    const Summary blockStart =
        join(loaded(chunkStarts[block / blocksPerChunk]), loaded(prefixesInChunk[block]));
    Span span = spanAt(hasSpan ? (block * BLOCK_SPANS + place) * SPAN_WORDS : wordCount);
    if (hasSpan && place == 0) {
        offsets[block] = blockStart.records;
    }
    const Summary through = joinLanes(summaryOf(span), BLOCK_SPANS);
    const Summary state = join(blockStart, fromLaneBefore(through, BLOCK_SPANS));
    // Only now is it known what the span's first high time follows.
    const uint firstHigh = firstOf(span.highs);
    span.changes |= state.lastHigh != span.firstHigh ? firstHigh : 0;
    span.wraps |= isWrap(state.lastHigh, span.firstHigh) ? firstHigh : 0;
    writeRecords(span, state, subgroupShuffle(blockStart.records, 0));
}

#version 450
// Writes the records, so that neighbouring lanes write neighbouring ones. Each invocation finds the masks and
// the starting state of one span. A subgroup then deals out the words of its spans that have records, a word
// a lane, and each lane looks up the state at its word. Vectors' records are dealt out once more.

layout(local_size_x = 64) in;

#include "evt3_span.glsl"

layout(constant_id = 0) const uint spansPerChunk = 128;
// One in so many invocations has a span. More leaves a subgroup fewer records to write.
layout(constant_id = 1) const uint SPREAD = 1;
layout(constant_id = 2) const uint ALIGN = 2;

layout(binding = 2) readonly buffer PartStarts {
    Summary partStarts[];
};
layout(binding = 3) readonly buffer ChunkPrefixes {
    Summary chunkPrefixes[];
};
layout(binding = 4) readonly buffer PrefixesInChunk {
    Summary prefixesInChunk[];
};
layout(binding = 5) writeonly buffer Offsets {
    uint offsets[];
};
layout(binding = 6) writeonly buffer Events {
    uvec4 events[];
};

const uint HIGH_SHIFT = 12;
const uint WRAP_SHIFT = 24;
const uint CHANNEL_SHIFT = 8;
const uint MAX_WORD_RECORDS = 12;
const uint LANE_SHIFT = 4;

// For each record of a subgroup's words, its word's lane above LANE_SHIFT, and its bit in that word.
shared uint sources[MAX_WORD_RECORDS * gl_WorkGroupSize.x];

// The last lane whose `before` is at most `index`.
uint laneHolding(uint index, uint before) {
    uint lane = 0;
    [[unroll]] for (uint stride = 64; stride > 0; stride /= 2) {
        if (stride < subgroupWidth()) {
            lane += subgroupShuffle(before, lane + stride) <= index ? stride : 0;
        }
    }
    return lane;
}

// The position of the set bit that has `rank` others below it.
uint bitOfRank(uint mask, uint rank) {
    uint position = 0;
    [[unroll]] for (uint stride = 16; stride > 0; stride /= 2) {
        position += bitCount(mask << (32 - stride - position)) <= rank ? stride : 0;
    }
    return position;
}

// The record of a word in another lane's span; a vector's is that of its bit 0. Sets the mask of its records.
uvec4 recordAt(Span span, Summary state, uint lane, uint position, bool exists, out uint mask) {
    const uint start = subgroupShuffle(span.start, lane);
    const uint earlier = exists ? (1u << position) - 1 : 0;
    const uint word = exists ? wordAt(start + position) : 0;
    const uint type = word >> TYPE_SHIFT;
    const uint rowAndLow = subgroupShuffle(valueOf(state.row) << 16 | valueOf(state.low), lane);
    const uint highAndPolarity = subgroupShuffle(valueOf(state.polarity) << 16 | valueOf(state.lastHigh), lane);
    const uint row = lastWord(start, subgroupShuffle(span.rows, lane) & earlier, rowAndLow >> 16);
    const uint low =
        lowAfter(lastWord(start, subgroupShuffle(span.lows | span.changes, lane) & earlier, valueOf(rowAndLow)));
    const uint high = valueOf(lastWord(start, subgroupShuffle(span.highs, lane) & earlier, highAndPolarity));
    const uint wraps = subgroupShuffle(state.wraps, lane) + bitCount(subgroupShuffle(span.wraps, lane) & earlier);

    uint x = word & COORDINATE_MASK;
    uint polarity = word >> FLAG_SHIFT & 1;
    mask = uint(exists);
    if (subgroupAny((span.vectors12 | span.vectors8) != 0)) {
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

// Writes each lane's record once for each bit of its mask, from `first` on. Returns the number written.
uint writeVectors(uint first, uvec4 record, uint mask) {
    const uint lane = gl_SubgroupInvocationID;
    const uint list = MAX_WORD_RECORDS * (gl_LocalInvocationID.x - lane);
    const uint through = subgroupInclusiveAdd(bitCount(mask));
    const uint count = fromLastLane(through);
    for (uint slot = list + through; mask != 0;) {
        const uint bit = findMSB(mask);
        mask ^= 1u << bit;
        sources[--slot] = (lane << LANE_SHIFT) + bit;
    }
    subgroupBarrier();
    // Starting early keeps each store to whole sectors.
    const uint early = first % ALIGN;
    for (uint done = 0; done < count + early; done += subgroupWidth()) {
        const uint index = done + lane - early;
        const uint source = index < count ? sources[list + index] : 0;
        const uvec4 shuffled = subgroupShuffle(record, source >> LANE_SHIFT);
        if (index < count) {
            events[first + index] = uvec4(shuffled.x + source % (1u << LANE_SHIFT), shuffled.yzw);
        }
    }
    subgroupBarrier();
    return count;
}

void writeRecords(Span span, Summary state, uint next) {
    const uint emitters = span.singles | span.vectors12 | span.vectors8;
    const bool hasVectors = subgroupAny(emitters != span.singles);
    const uint before = subgroupExclusiveAdd(bitCount(emitters));
    const uint count = fromLastLane(before + bitCount(emitters));
    for (uint done = 0; done < count; done += subgroupWidth()) {
        const uint index = done + gl_SubgroupInvocationID;
        const uint lane = laneHolding(index, before);
        const uint position = bitOfRank(subgroupShuffle(emitters, lane), index - subgroupShuffle(before, lane));
        uint mask;
        const uvec4 record = recordAt(span, state, lane, position, index < count, mask);
        if (hasVectors) {
            next += writeVectors(next, record, mask);
        } else if (index < count) {
            events[next + index] = record;
        }
    }
}

void main() {
    const uint team = gl_GlobalInvocationID.x / BLOCK_SPANS;
    const uint block = min(team / SPREAD, blockCount - 1);
    const bool hasSpan = team == block * SPREAD;
    const uint place = gl_GlobalInvocationID.x % BLOCK_SPANS;
    const uint chunk = block * BLOCK_SPANS / spansPerChunk;
    const Summary blockStart =
        join(join(partStarts[chunk / PART_CHUNKS], chunkPrefixes[chunk]), prefixesInChunk[block]);
    Span span = spanAt(hasSpan ? (block * BLOCK_SPANS + place) * SPAN_WORDS : wordCount);
    if (hasSpan && place == 0) {
        offsets[block] = blockStart.records;
    }
    Summary total;
    const Summary state = join(blockStart, scanLanes(summaryOf(span), BLOCK_SPANS, total));
    // Only now is it known what the span's first high time follows.
    const uint firstHigh = span.highs & -span.highs;
    span.changes |= state.lastHigh != span.firstHigh ? firstHigh : 0;
    span.wraps |= isWrap(state.lastHigh, span.firstHigh) ? firstHigh : 0;
    writeRecords(span, state, subgroupShuffle(blockStart.records, 0));
}

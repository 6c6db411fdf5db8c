#version 450
// Each invocation summarises one span, and four neighbours join theirs into their block's summary.

layout(local_size_x = 128) in;

#include "evt3_span.glsl"

layout(binding = 2) writeonly buffer BlockSummaries {
    Stored blockSummaries[];
};

void main() {
    const uint span = placeInGrid();
    const Summary through = joinLanes(summaryOf(spanAt(span * SPAN_WORDS)), BLOCK_SPANS);
    if (span % BLOCK_SPANS == BLOCK_SPANS - 1 && span / BLOCK_SPANS < blockCount) {
        blockSummaries[span / BLOCK_SPANS] = stored(through);
    }
}

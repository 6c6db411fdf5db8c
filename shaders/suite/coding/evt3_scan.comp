#version 450
// One workgroup scans the chunks' summaries, from the decoder's state. That gives the state and the record
// count before each chunk, and at the end of the stream.

layout(local_size_x = 256) in;

#include "evt3_state.glsl"
#include "evt3_summary.glsl"

#include "span_scan.glsl"

layout(binding = 2) buffer CurrentState {
    State state;
};
layout(binding = 3) writeonly buffer Offsets {
    uint offsets[];
};
layout(push_constant) uniform Sizes {
    uint blockCount;
};

Summary toSummary(State from) {
    return Summary(SET | from.y | from.camera << FLAG_SHIFT, SET | SETTLED | from.low, SET | from.high,
                   SET | from.high, from.wraps, SET | from.polarity, from.base, 0);
}

State toState(uint started, Summary from) {
    const uint row = valueOf(from.row);
    return State(started, from.wraps, valueOf(from.lastHigh), valueOf(from.low), row & COORDINATE_MASK,
                 row >> FLAG_SHIFT, from.base, valueOf(from.polarity));
}

void main() {
    const State start = state;
    const Summary end = scanSpan(0, items.length(), toSummary(start));
    // Every invocation must have read the state before it changes.
    memoryBarrierBuffer();
    barrier();
    if (gl_LocalInvocationID.x == 0) {
        state = toState(start.started, end);
        offsets[blockCount] = end.records;
    }
}

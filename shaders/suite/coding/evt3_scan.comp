#version 450
// One workgroup scans the chunks' summaries, from the decoder's state. That gives the state and the record
// count before each chunk, and at the end of the stream.

layout(local_size_x = 128) in;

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
    const uint high = from.started == 0 ? 0 : SET | from.high;
    const Effect body =
        Effect(SET | from.y | from.camera << FLAG_SHIFT, SET | from.low, SET | from.polarity, from.base, 0);
    return Summary(NO_EFFECT, body, high, high, from.wraps);
}

State toState(Summary from) {
    const uint row = valueOf(from.body.row);
    return State(uint(isSet(from.lastHigh)), from.wraps, valueOf(from.lastHigh), valueOf(from.body.low),
                 row & COORDINATE_MASK, row >> FLAG_SHIFT, from.body.base, valueOf(from.body.polarity));
}

void main() {
    const Summary end = scanSpan(0, items.length(), toSummary(state));
    // Every invocation must have read the state before it changes.
    memoryBarrierBuffer();
    barrier();
    if (gl_LocalInvocationID.x == 0) {
        state = toState(end);
        offsets[blockCount] = end.body.records;
    }
}

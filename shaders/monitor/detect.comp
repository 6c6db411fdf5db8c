#version 450
// Judges new timings against each stream's recent history, which stays on the device between dispatches.
// One invocation takes one stream, and walks through its new samples in order.

layout(local_size_x = 64) in;

layout(constant_id = 0) const uint streamCount = 1;
layout(constant_id = 1) const uint batchSize = 256;

const uint window = 16;
const float sigmas = 2.0;
const float trendWeight = 0.1;

// Anomaly bits.
const uint degradation = 1;
// Recommendation bits.
const uint switchAlgorithm = 16;

struct History {
    uint next;
    uint filled;
    float throughputs[window]; // runs a microsecond
};

struct Verdict {
    uint anomalies;
    uint recommendations;
    float forecastUs;
};

layout(binding = 0) readonly buffer Times {
    float timesUs[];
};
layout(binding = 1) readonly buffer Counts {
    uint counts[];
};
layout(binding = 2) buffer Histories {
    History histories[];
};
layout(binding = 3) writeonly buffer Verdicts {
    Verdict verdicts[];
};

float unavailable() {
    return uintBitsToFloat(0x7fc00000u);
}

Verdict judge(History history, float current) {
    if (history.filled < window) {
        return Verdict(0, 0, unavailable());
    }
    // Differences from the current value are exact for equal timings, so rounding raises no flag.
    float drop = 0;
    for (uint slot = 0; slot < window; ++slot) {
        drop += (history.throughputs[slot] - current) / window;
    }
    float variance = 0;
    for (uint slot = 0; slot < window; ++slot) {
        const float deviation = history.throughputs[slot] - current - drop;
        variance += deviation * deviation / window;
    }
    const float mean = current + drop;
    const float forecast = current * (1 - trendWeight * drop / mean);
    return Verdict(drop > sigmas * sqrt(variance) ? degradation : 0, current < mean / 2 ? switchAlgorithm : 0,
                   1 / forecast);
}

void main() {
    const uint stream = gl_GlobalInvocationID.x;
    if (stream >= streamCount) {
        return;
    }
    History history = histories[stream];
    for (uint index = stream * batchSize; index < stream * batchSize + counts[stream]; ++index) {
        // A time that is not positive has no throughput: it is neither judged nor remembered.
        if (!(timesUs[index] > 0)) {
            verdicts[index] = Verdict(0, 0, unavailable());
            continue;
        }
        const float current = 1 / timesUs[index];
        verdicts[index] = judge(history, current);
        history.throughputs[history.next] = current;
        history.next = (history.next + 1) % window;
        history.filled = min(history.filled + 1, window);
    }
    histories[stream] = history;
}

// What the host sends and gets back; engine/commands/monitor/detector.cpp has the other side.
// Every buffer holds one field of all the streams, then the next, so that neighbours' accesses coalesce.

layout(constant_id = 0) const uint streamCount = 1;
layout(constant_id = 1) const uint batchSize = 32;

const uint ruleSigma = 1;
const uint forecastAuto = 0;
const uint forecastTrend = 1;
const uint forecastNetwork = 2;
const uint forecastLast = 3;

struct Rules {
    uint rule;
    uint forecast;
    float sensitivity;
    float minThroughput;
    float maxLatencyUs;
    float maxMemory;
    float minUtilisation;
    float minCacheEfficiency;
    float maxBandwidthShare;
    float minLaneEfficiency;
    float minOccupancy;
};

// What holds for all of a stream's new samples, which have the indices from `first` up to `end`.
struct Conditions {
    uint first;
    uint end;
    bool isShared;
    float work;
    float meanWeight;
    float memoryShare;
    float utilisation;
    float bandwidthShare;
    float cacheEfficiency;
    float occupancy;
    float laneEfficiency;
};
const uint conditionFields = 11;
const uint summaryFields = 2;
const uint sampleFields = 2;

// The conditions, then the times.
layout(binding = 0) readonly buffer Readings {
    Rules rules;
    uint readings[];
};
// The summary, then for each time its verdict and the levels after it.
layout(binding = 1) writeonly buffer Verdicts {
    uvec4 verdicts[];
};

uint at(uint field) {
    return field * streamCount + gl_GlobalInvocationID.x;
}

float unavailable() {
    return uintBitsToFloat(0x7fc00000u);
}

// By its bits, since a driver may assume that no float is NaN or infinite.
bool isAvailable(float value) {
    const uint exponent = 0x7f800000u;
    return (floatBitsToUint(value) & exponent) != exponent;
}

float reading(uint field) {
    return uintBitsToFloat(readings[at(field)]);
}

Conditions readConditions() {
    return Conditions(readings[at(0)], readings[at(1)], readings[at(2)] != 0, reading(3), reading(4),
                      reading(5), reading(6), reading(7), reading(8), reading(9), reading(10));
}

// The anomaly flags and the recommendations; engine/monitor/rules.h names the same bits.

const uint degradation = 1;
const uint memorySpike = 2;
const uint underutilisation = 4;
const uint cacheThrashing = 8;
const uint bandwidthSaturation = 16;
const uint anomalyBits = 31;
// One cause of a degradation. It has a bit of its own only between samples, for its hysteresis.
const uint lowThroughput = 32;

const uint reducePrecision = 1;
const uint largerBatch = 2;
const uint enableCaching = 4;
const uint adjustBlockSize = 8;
const uint switchAlgorithm = 16;
const uint useLessMemory = 32;
const uint moreParallelism = 64;
const uint improveLayout = 128;

// A raised flag stays until its input is this share of the limit back on the good side.
const float hysteresis = 0.02;

bool isOver(float value, float limit) {
    return isAvailable(value) && isAvailable(limit) && value > limit;
}

uint bitIf(bool condition, uint bit) {
    return condition ? bit : 0;
}

uint flagIfOver(float value, float limit, uint flag, uint raised) {
    return bitIf(isOver(value, (raised & flag) != 0 ? limit * (1 - hysteresis) : limit), flag);
}

uint flagIfUnder(float value, float limit, uint flag, uint raised) {
    return bitIf(isOver((raised & flag) != 0 ? limit * (1 + hysteresis) : limit, value), flag);
}

// `raised` is the previous sample's result. `time` may be unavailable.
uint flagsFor(Conditions conditions, float time, bool detectorFires, uint raised) {
    const uint slow = flagIfUnder(conditions.work / time, rules.minThroughput, lowThroughput,
                                  rules.rule == ruleSigma ? 0 : raised);
    return slow | bitIf(detectorFires || slow != 0 || conditions.isShared, degradation) |
           flagIfOver(conditions.memoryShare, rules.maxMemory, memorySpike, raised) |
           flagIfUnder(conditions.utilisation, rules.minUtilisation, underutilisation, raised) |
           flagIfUnder(conditions.cacheEfficiency, rules.minCacheEfficiency, cacheThrashing, raised) |
           flagIfOver(conditions.bandwidthShare, rules.maxBandwidthShare, bandwidthSaturation, raised);
}

// `meanRate` is the recent mean of 1 / time. It may be unavailable too.
uint recommendationsFor(Conditions conditions, float time, float meanRate, uint flags) {
    const bool wastesLanes = isOver(rules.minLaneEfficiency, conditions.laneEfficiency);
    return bitIf((flags & degradation) != 0 && isOver(time, rules.maxLatencyUs), reducePrecision) |
           bitIf((flags & underutilisation) != 0, largerBatch) |
           bitIf((flags & cacheThrashing) != 0, enableCaching | improveLayout) |
           bitIf((flags & bandwidthSaturation) != 0 || wastesLanes, adjustBlockSize) |
           bitIf(isOver(meanRate / 2, 1 / time), switchAlgorithm) |
           bitIf((flags & memorySpike) != 0, useLessMemory) |
           bitIf(isOver(rules.minOccupancy, conditions.occupancy), moreParallelism);
}

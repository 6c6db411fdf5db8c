#version 450
// Judges new timings against each stream's recent history, which stays on the device between dispatches.
// One invocation takes one stream, and walks in order through at most `batchSize` of the samples that it has
// not seen. A sample takes at most 14 passes over the ring, so 32 of them fit lavapipe's 65,535 iterations.

// The rings of this many streams fill the 16 KiB of shared memory that every device has.
layout(local_size_x = 16) in;

// Each of these builds on those before it.
// clang-format off
#include "interface.glsl"
#include "ring.glsl"
#include "change.glsl"
#include "sigma.glsl"
#include "baseline.glsl"
#include "flags.glsl"
#include "network.glsl"
#include "forecast.glsl"
#include "history.glsl"
// clang-format on

// So that one outlier raises nothing.
const uint confirmingTimes = 3;

// The time that is held against limits.
float sustainedTime(uint count) {
    if (rules.rule == ruleSigma) {
        return timeAgo(0);
    }
    return count < confirmingTimes ? unavailable() : min(timeAgo(0), min(timeAgo(1), timeAgo(2)));
}

struct Finding {
    bool isDegraded;
    // Of a change that this sample confirms: its ratio, or else 0, and how many samples ago it was.
    float ratio;
    uint age;
};

// The change detector runs under either rule, since the rule may be switched at any time.
Finding detect(inout History history) {
    Quantiles level = ringQuartiles();
    followWander(history.wander, history.count);
    const Change change = findChange(level, history.wander);
    Finding finding = Finding(false, 0, 0);
    if (change.isFound) {
        finding.ratio = change.after / change.before;
        finding.age = history.seen - ringIndices[at(slotOf(change.split))];
    }
    if (change.split > 0) {
        forgetBefore(change.split);
        level = ringQuartiles();
    }
    history.median = level.median;
    follow(history.baseline, change, level);
    finding.isDegraded = history.baseline.recoveredTime > 0;
    if (rules.rule == ruleSigma) {
        float ratio = 0;
        const bool fires = history.count > sigmaWindow && breaksSigmaRule(ratio);
        finding = Finding(fires, fires ? ratio : 0, 0);
    }
    return finding;
}

uvec4 judge(inout History history, inout Network network, Conditions conditions, float time) {
    remember(time, history.seen);
    history.count = min(history.count + 1, mostCount);
    const Finding finding = detect(history);

    const bool hasHistory = history.count > forecastHistory;
    const float sustained = sustainedTime(history.count);
    history.flags = flagsFor(conditions, sustained, finding.isDegraded, history.flags);
    const uint recommendations = recommendationsFor(
        conditions, sustained, hasHistory ? history.meanRate : unavailable(), history.flags);

    float forecast = unavailable();
    if (history.count > forecastHistory + 1) {
        score(history.forecaster, network, time, history.count - forecastHistory - 1);
    }
    if (hasHistory) {
        predict(history.forecaster, network, conditions, time, history.median, history.meanRate);
        // The last time comes first in `expected`.
        forecast = history.forecaster.expected[forecastInUse(history.forecaster) % forecastLast];
    }
    // Until there are enough samples for the weight, it is their plain mean.
    history.meanRate = mix(history.meanRate, 1 / time, max(conditions.meanWeight, 1 / float(history.count)));
    return uvec4(history.flags & anomalyBits | recommendations << 8, floatBitsToUint(forecast),
                 floatBitsToUint(finding.ratio), finding.age);
}

uvec4 levelsIn(History history) {
    const vec3 levels = vec3(history.median, history.baseline.time, history.meanRate);
    return uvec4(floatBitsToUint(mix(levels, vec3(unavailable()), equal(levels, vec3(0)))), 0);
}

void summarise(History history) {
    const vec3 errors = history.count > forecastHistory + 1 ? history.forecaster.errors : vec3(unavailable());
    verdicts[at(0)] = levelsIn(history);
    verdicts[at(1)] = uvec4(floatBitsToUint(errors), forecastInUse(history.forecaster));
}

void main() {
    if (gl_GlobalInvocationID.x >= streamCount) {
        return;
    }
    const Conditions conditions = readConditions();
    History history = loadHistory();
    if (history.seen != conditions.end) {
        Network network = history.count == 0 ? untrainedNetwork() : loadNetwork();
        loadRing();
        for (uint taken = 0; taken < batchSize && history.seen != conditions.end; ++taken, ++history.seen) {
            const uint offset = history.seen - conditions.first;
            const float time = reading(conditionFields + offset);
            const uint field = summaryFields + sampleFields * offset;
            // A time that is not positive has no throughput: it is neither judged nor remembered.
            verdicts[at(field)] = isOver(time, 0) ? judge(history, network, conditions, time)
                                                  : uvec4(0, floatBitsToUint(unavailable()), 0, 0);
            verdicts[at(field + 1)] = levelsIn(history);
        }
        storeRing();
        storeNetwork(network);
        storeHistory(history);
    }
    summarise(history);
}

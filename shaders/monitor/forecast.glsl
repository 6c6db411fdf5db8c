// Forecasts the next time by the last, the trend and the network, and keeps the score of each.

const uint forecastHistory = 16;
const float trendWeight = 0.1;
// The running means are over about this many samples.
const uint errorSpan = 128;
// The network's range about the median is this many mean deviations, within these bounds in log time. So it
// learns as fast on times that vary by a thousandth as on times that vary by half.
const float reachMultiple = 3.0;
const float leastReach = 0.001;
const float mostReach = 1.0;

struct Forecaster {
    // As of the latest sample: what the network saw, and the median that its answer was scaled to.
    mat2x4 inputs;
    float median;
    // What "the same as last time", the trend and the network expect, and their mean relative errors.
    vec3 expected;
    vec3 errors;
    // The mean distance of a time from the median before it, in log time.
    float deviation;
};

float reachOf(Forecaster forecaster) {
    return clamp(reachMultiple * forecaster.deviation, leastReach, mostReach);
}

float shareOrZero(float share) {
    return isAvailable(share) ? clamp(share, 0, 1) : 0;
}

// `count` is how many forecasts have met their time, with this one.
void score(inout Forecaster forecaster, inout Network network, float time, uint count) {
    const float offset = log(time / forecaster.median);
    learn(network, forecaster.inputs, (1 + clamp(offset / reachOf(forecaster), -1, 1)) / 2);
    const float weight = 1 / float(min(count, errorSpan));
    forecaster.errors += weight * (min(abs(forecaster.expected - time) / time, 1) - forecaster.errors);
    forecaster.deviation += weight * (min(abs(offset), mostReach) - forecaster.deviation);
}

void predict(inout Forecaster forecaster, Network network, Conditions conditions, float time, float median,
             float meanRate) {
    const float reach = reachOf(forecaster);
    const vec2 normalised = clamp((vec2(median / time, time / median) - 1) / reach, -1, 1);
    forecaster.inputs[0] =
        vec4(normalised, shareOrZero(conditions.memoryShare), shareOrZero(conditions.bandwidthShare));
    forecaster.inputs[1] = vec4(shareOrZero(conditions.cacheEfficiency), shareOrZero(conditions.utilisation),
                                shareOrZero(conditions.occupancy), shareOrZero(conditions.laneEfficiency));
    forecaster.median = median;
    const float answer = activate(network, forecaster.inputs).result;
    forecaster.expected = vec3(time, time / (1 + trendWeight * (1 / (time * meanRate) - 1)),
                               median * exp(reach * (2 * answer - 1)));
}

// Left to choose, it takes the one with the least error, and of equals the trend.
uint forecastInUse(Forecaster forecaster) {
    const vec3 errors = forecaster.errors;
    return rules.forecast != forecastAuto       ? rules.forecast
           : errors.z < min(errors.x, errors.y) ? forecastNetwork
           : errors.x < errors.y                ? forecastLast
                                                : forecastTrend;
}

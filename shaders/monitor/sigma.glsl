// The plain rule: a throughput more than two standard deviations under the mean of those before it.

const uint sigmaWindow = 16;
const float sigmas = 2.0;

// The ring must have had `sigmaWindow` times before the latest. `ratio` is their mean throughput over its.
bool breaksSigmaRule(out float ratio) {
    // Differences from the latest time are exact for equal timings, so rounding raises no flag.
    const float latest = timeAgo(0);
    float drop = 0;
    for (uint age = 1; age <= sigmaWindow; ++age) {
        drop += (latest - timeAgo(age)) / timeAgo(age) / sigmaWindow;
    }
    float variance = 0;
    for (uint age = 1; age <= sigmaWindow; ++age) {
        const float deviation = (latest - timeAgo(age)) / timeAgo(age) - drop;
        variance += deviation * deviation / sigmaWindow;
    }
    ratio = 1 + drop;
    return drop > sigmas / rules.sensitivity * sqrt(variance);
}

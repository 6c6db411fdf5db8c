#include "measure/sampler.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace vkdyno {
namespace {

/// The fewest whose range is a 95% interval for their median.
constexpr std::size_t leastRounds = 6;
constexpr double wantedPrecision = 0.005;

constexpr double nearWatchdogUs = 1'000'000;

/// The rounds of one attempt at a measurement.
struct Attempt {
    std::vector<double> samplesUs;
    std::vector<double> roundMediansUs;
    bool clockHeld = true;

    bool isPrecise() const {
        const double middle = median(roundMediansUs);
        const Interval interval = medianInterval(roundMediansUs);
        return std::max(middle - interval.low, interval.high - middle) <= wantedPrecision * middle;
    }
};

/// Ends early at a change of clock, unless it is the last attempt.
Attempt takeRounds(Runnable& runnable, const SamplingSetup& setup, int number) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline =
        Clock::now() + std::chrono::microseconds(static_cast<std::int64_t>(setup.seconds * 1e6));
    Attempt attempt;
    // The first dispatch pays for lazy compilation and cold caches, and is good only for sizing the next
    // batch.
    Timings timings = runnable.run({.before = setup.flush});
    while (!setup.stop.stop_requested()) {
        timings = runnable.run({.samples = samplesPerRound(timings), .before = setup.flush});
        attempt.clockHeld = (!setup.guard || setup.guard->holds()) && attempt.clockHeld;
        if (!attempt.clockHeld && number < mostAttempts) {
            break;
        }
        attempt.samplesUs.insert(attempt.samplesUs.end(), timings.samplesUs.begin(), timings.samplesUs.end());
        attempt.roundMediansUs.push_back(median(timings.samplesUs));
        if (setup.onRound) {
            setup.onRound({number, static_cast<int>(attempt.roundMediansUs.size()), timings.samplesUs});
        }
        if (attempt.roundMediansUs.size() >= leastRounds &&
            (attempt.isPrecise() || Clock::now() >= deadline)) {
            break;
        }
    }
    return attempt;
}

void judgeClock(ClockGuard& guard, bool held, Measurement& measurement) {
    const std::optional<std::string> shortfall =
        held ? guard.shortfall() : fmt::format("the GPU's clock would not hold in {} attempts", mostAttempts);
    measurement.clock = shortfall ? ClockState::Unsteady : ClockState::Steady;
    if (shortfall) {
        measurement.warnings.push_back(*shortfall + ", so this time may be too long");
    }
    if (guard.isShared()) {
        measurement.clock = ClockState::Shared;
        measurement.warnings.emplace_back("another process is using the GPU, so this time may be too long");
    }
    if (measurement.medianUs > nearWatchdogUs) {
        measurement.warnings.emplace_back(
            "one run takes over a second; a desktop resets its GPU if a dispatch takes two");
    }
}

} // namespace

std::string toString(ClockState state) {
    return std::array{"steady", "unsteady", "shared", "unguarded"}.at(static_cast<std::size_t>(state));
}

std::uint32_t samplesPerRound(const Timings& earlier) {
    constexpr double roundUs = 10'000;
    constexpr double most = 256;
    const double eachUs = std::max(earlier.spanUs / static_cast<double>(earlier.samplesUs.size()), 1.0);
    return static_cast<std::uint32_t>(std::clamp(roundUs / eachUs, 1.0, most));
}

std::optional<Measurement> measure(Runnable& runnable, const SamplingSetup& setup) {
    Attempt attempt{.clockHeld = false};
    for (int number = 1; number <= mostAttempts && !attempt.clockHeld; ++number) {
        if (setup.guard) {
            setup.guard->raise(setup.stop);
        }
        attempt = takeRounds(runnable, setup, number);
    }
    if (setup.stop.stop_requested()) {
        return std::nullopt;
    }
    Measurement measurement{median(attempt.roundMediansUs), medianInterval(attempt.roundMediansUs), 0,
                            attempt.samplesUs.size(), attempt.roundMediansUs.size()};
    if (measurement.medianUs > 0) {
        measurement.spread =
            (quantile(attempt.samplesUs, 0.75) - quantile(attempt.samplesUs, 0.25)) / measurement.medianUs;
    }
    if (setup.guard) {
        judgeClock(*setup.guard, attempt.clockHeld, measurement);
    }
    return measurement;
}

std::vector<double> measureStages(Runnable& runnable, const SamplingSetup& setup, StageTime wanted) {
    constexpr int rounds = 3;
    const std::uint32_t mostInRound = wanted == StageTime::Fastest ? 2 : UINT32_MAX;
    std::vector<std::vector<double>> stagesUs;
    for (int attempt = 1; attempt <= mostAttempts; ++attempt) {
        if (setup.guard) {
            setup.guard->raise(setup.stop);
        }
        Timings timings = runnable.run({1, true, setup.flush});
        stagesUs.assign(timings.stagesUs.size(), {});
        for (int round = 0; round < rounds; ++round) {
            timings = runnable.run({std::min(samplesPerRound(timings), mostInRound), true, setup.flush});
            for (std::size_t stage = 0; stage < stagesUs.size(); ++stage) {
                std::ranges::copy(timings.stagesUs[stage], std::back_inserter(stagesUs[stage]));
            }
        }
        if (!setup.guard || setup.stop.stop_requested() || setup.guard->holds()) {
            break;
        }
    }
    std::vector<double> timesUs;
    for (const std::vector<double>& samplesUs : stagesUs) {
        timesUs.push_back(wanted == StageTime::Fastest ? std::ranges::min(samplesUs) : median(samplesUs));
    }
    return timesUs;
}

} // namespace vkdyno

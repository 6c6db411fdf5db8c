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

/// One runnable's rounds in one attempt at a measurement.
struct Rounds {
    Timings latest;
    std::vector<double> samplesUs;
    std::vector<double> mediansUs;

    bool isPrecise() const {
        const double middle = median(mediansUs);
        const Interval interval = medianInterval(mediansUs);
        return std::max(middle - interval.low, interval.high - middle) <= wantedPrecision * middle;
    }

    /// Interruptions only ever add time, so the fastest sample decides. One that is far off decides alone.
    bool isHopeless(std::optional<double> boundUs) const {
        return boundUs && mediansUs.size() < leastRounds &&
               std::ranges::min(samplesUs) > (samplesUs.size() < 3 ? 2 : 1) * *boundUs;
    }

    Measurement measurement() const {
        Measurement taken{median(mediansUs), medianInterval(mediansUs), 0, samplesUs.size(),
                          mediansUs.size()};
        if (taken.medianUs > 0) {
            taken.spread = (quantile(samplesUs, 0.75) - quantile(samplesUs, 0.25)) / taken.medianUs;
        }
        taken.cutShort = mediansUs.size() < leastRounds;
        taken.roundMediansUs = mediansUs;
        return taken;
    }
};

struct Attempt {
    std::vector<Rounds> each;
    bool clockHeld = true;
};

/// Ends early at a change of clock, unless it is the last attempt.
Attempt takeRounds(const std::vector<Runnable*>& runnables, const SamplingSetup& setup, int number) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::duration<double>(setup.seconds);
    Attempt attempt;
    // The first dispatch pays for lazy compilation and cold caches, and is good only for sizing the next
    // batch.
    for (Runnable* runnable : runnables) {
        attempt.each.push_back({runnable->run({.before = setup.flush})});
    }
    for (std::size_t round = 1;; ++round) {
        for (std::size_t turn = 0; turn < runnables.size(); ++turn) {
            // Each round starts with the next one, so that none always follows the pause between rounds.
            const std::size_t index = (turn + round) % runnables.size();
            Rounds& rounds = attempt.each[index];
            if (setup.stop.stop_requested()) {
                return attempt;
            }
            rounds.latest = runnables[index]->run(
                {.samples = samplesPerRound(rounds.latest, setup.roundUs), .before = setup.flush});
            attempt.clockHeld = (!setup.guard || setup.guard->holds()) && attempt.clockHeld;
            if (!attempt.clockHeld && number < mostAttempts) {
                return attempt;
            }
            std::ranges::copy(rounds.latest.samplesUs, std::back_inserter(rounds.samplesUs));
            rounds.mediansUs.push_back(setup.middleOf(rounds.latest.samplesUs));
            if (setup.onRound) {
                setup.onRound({number, static_cast<int>(round), rounds.latest.samplesUs, index});
            }
        }
        const bool isEnough =
            round >= setup.wantedRounds && std::ranges::all_of(attempt.each, &Rounds::isPrecise);
        if (attempt.each.front().isHopeless(setup.giveUpAboveUs) ||
            (round >= leastRounds && (isEnough || Clock::now() >= deadline))) {
            return attempt;
        }
    }
}

void judgeClock(const ClockGuard& guard, bool held, bool isShared, Measurement& measurement) {
    const std::optional<std::string> shortfall =
        held ? guard.shortfall() : fmt::format("the GPU's clock would not hold in {} attempts", mostAttempts);
    measurement.clock = shortfall ? ClockState::Unsteady : ClockState::Steady;
    if (shortfall) {
        measurement.warnings.push_back(*shortfall + ", so this time may be too long");
    }
    if (isShared) {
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

std::uint32_t samplesPerRound(const Timings& earlier, double roundUs) {
    constexpr double most = 256;
    const double eachUs = std::max(earlier.spanUs / static_cast<double>(earlier.samplesUs.size()), 1.0);
    return static_cast<std::uint32_t>(std::clamp(roundUs / eachUs, 1.0, most));
}

std::vector<Measurement> measureInTurns(const std::vector<Runnable*>& runnables, const SamplingSetup& setup) {
    Attempt attempt{.clockHeld = false};
    for (int number = 1; number <= mostAttempts && !attempt.clockHeld; ++number) {
        if (setup.guard) {
            setup.guard->raise(setup.stop);
        }
        attempt = takeRounds(runnables, setup, number);
    }
    std::vector<Measurement> measurements;
    if (setup.stop.stop_requested()) {
        return measurements;
    }
    std::ranges::transform(attempt.each, std::back_inserter(measurements), &Rounds::measurement);
    if (setup.guard) {
        // Looking for another process would take longer than what was cut short.
        const bool isShared = !measurements.front().cutShort && setup.guard->isShared();
        for (Measurement& measurement : measurements) {
            judgeClock(*setup.guard, attempt.clockHeld, isShared, measurement);
        }
    }
    return measurements;
}

std::optional<Measurement> measure(Runnable& runnable, const SamplingSetup& setup) {
    std::vector<Measurement> taken = measureInTurns({&runnable}, setup);
    return taken.empty() ? std::nullopt : std::optional(std::move(taken.front()));
}

Ratio ratioOf(const Measurement& over, const Measurement& under) {
    // A coarse timer may read 0, and no dispatch is as short as this.
    constexpr double leastUs = 1e-3;
    std::vector<double> ratios;
    for (std::size_t round = 0; round < over.roundMediansUs.size(); ++round) {
        ratios.push_back(std::max(over.roundMediansUs[round], leastUs) /
                         std::max(under.roundMediansUs[round], leastUs));
    }
    return {median(ratios), medianInterval(ratios)};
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

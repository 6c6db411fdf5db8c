#include "commands/monitor/detector_model.h"

#include <numeric>

namespace vkdyno::test {
namespace {

/// Some of a stream's times, sorted.
struct SortedTimes {
    explicit SortedTimes(std::span<const double> some) : times(some.begin(), some.end()) {
        // The linker would give the engine this file's unoptimised copy of std::ranges::sort.
        std::sort(times.begin(), times.end());
    }

    double median() const { return times[times.size() / 2]; }
    double lower(std::size_t parts) const { return times[(times.size() - 1) / parts]; }
    double upper(std::size_t parts) const { return times[times.size() - 1 - (times.size() - 1) / parts]; }
    double noise() const { return std::log(median() / lower(4)); }
    double midRank(double time) const {
        const auto equal = std::ranges::equal_range(times, time);
        return static_cast<double>(equal.begin() - times.begin()) + static_cast<double>(equal.size() + 1) / 2;
    }

    Numbers times;
};

struct Step {
    std::size_t split = 0;
    double before = 0;
    double after = 0;
};

std::optional<Step> modelJump(std::span<const double> level, double sensitivity) {
    if (level.size() < 16) {
        return std::nullopt;
    }
    const SortedTimes before(level.first(level.size() - 8));
    const double least = std::max(0.35, 10 * std::log(before.upper(10) / before.lower(10))) / sensitivity;
    const auto allBeyond = [&](double direction) {
        return std::ranges::all_of(
            level.last(8), [&](double time) { return direction * std::log(time / before.median()) > least; });
    };
    return allBeyond(1) || allBeyond(-1)
               ? std::optional(Step{level.size() - 8, before.median(), SortedTimes(level.last(8)).median()})
               : std::nullopt;
}

/// The split with the largest rank-sum z, and that z. Scores are cut to a 128th, as the shader's are.
std::pair<std::size_t, double> modelSplit(std::span<const double> level) {
    const SortedTimes all(level);
    const auto count = static_cast<double>(level.size());
    std::size_t split = 0;
    double bestScore = 0;
    double rankSum = 0;
    for (std::size_t size = 1; size < level.size(); ++size) {
        rankSum += all.midRank(level[size - 1]);
        const auto left = static_cast<double>(size);
        const double excess = 2 * rankSum - left * (count + 1);
        if (const double score = std::floor(128 * excess * excess / (left * (count - left)));
            score > bestScore) {
            split = size;
            bestScore = score;
        }
    }
    return {split, std::sqrt(3 * bestScore / 128 / (count + 1))};
}

std::size_t modelPlace(std::span<const double> level, double before, double after) {
    Numbers costs{0};
    for (const double time : level) {
        costs.push_back(costs.back() +
                        std::round(16 * std::clamp((time - before) / (after - before), 0.0, 1.0)) - 8);
    }
    return static_cast<std::size_t>(std::min_element(costs.begin() + 9, costs.end() - 9) - costs.begin());
}

std::optional<Step> modelStep(std::span<const double> level, double sensitivity, double wander) {
    const auto [rough, z] = modelSplit(level);
    const auto side = static_cast<double>(std::min(rough, level.size() - rough));
    if (side < 16 || z < std::min(5.5 / std::sqrt(sensitivity), 8.0)) {
        return std::nullopt;
    }
    const SortedTimes before(level.first(rough));
    const SortedTimes after(level.subspan(rough));
    const double medianShift = std::log(after.median() / before.median());
    const double direction = medianShift > 0 ? 1 : -1;
    const double shift =
        sensitivity * std::min({std::abs(medianShift), direction * std::log(after.lower(4) / before.lower(4)),
                                direction * std::log(after.upper(4) / before.upper(4)) / 0.7});
    const double noise = (before.noise() + after.noise()) / 2;
    if (shift < std::max({0.015, 2.5 * noise, 2.5 * wander}) ||
        side < std::min(16 + 180 * std::max({noise / 3, wander, 0.002}) / shift, 48.0)) {
        return std::nullopt;
    }
    const std::size_t split = modelPlace(level, before.median(), after.median());
    const double nearShift = std::log(SortedTimes(level.subspan(split, 9)).median() /
                                      SortedTimes(level.subspan(split - 9, 9)).median());
    return nearShift / medianShift > 0.5 ? std::optional(Step{split, before.median(), after.median()})
                                         : std::nullopt;
}

/// How many of the oldest times belong to a level whose end was missed.
std::size_t modelMissed(std::span<const double> level) {
    const auto [split, z] = modelSplit(level);
    if (z <= 3 || level.size() - split < 64) {
        return 0;
    }
    const SortedTimes before(level.first(split));
    const SortedTimes after(level.subspan(split));
    return std::log(std::max(after.upper(4) / before.upper(4), before.lower(4) / after.lower(4))) > 0.1
               ? split
               : 0;
}

double knownOrNan(std::optional<double> value) {
    return value && std::isfinite(*value) ? *value : NAN;
}

} // namespace

Verdicts DetectorModel::step(const StreamReadings& readings, const MonitorRules& rules) {
    Verdicts verdicts;
    const auto levels = [&] { return Levels{median_, baseline_, readings.work * meanRate_}; };
    for (const double time : readings.timesUs) {
        const std::int64_t index = given_++;
        if (!std::isfinite(time) || time <= 0) {
            verdicts.anomalies.push_back(0);
            verdicts.recommendations.push_back(0);
            verdicts.forecastsUs.push_back(NAN);
            verdicts.levels.push_back(levels());
            continue;
        }
        times_.push_back(time);
        indices_.push_back(index);
        std::optional<ChangePoint> change = followLevel(rules.sensitivity);
        bool fires = recoveredAt_.has_value();
        if (rules.rule == MonitorRules::Rule::Sigma) {
            change = sigmaFiring(rules.sensitivity);
            fires = change.has_value();
        }
        if (change) {
            verdicts.changes.push_back(*change);
        }
        raiseFlags(readings, rules, fires, verdicts);
        forecast(readings);
        verdicts.forecastsUs.push_back(expected_.at(static_cast<std::size_t>(forecastInUse(rules)) % 3));
        const double weight = std::max(readings.meanWeight, 1 / static_cast<double>(times_.size()));
        meanRate_ = times_.size() == 1 ? 1 / time : std::lerp(meanRate_, 1 / time, weight);
        verdicts.levels.push_back(levels());
    }
    verdicts.latest = levels();
    verdicts.lastError = errors_[0];
    verdicts.trendError = errors_[1];
    verdicts.networkError = errors_[2];
    verdicts.forecast = forecastInUse(rules);
    return verdicts;
}

std::optional<ChangePoint> DetectorModel::followLevel(double sensitivity) {
    level_.push_back(times_.back());
    if (level_.size() > 128) {
        level_.erase(level_.begin());
    }
    if (times_.size() % 16 == 0 && level_.size() >= 32) {
        const std::size_t half = level_.size() / 2;
        const double shift = std::log(SortedTimes(std::span(level_).subspan(half)).median() /
                                      SortedTimes(std::span(level_).first(half)).median());
        wander_ = std::lerp(wander_, std::min(std::abs(shift), std::clamp(3 * wander_, 0.003, 0.025)),
                            std::max(0.1, 32 / static_cast<double>(times_.size())));
    }
    std::optional<Step> found = modelJump(level_, sensitivity);
    found = found ? found : modelStep(level_, sensitivity, wander_);
    std::optional<ChangePoint> change;
    if (found) {
        level_.erase(level_.begin(), level_.begin() + static_cast<std::ptrdiff_t>(found->split));
        change = {indices_[indices_.size() - level_.size()], indices_.back(), found->after / found->before};
        baseline_ = std::isnan(baseline_) ? found->before : baseline_;
    } else {
        level_.erase(level_.begin(), level_.begin() + static_cast<std::ptrdiff_t>(modelMissed(level_)));
    }
    const SortedTimes now(level_);
    median_ = now.median();
    const bool isSettled = level_.size() >= 28;
    if ((std::isnan(baseline_) && level_.size() == 64) ||
        (isSettled && (change ? median_ : now.upper(4)) <= 0.95 * baseline_)) {
        baseline_ = median_;
    }
    const double excess = std::log(median_ / baseline_);
    const double drift = std::log(1 + 0.05 / sensitivity);
    if ((change && change->ratio > 1 && excess >= 0.015 / sensitivity) ||
        (isSettled && excess > std::max(drift, 3 * now.noise() / sensitivity))) {
        recoveredAt_ = baseline_ * std::exp(std::max(std::min(excess, drift) / 2, 0.01 / sensitivity));
    } else if (recoveredAt_ && median_ <= *recoveredAt_) {
        recoveredAt_.reset();
    }
    return change;
}

std::optional<ChangePoint> DetectorModel::sigmaFiring(double sensitivity) const {
    if (times_.size() <= 16) {
        return std::nullopt;
    }
    Numbers rates;
    std::ranges::transform(std::span(times_).last(17).first(16), std::back_inserter(rates),
                           [&](double time) { return times_.back() / time; });
    const double mean = std::reduce(rates.begin(), rates.end()) / 16;
    double variance = 0;
    for (const double rate : rates) {
        variance += (rate - mean) * (rate - mean) / 16;
    }
    return mean - 1 > 2 / sensitivity * std::sqrt(variance)
               ? std::optional(ChangePoint{indices_.back(), indices_.back(), mean})
               : std::nullopt;
}

void DetectorModel::raiseFlags(const StreamReadings& readings, const MonitorRules& rules, bool fires,
                               Verdicts& verdicts) {
    const bool isSigma = rules.rule == MonitorRules::Rule::Sigma;
    const double fastest = times_.size() < 3 ? NAN : std::ranges::min(std::span(times_).last(3));
    const double time = isSigma ? times_.back() : fastest;
    wasSlow_ = readings.work / time < knownOrNan(rules.minThroughput) * (wasSlow_ && !isSigma ? 1.02 : 1);
    const auto slack = [&](unsigned flag) { return (flags_ & flag) != 0 ? 0.02 : 0; };
    const bool degraded = fires || wasSlow_ || readings.shared;
    const bool spikes = knownOrNan(readings.memoryShare) > rules.maxMemory * (1 - slack(2));
    const bool idles = knownOrNan(readings.utilisation) < rules.minUtilisation * (1 + slack(4));
    const bool thrashes = knownOrNan(readings.cacheEfficiency) < 0.5 * (1 + slack(8));
    const bool saturates = knownOrNan(readings.bandwidthShare) > 0.95 * (1 - slack(16));
    flags_ = 1U * degraded + 2U * spikes + 4U * idles + 8U * thrashes + 16U * saturates;
    verdicts.anomalies.push_back(flags_);
    verdicts.recommendations.push_back(1 * (degraded && time > knownOrNan(rules.maxLatencyUs)) + 2 * idles +
                                       (4 + 128) * thrashes +
                                       8 * (saturates || knownOrNan(readings.laneEfficiency) < 0.75) +
                                       16 * (times_.size() > 16 && 1 / time < meanRate_ / 2) + 32 * spikes +
                                       64 * (knownOrNan(readings.occupancy) < 0.25));
}

void DetectorModel::forecast(const StreamReadings& readings) {
    if (times_.size() <= 16) {
        return;
    }
    const double time = times_.back();
    const auto reach = [&] { return std::clamp(3 * deviation_, 0.001, 1.0); };
    if (const std::size_t scored = times_.size() - 17; scored > 0) {
        const double offset = std::log(time / scaledTo_);
        network_.learn(std::clamp(0.5 + offset / reach() / 2, 0.0, 1.0));
        const double weight = 1 / static_cast<double>(std::min<std::size_t>(scored, 128));
        for (std::size_t way = 0; way < errors_.size(); ++way) {
            const double error = std::min(std::abs(expected_[way] / time - 1), 1.0);
            errors_[way] = scored == 1 ? error : std::lerp(errors_[way], error, weight);
        }
        deviation_ = std::lerp(deviation_, std::min(std::abs(offset), 1.0), weight);
    }
    Numbers inputs{std::clamp((median_ / time - 1) / reach(), -1.0, 1.0),
                   std::clamp((time / median_ - 1) / reach(), -1.0, 1.0)};
    for (const auto& share : {readings.memoryShare, readings.bandwidthShare, readings.cacheEfficiency,
                              readings.utilisation, readings.occupancy, readings.laneEfficiency}) {
        inputs.push_back(std::isnan(knownOrNan(share)) ? 0 : *share);
    }
    scaledTo_ = median_;
    const double rate = 1 / time;
    expected_ = {time, 1 / (rate * (1 + 0.1 * (rate - meanRate_) / meanRate_)),
                 median_ * std::exp(reach() * (2 * network_.answer(inputs) - 1))};
}

MonitorRules::Forecast DetectorModel::forecastInUse(const MonitorRules& rules) const {
    using enum MonitorRules::Forecast;
    return rules.forecast != Auto                          ? rules.forecast
           : errors_[2] < std::min(errors_[0], errors_[1]) ? Network
           : errors_[0] < errors_[1]                       ? Last
                                                           : Trend;
}

} // namespace vkdyno::test

#include "commands/monitor/detector.h"

#include <bit>
#include <cmath>

namespace vkdyno {
namespace {

/// More could outrun lavapipe's budget of loop iterations.
constexpr std::size_t largestBatch = 32;
constexpr std::size_t batchesInUpload = 8;
/// The verdicts come back whole, however few samples went in, so with many streams there is room for fewer.
constexpr std::size_t mostSamplesInUpload = 1 << 19;

// The layouts are those of shaders/monitor/interface.glsl.
constexpr std::size_t conditionFields = 11;
constexpr std::size_t summaryFields = 2;
constexpr std::size_t sampleFields = 2;
using VerdictWords = std::array<std::uint32_t, 4>;

/// Anything that is not a finite number becomes NaN. The rest is held to where the ratio of two fits a float.
std::uint32_t floatWord(std::optional<double> value) {
    constexpr double largest = 1e18;
    if (!value || !std::isfinite(*value)) {
        return std::bit_cast<std::uint32_t>(std::numeric_limits<float>::quiet_NaN());
    }
    const double size = *value == 0 ? 0 : std::clamp(std::abs(*value), 1 / largest, largest);
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::copysign(size, *value)));
}

double floatIn(std::uint32_t word) {
    return static_cast<double>(std::bit_cast<float>(word));
}

std::vector<std::uint32_t> ruleWords(const MonitorRules& rules) {
    return {static_cast<std::uint32_t>(rules.rule), static_cast<std::uint32_t>(rules.forecast),
            floatWord(rules.sensitivity),           floatWord(rules.minThroughput),
            floatWord(rules.maxLatencyUs),          floatWord(rules.maxMemory),
            floatWord(rules.minUtilisation),        floatWord(thresholds::cacheEfficiency),
            floatWord(thresholds::bandwidthShare),  floatWord(thresholds::laneEfficiency),
            floatWord(thresholds::occupancy)};
}

std::array<std::uint32_t, conditionFields> conditionWords(const StreamReadings& readings, std::int64_t first,
                                                          std::int64_t count) {
    return {static_cast<std::uint32_t>(first),
            static_cast<std::uint32_t>(first + count),
            readings.shared,
            floatWord(readings.work),
            floatWord(readings.meanWeight > 0 ? std::min(readings.meanWeight, 1.0) : 0),
            floatWord(readings.memoryShare),
            floatWord(readings.utilisation),
            floatWord(readings.bandwidthShare),
            floatWord(readings.cacheEfficiency),
            floatWord(readings.occupancy),
            floatWord(readings.laneEfficiency)};
}

std::span<const double> timesWithin(const StreamReadings& readings, std::size_t first, std::size_t count) {
    const auto rest = std::span(readings.timesUs).subspan(std::min(first, readings.timesUs.size()));
    return rest.first(std::min(count, rest.size()));
}

void addVerdict(const VerdictWords& words, std::int64_t index, Verdicts& verdicts) {
    const auto [bits, forecast, ratio, age] = words;
    verdicts.anomalies.push_back(bits & 0xffU);
    verdicts.recommendations.push_back(bits >> 8U);
    verdicts.forecastsUs.push_back(floatIn(forecast));
    if (ratio != 0) {
        verdicts.changes.push_back({index - age, index, floatIn(ratio)});
    }
}

Levels levelsIn(const VerdictWords& words, double work) {
    return {floatIn(words[0]), floatIn(words[1]), work * floatIn(words[2])};
}

void setSummary(const VerdictWords& levels, const VerdictWords& errors, double work, Verdicts& verdicts) {
    verdicts.latest = levelsIn(levels, work);
    verdicts.lastError = floatIn(errors[0]);
    verdicts.trendError = floatIn(errors[1]);
    verdicts.networkError = floatIn(errors[2]);
    verdicts.forecast = static_cast<MonitorRules::Forecast>(errors[3]);
}

} // namespace

Detector::Detector(const gpu::Device& device, std::size_t streams, std::size_t batchSize)
    : batchSize_(std::clamp<std::size_t>(batchSize, 1, largestBatch)),
      capacity_(std::clamp<std::size_t>(mostSamplesInUpload / std::max<std::size_t>(streams, 1), 1,
                                        batchesInUpload * batchSize_)),
      given_(streams), kernel_(device, ":/shaders/monitor/detect.toml",
                               {{"STREAMS", streams}, {"BATCH", batchSize_}, {"CAPACITY", capacity_}}) {
    // With no samples this changes nothing, and a driver that compiles lazily does it now, not between two
    // rounds.
    kernel_.runnable().run();
}

std::vector<Verdicts> Detector::step(const std::vector<StreamReadings>& readings, const MonitorRules& rules) {
    if (readings.size() != given_.size()) {
        throw std::invalid_argument("the detector needs readings for each of its streams");
    }
    std::size_t longest = 0;
    for (const StreamReadings& stream : readings) {
        longest = std::max(longest, stream.timesUs.size());
    }
    std::vector<Verdicts> verdicts(readings.size());
    latestUs_ = 0;
    // Even with no samples there is a summary to fetch.
    for (std::size_t first = 0; first == 0 || first < longest; first += capacity_) {
        exchange(readings, rules, first, std::min(capacity_, longest - first), verdicts);
    }
    return verdicts;
}

void Detector::reset() {
    kernel_.runnable().reset();
    std::ranges::fill(given_, 0);
}

void Detector::exchange(const std::vector<StreamReadings>& readings, const MonitorRules& rules,
                        std::size_t first, std::size_t count, std::vector<Verdicts>& verdicts) {
    const std::size_t streams = readings.size();
    const std::vector<std::uint32_t> header = ruleWords(rules);
    Array upload = Array::zeros(ScalarType::Uint32, {header.size() + (conditionFields + count) * streams});
    std::ranges::copy(header, upload.as<std::uint32_t>().begin());
    const std::span<std::uint32_t> fields = upload.as<std::uint32_t>().subspan(header.size());
    for (std::size_t stream = 0; stream < streams; ++stream) {
        const std::span<const double> timesUs = timesWithin(readings[stream], first, count);
        std::size_t field = 0;
        for (const std::uint32_t word :
             conditionWords(readings[stream], given_[stream], std::ssize(timesUs))) {
            fields[field++ * streams + stream] = word;
        }
        for (const double timeUs : timesUs) {
            fields[field++ * streams + stream] = floatWord(timeUs);
        }
    }
    GpuRunnable& runnable = kernel_.runnable();
    runnable.write("Readings", upload.bytes);
    // Each dispatch goes on where the last one stopped, so they all fit one submission.
    const std::size_t dispatches = std::max<std::size_t>((count + batchSize_ - 1) / batchSize_, 1);
    for (const double timeUs : runnable.run({.samples = static_cast<std::uint32_t>(dispatches)}).samplesUs) {
        latestUs_ += timeUs;
    }

    const Contents download = runnable.read("verdicts");
    const std::span<const VerdictWords> words = download.array().as<VerdictWords>();
    for (std::size_t stream = 0; stream < streams; ++stream) {
        setSummary(words[stream], words[streams + stream], readings[stream].work, verdicts[stream]);
        const std::size_t samples = timesWithin(readings[stream], first, count).size();
        for (std::size_t sample = 0; sample < samples; ++sample) {
            const std::size_t at = (summaryFields + sampleFields * sample) * streams + stream;
            addVerdict(words[at], given_[stream]++, verdicts[stream]);
            verdicts[stream].levels.push_back(levelsIn(words[at + streams], readings[stream].work));
        }
    }
}

} // namespace vkdyno

#include "monitor/monitor.h"

#include "core/run_header.h"

#include <cmath>

namespace vkdyno {

Monitor::Monitor(const gpu::Device& device, std::vector<Stream> streams)
    : streams_(std::move(streams)), detector_(device, streams_.size()) {
    for (const Stream& stream : streams_) {
        tallies_.push_back({stream.runnable->run({.before = stream.flush})});
    }
}

double Monitor::elapsedSeconds() const {
    return round_ == 0 ? 0 : std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::vector<Record> Monitor::step() {
    if (++round_ == 1) {
        start_ = std::chrono::steady_clock::now();
    }
    std::vector<std::vector<double>> timesUs;
    std::vector<double> endSeconds;
    for (std::size_t index = 0; index < streams_.size(); ++index) {
        Timings& latest = tallies_[index].latest;
        const std::uint32_t samples = std::min<std::uint32_t>(samplesPerRound(latest), Detector::batchSize);
        latest = streams_[index].runnable->run({.samples = samples, .before = streams_[index].flush});
        timesUs.push_back(latest.samplesUs);
        endSeconds.push_back(elapsedSeconds());
    }
    std::vector<Record> records;
    for (Verdicts& verdicts : detector_.step(timesUs)) {
        records.push_back(record(records.size(), endSeconds[records.size()], std::move(verdicts)));
    }
    return records;
}

Record Monitor::record(std::size_t stream, double endSeconds, Verdicts verdicts) {
    Tally& tally = tallies_[stream];
    const std::vector<double>& timesUs = tally.latest.samplesUs;
    std::vector<double> indices;
    std::vector<double> elapsed;
    for (std::size_t sample = 0; sample < timesUs.size(); ++sample) {
        const double beforeEndUs = tally.latest.spanUs - tally.latest.endsUs[sample];
        indices.push_back(static_cast<double>(tally.samples++));
        elapsed.push_back(endSeconds - beforeEndUs / 1e6);
        tally.flagged += verdicts.anomalies[sample] != 0 ? 1 : 0;
        ++tally.times[std::round(timesUs[sample] * 1000) / 1000];
    }
    return {tables::monitor,
            streams_[stream].identity,
            {{"index", std::move(indices)},
             {"elapsed_s", std::move(elapsed), "s"},
             {"time_us", timesUs, "us"},
             {"anomalies", std::move(verdicts.anomalies)},
             {"recommendations", std::move(verdicts.recommendations)},
             {"forecast_us", std::move(verdicts.forecastsUs), "us", Origin::Modelled}},
            round_};
}

Row Monitor::summary(std::size_t stream) const {
    const Tally& tally = tallies_[stream];
    const auto timeAtRank = [&](std::int64_t rank) {
        return std::ranges::find_if(tally.times, [&](const auto& time) { return (rank -= time.second) < 0; })
            ->first;
    };
    const Figure middle =
        tally.samples == 0
            ? Figure::unavailable("us")
            : Figure::measured((timeAtRank((tally.samples - 1) / 2) + timeAtRank(tally.samples / 2)) / 2,
                               "us");
    return {{{"samples", tally.samples}, {"median_us", middle}, {"flagged", tally.flagged}}};
}

} // namespace vkdyno

#pragma once

#include "commands/monitor/rules.h"
#include "execute/own_kernel.h"

namespace vkdyno {

/// What is new about one stream. The fractions hold for all its new samples, and one that is missing raises
/// no flag.
struct StreamReadings {
    /// In order. One that is not a positive, finite number is neither judged nor remembered.
    std::vector<double> timesUs;
    /// A sample's throughput is `work` divided by the sample's time in microseconds.
    double work = 1e6;
    /// How much each sample moves the recent mean throughput, from 0 to 1.
    double meanWeight = 1.0 / 16;
    /// Another process is taking turns on the device, which is a degradation whatever the times are.
    bool shared = false;
    std::optional<double> memoryShare;
    std::optional<double> utilisation;
    std::optional<double> bandwidthShare;
    std::optional<double> cacheEfficiency;
    std::optional<double> occupancy;
    std::optional<double> laneEfficiency;
};

/// A step in a stream's times. Indices count all the samples that the stream was given, from 0.
struct ChangePoint {
    /// The first sample after the step.
    std::int64_t index = 0;
    /// The sample that confirmed it.
    std::int64_t detectedAt = 0;
    /// The time after it, over the time before.
    double ratio = 1;
};

/// Where a stream stands after a sample. Each is NaN until it is known.
struct Levels {
    /// Of the recent times. It is compared with the baseline to see a regression or a drift.
    double medianUs = 0;
    double baselineUs = 0;
    double meanThroughput = 0;
};

/// What the detector made of a stream's new samples.
struct Verdicts {
    /// Each of these four has an item for each sample. The first two are sums of bits.
    std::vector<double> anomalies;
    std::vector<double> recommendations;
    /// The time that the next sample should take; NaN until there is enough history.
    std::vector<double> forecastsUs;
    std::vector<Levels> levels;
    std::vector<ChangePoint> changes;

    /// The members below are as of the stream's latest sample, and NaN until known.
    Levels latest;
    /// The running mean relative errors of "the same as last time", of the trend and of the network.
    double lastError = 0;
    double trendError = 0;
    double networkError = 0;
    /// The forecast in use, so never Auto.
    MonitorRules::Forecast forecast = MonitorRules::Forecast::Trend;
};

/// Judges streams of timings with a compute shader, which keeps each stream's history on the device.
class Detector {
public:
    /// `batchSize` is the most samples of one stream that one dispatch takes. More than 32 count as 32.
    Detector(const gpu::Device& device, std::size_t streams, std::size_t batchSize = 32);

    /// Takes an item for each stream, with any number of samples.
    std::vector<Verdicts> step(const std::vector<StreamReadings>& readings, const MonitorRules& rules);

    /// Forgets every stream's history; indices count from 0 again.
    void reset();

    /// The device's time for the latest step's dispatches.
    double latestUs() const { return latestUs_; }

private:
    /// Sends up to `capacity_` samples of each stream, from `first` on, and adds what comes back.
    void exchange(const std::vector<StreamReadings>& readings, const MonitorRules& rules, std::size_t first,
                  std::size_t count, std::vector<Verdicts>& verdicts);

    std::size_t batchSize_;
    /// The most samples of one stream in one upload, which several dispatches share.
    std::size_t capacity_;
    /// How many samples each stream has been given.
    std::vector<std::int64_t> given_;
    OwnKernel kernel_;
    double latestUs_ = 0;
};

} // namespace vkdyno

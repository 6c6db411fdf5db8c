#pragma once

#include "measure/result.h"
#include "monitor/detector.h"

namespace vkdyno {

/// Runs problems in turns, keeps every sample, and has the detector judge them outside the timed spans.
class Monitor {
public:
    struct Stream {
        /// The columns that name it.
        Row identity;
        Runnable* runnable = nullptr;
        /// Empties the caches before each sample; null to leave them warm.
        const GpuRunnable* flush = nullptr;
    };

    /// Runs each stream once, for a first dispatch that is not kept.
    Monitor(const gpu::Device& device, std::vector<Stream> streams);

    /// One round of every stream, as records of the monitor table.
    std::vector<Record> step();

    /// Since the first step began.
    double elapsedSeconds() const;
    /// `samples`, `median_us` and `flagged`, over all that the stream has had.
    Row summary(std::size_t stream) const;

private:
    struct Tally {
        Timings latest;
        std::int64_t samples = 0;
        std::int64_t flagged = 0;
        /// How often each time occurred. Timestamps move in steps, so this grows far slower than the samples.
        std::map<double, std::int64_t> times;
    };

    Record record(std::size_t stream, double endSeconds, Verdicts verdicts);

    std::vector<Stream> streams_;
    std::vector<Tally> tallies_;
    Detector detector_;
    std::chrono::steady_clock::time_point start_;
    std::int64_t round_ = 0;
};

} // namespace vkdyno

#pragma once

#include "measure/bench.h"

namespace vkdyno {

/// What the detector made of some of a stream's samples. Each list has an item for each sample.
struct Verdicts {
    /// Sums of the bits that shaders/monitor/detect.comp names.
    std::vector<double> anomalies;
    std::vector<double> recommendations;
    /// The time that the next sample should take.
    std::vector<double> forecastsUs;
};

/// Judges streams of timings with a compute shader, which keeps each stream's history on the device.
class Detector {
public:
    /// The most samples of one stream in one step.
    static constexpr std::size_t batchSize = 256;

    Detector(const gpu::Device& device, std::size_t streams);

    /// Takes each stream's new times, in order.
    std::vector<Verdicts> step(const std::vector<std::vector<double>>& timesUs);

private:
    OwnKernel kernel_;
};

} // namespace vkdyno

#include "monitor/detector.h"

#include "core/names.h"

namespace vkdyno {

Detector::Detector(const gpu::Device& device, std::size_t streams)
    : kernel_(device, ":/shaders/monitor/detect.toml", {{"STREAMS", streams}, {"BATCH", batchSize}}) {
    // With no samples this changes nothing, and a driver that compiles lazily does it now, not between two
    // rounds.
    kernel_.runnable().run();
}

std::vector<Verdicts> Detector::step(const std::vector<std::vector<double>>& timesUs) {
    Array readings = Array::zeros(ScalarType::Float32, {timesUs.size(), batchSize});
    Array counts = Array::zeros(ScalarType::Uint32, {timesUs.size()});
    for (std::size_t stream = 0; stream < timesUs.size(); ++stream) {
        counts.set(stream, timesUs[stream].size());
        for (std::size_t sample = 0; sample < timesUs[stream].size(); ++sample) {
            readings.set(stream * batchSize + sample, timesUs[stream][sample]);
        }
    }
    kernel_.runnable().write("timesUs", readings.bytes);
    kernel_.runnable().write("counts", counts.bytes);
    kernel_.runnable().run();

    const Contents judged = kernel_.runnable().read("verdicts");
    std::vector<Verdicts> verdicts;
    for (std::size_t stream = 0; stream < timesUs.size(); ++stream) {
        const auto field = [&](std::string_view name) {
            const Array& all = findNamed(judged.parts, name)->array;
            std::vector<double> values(timesUs[stream].size());
            for (std::size_t sample = 0; sample < values.size(); ++sample) {
                values[sample] = static_cast<double>(all.at(stream * batchSize + sample));
            }
            return values;
        };
        verdicts.push_back({field("anomalies"), field("recommendations"), field("forecastUs")});
    }
    return verdicts;
}

} // namespace vkdyno

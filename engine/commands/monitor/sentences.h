#pragma once

#include "commands/monitor/detector.h"
#include "commands/monitor/inputs.h"

/// The monitor's findings in words, each with its evidence.
namespace vkdyno {

/// What was known when a sample was judged.
struct Evidence {
    double timeUs = 0;
    /// The sample's throughput, in the unit of the stream's throughput.
    double throughput = 0;
    Levels levels;
    const StreamInputs& stream;
    const DeviceInputs& device;
    const MonitorRules& rules;
};

/// `flag` is one of the `anomaly` bits.
std::string flagName(unsigned flag);
std::string flagSentence(unsigned flag, const Evidence& evidence);

/// For the start or the end of a spell of throttling.
std::string throttleSentence(const DeviceInputs& device);
std::string changeSentence(const ChangePoint& change, const Evidence& evidence);

/// `recommendation` is one of the `advice` bits.
std::string adviceTitle(unsigned recommendation);
std::string adviceSentence(unsigned recommendation, const Evidence& evidence);

} // namespace vkdyno

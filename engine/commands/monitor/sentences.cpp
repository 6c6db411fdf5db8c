#include "commands/monitor/sentences.h"

#include "base/units.h"

#include <bit>

namespace vkdyno {
namespace {

std::string shareText(const Figure& share) {
    return (share.origin == Origin::Modelled ? "a modelled " : "") + readableShare(share.value);
}

std::string clockIn(const DeviceInputs& device) {
    std::string text = fmt::format("the clock is {:.0f} MHz", device.clockMhz.value);
    text += device.clockMhz.value < device.highestClockMhz
                ? fmt::format(", down from {:.0f}", device.highestClockMhz)
                : "";
    text += device.heldDownBy.empty() ? "" : ", held down by " + device.heldDownBy;
    text += device.powerW.available() ? fmt::format(", at {:.0f} W", device.powerW.value) : "";
    return text +
           (device.temperatureC.available() ? fmt::format(" and {:.0f} °C", device.temperatureC.value) : "");
}

/// What the device says that could explain a slowdown; empty if nothing does.
std::string causeIn(const DeviceInputs& device) {
    return (device.shared.value_or(false) ? "; another process is using the GPU" : "") +
           (device.isThrottled ? "; " + clockIn(device) : "");
}

std::string degradationIn(const Evidence& evidence) {
    const Levels& levels = evidence.levels;
    const std::string& unit = evidence.stream.throughput.unit;
    std::string text = fmt::format("a run takes {}", readableTime(evidence.timeUs));
    if (evidence.throughput < evidence.rules.minThroughput) {
        text = fmt::format("the throughput is {}, under the least of {}",
                           readableQuantity(evidence.throughput, unit),
                           readableQuantity(*evidence.rules.minThroughput, unit));
    } else if (evidence.rules.rule == MonitorRules::Rule::Sigma) {
        text += fmt::format(", against a recent median of {}", readableTime(levels.medianUs));
    } else if (levels.medianUs > 1.01 * levels.baselineUs) {
        text = fmt::format("runs take {}, against a baseline of {}", readableTime(levels.medianUs),
                           readableTime(levels.baselineUs));
    }
    return text + causeIn(evidence.device);
}

std::string evidenceOf(unsigned flag, const Evidence& evidence) {
    const DeviceInputs& device = evidence.device;
    switch (flag) {
    case anomaly::memorySpike:
        return fmt::format("{} is in use, {} of the {} available", readableBytes(device.memoryUsed.value),
                           shareText(device.memoryShare), readableBytes(device.memoryAvailable.value));
    case anomaly::underutilisation:
        return fmt::format("the device is at work {} of the time", shareText(device.utilisation));
    case anomaly::cacheThrashing:
        return fmt::format("only {} of the bytes that go to and from memory are needed",
                           shareText(evidence.stream.cacheEfficiency));
    case anomaly::bandwidthSaturation:
        return fmt::format("it uses {} of the memory's bandwidth", shareText(evidence.stream.bandwidthShare));
    default:
        return degradationIn(evidence);
    }
}

} // namespace

std::string flagName(unsigned flag) {
    return std::array{"degradation", "memory spike", "underutilisation", "cache thrashing",
                      "bandwidth saturation"}
        .at(std::countr_zero(flag));
}

std::string flagSentence(unsigned flag, const Evidence& evidence) {
    return flagName(flag) + ": " + evidenceOf(flag, evidence);
}

std::string throttleSentence(const DeviceInputs& device) {
    return device.isThrottled ? clockIn(device) + "; changes that its wandering explains are not listed"
                              : fmt::format("the clock is back at {:.0f} MHz", device.clockMhz.value);
}

std::string changeSentence(const ChangePoint& change, const Evidence& evidence) {
    const bool isSlower = change.ratio > 1;
    return fmt::format("runs take {} {} time from sample {}{}", readableShare(std::abs(change.ratio - 1)),
                       isSlower ? "more" : "less", change.index, isSlower ? causeIn(evidence.device) : "");
}

std::string adviceTitle(unsigned recommendation) {
    return std::array{"Reduce precision",      "Use a larger batch",       "Enable caching",
                      "Adjust the block size", "Switch algorithm",         "Use less memory",
                      "Add more parallelism",  "Improve the memory layout"}
        .at(std::countr_zero(recommendation));
}

std::string adviceSentence(unsigned recommendation, const Evidence& evidence) {
    const StreamInputs& stream = evidence.stream;
    const auto since = [&](unsigned flag, const char* remedy) {
        return evidenceOf(flag, evidence) + ", so " + remedy;
    };
    switch (recommendation) {
    case advice::reducePrecision:
        return fmt::format(
            "it is degraded, and a run takes {}, over the most of {}, so try 16-bit data or arithmetic",
            readableTime(evidence.timeUs), readableTime(evidence.rules.maxLatencyUs.value_or(0)));
    case advice::largerBatch:
        return since(anomaly::underutilisation, "give each run more work, or submit several together");
    case advice::enableCaching:
        return since(anomaly::cacheThrashing, "keep what is read again in shared memory or in registers");
    case advice::improveLayout:
        return since(anomaly::cacheThrashing, "let neighbouring invocations touch neighbouring addresses");
    case advice::useLessMemory:
        return since(anomaly::memorySpike, "use smaller or fewer buffers");
    case advice::switchAlgorithm:
        return fmt::format("the throughput fell to {}, under half its recent mean of {}, so this algorithm "
                           "may not suit the load",
                           readableQuantity(evidence.throughput, stream.throughput.unit),
                           readableQuantity(evidence.levels.meanThroughput, stream.throughput.unit));
    case advice::moreParallelism:
        return fmt::format(
            "the occupancy is {}, so dispatch more groups, or use fewer registers and less shared memory, "
            "unless those hold large tiles on purpose, as in a matrix product",
            shareText(stream.occupancy));
    default:
        break;
    }
    if (valueOf(stream.laneEfficiency).value_or(1) < thresholds::laneEfficiency) {
        return fmt::format("only {} of the lanes have work, so choose a local size that fills subgroups, and "
                           "keep their lanes on one path",
                           shareText(stream.laneEfficiency));
    }
    return since(anomaly::bandwidthSaturation,
                 "only a block size that reuses more of what it loads can make it faster");
}

} // namespace vkdyno

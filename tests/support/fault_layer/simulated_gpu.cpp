#include "simulated_gpu.h"

#include <QString>
#include <QStringList>

#include <algorithm>

namespace vkdyno::test {
namespace {

constexpr double idleMhz = 345;
constexpr double idleWatts = 70;
constexpr double lowMhz = 1200;
constexpr double cappedMhz = 1590;
constexpr double stepMhz = 15;
/// Above this, the memory alone sets the bandwidth.
constexpr double memoryBoundMhz = 1750;
constexpr double wakingUs = 200'000;
constexpr double coolUs = 100'000;

} // namespace

bool plays(std::string_view word) {
    return qEnvironmentVariable("FAULT_DEVICE").split(',').contains(QString::fromLatin1(word));
}

SimulatedKernel SimulatedKernel::of(const std::vector<std::uint32_t>& words) {
    constexpr std::uint32_t arithmeticMarker = 0xFA20'0000;
    constexpr std::uint32_t memoryMarker = 0xFA30'0000;
    constexpr std::uint32_t timeBits = 0xF'FFFF;
    for (const std::uint32_t word : words) {
        if (const std::uint32_t marker = word & ~timeBits;
            marker == arithmeticMarker || marker == memoryMarker) {
            return {.fixedUs = static_cast<double>(word & timeBits),
                    .isMemoryBound = marker == memoryMarker,
                    .watts = marker == memoryMarker ? 150.0 : 300.0};
        }
    }
    // The engine's own kernels are known by the names of their blocks.
    const auto hasName = [&](std::string_view name) {
        return std::string_view(reinterpret_cast<const char*>(words.data()),
                                words.size() * sizeof(std::uint32_t))
                   .find(name) != std::string_view::npos;
    };
    if (hasName("Chain") && hasName("Results")) {
        return {.fixedUs = 250, .isHeavy = false, .isSkipped = true};
    }
    if (hasName("Halves")) {
        return {.fixedUs = 100, .isMemoryBound = true, .isSkipped = true};
    }
    return {.groupUs = 100, .isMemoryBound = hasName("tally")};
}

SimulatedGpu& SimulatedGpu::shared() {
    // A thread may still use a device while the process ends.
    static SimulatedGpu& gpu = *new SimulatedGpu;
    return gpu;
}

void SimulatedGpu::restart() {
    random_.seed(qEnvironmentVariableIntValue("FAULT_SEED"));
    nowUs_ = busyUs_ = heatUs_ = nextStepUs_ = 0;
    turn_ = steps_ = 0;
    boosts_ = plays("boost");
    isCapped_ = plays("cap");
    isLow_ = plays("low");
    dozes_ = plays("dozing");
    hasNeighbour_ = plays("neighbour");
    hasHog_ = plays("hog");
}

bool SimulatedGpu::isIdle() const {
    constexpr double dozingUs = 2e6;
    return busyUs_ < wakingUs || (dozes_ && busyUs_ > dozingUs);
}

double SimulatedGpu::capShare() const {
    return isCapped_ ? std::clamp(heatUs_ / coolUs - 1, 0.0, 1.0) : 0;
}

double SimulatedGpu::mhz() const {
    const double wanderMhz = boosts_ ? steps_ * stepMhz : steps_ * stepMhz / 3 * capShare();
    return isIdle() ? idleMhz
           : isLow_ ? lowMhz
                    : std::round(std::lerp(highestMhz, cappedMhz, capShare()) - wanderMhz);
}

unsigned long long SimulatedGpu::reasons() const {
    return isIdle() ? 0x1 : isLow_ ? 0x2 : capShare() > 0 ? 0x4 : 0;
}

void SimulatedGpu::pass(double microseconds, bool isHeavy, double watts) {
    constexpr double countUs = 100'000;
    constexpr double wanderUs = 40'000;
    constexpr int mostSteps = 8;
    if (const double countedAtUs = std::floor((nowUs_ + microseconds) / countUs) * countUs;
        countedAtUs > nowUs_) {
        countedJoules_ = joules_ + watts * (countedAtUs - nowUs_) / 1e6;
    }
    joules_ += watts * microseconds / 1e6;
    nowUs_ += microseconds;
    heatUs_ = std::clamp(heatUs_ + (isHeavy ? microseconds : -microseconds), 0.0, 2.5 * coolUs);
    for (; nextStepUs_ < nowUs_; nextStepUs_ += wanderUs) {
        steps_ = std::clamp(steps_ + std::uniform_int_distribution(-3, 3)(random_), 0, mostSteps);
    }
}

void SimulatedGpu::rest(double microseconds) {
    pass(microseconds, false, idleWatts);
}

void SimulatedGpu::run(const SimulatedKernel& kernel, double groups) {
    constexpr double longestUs = 50'000;
    const double speed = kernel.isMemoryBound ? std::min(1.0, mhz() / memoryBoundMhz) : mhz() / highestMhz;
    const double timeUs = (kernel.fixedUs + std::min(kernel.groupUs * groups, longestUs)) / speed *
                          std::uniform_real_distribution(0.999, 1.001)(random_);
    // A desktop takes four short turns, 2 ms apart, sixty times a second. A hog takes every other 2 ms.
    const auto turnAtUs = [&](std::int64_t turn) {
        const auto [frame, inFrame] = std::div(turn, std::int64_t{4});
        return static_cast<double>(hasHog_ ? 4000 * turn : 16'667 * frame + 2000 * inFrame);
    };
    double endUs = nowUs_ + timeUs;
    for (; (hasNeighbour_ || hasHog_) && turnAtUs(turn_) < endUs; ++turn_) {
        endUs += turnAtUs(turn_) < nowUs_ ? 0
                 : hasHog_                ? 2000
                                          : std::uniform_real_distribution(300.0, 450.0)(random_);
    }
    busyUs_ += timeUs;
    pass(endUs - nowUs_, kernel.isHeavy, kernel.watts);
}

} // namespace vkdyno::test

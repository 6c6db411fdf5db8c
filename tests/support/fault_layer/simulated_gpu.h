#pragma once

#include <cstdint>
#include <mutex>
#include <random>
#include <string_view>
#include <vector>

namespace vkdyno::test {

/// Whether FAULT_DEVICE has that word. tests/support/faults.h lists them.
bool plays(std::string_view word);

/// What a dispatch of some shader costs at the highest clock.
struct SimulatedKernel {
    double fixedUs = 3;
    double groupUs = 0;
    bool isMemoryBound = false;
    /// Whether it heats the device.
    bool isHeavy = true;
    /// Nobody reads what it writes, and lavapipe would take long.
    bool isSkipped = false;

    double watts = 300;

    static SimulatedKernel of(const std::vector<std::uint32_t>& words);
};

/// A GPU's clock and its neighbour, in a time of its own that moves only with the work that it is given.
class SimulatedGpu {
public:
    static constexpr double highestMhz = 2100;

    /// There is one for the process. Hold the mutex to use it.
    static SimulatedGpu& shared();
    std::mutex mutex;

    /// Idle and cold, with the seed of FAULT_SEED.
    void restart();
    void run(const SimulatedKernel& kernel, double groups);
    void rest(double microseconds);

    double nowUs() const { return nowUs_; }
    double mhz() const;
    /// As a real counter, it moves ten times a second.
    double countedJoules() const { return countedJoules_; }
    /// As NVML's bits.
    unsigned long long reasons() const;

private:
    bool isIdle() const;
    double capShare() const;
    void pass(double microseconds, bool isHeavy, double watts);

    std::mt19937 random_;
    double nowUs_ = 0;
    double busyUs_ = 0;
    double heatUs_ = 0;
    double joules_ = 0;
    double countedJoules_ = 0;
    /// How many steps the clock has wandered down.
    int steps_ = 0;
    double nextStepUs_ = 0;
    /// Counts the neighbour's turns.
    std::int64_t turn_ = 0;
    bool boosts_ = false;
    bool isCapped_ = false;
    bool isLow_ = false;
    bool dozes_ = false;
    bool hasNeighbour_ = false;
    bool hasHog_ = false;
};

} // namespace vkdyno::test

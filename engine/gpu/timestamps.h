#pragma once

#include <cstdint>
#include <vector>

namespace vkdyno::gpu {

/// How a queue's timestamps turn into time.
struct TimestampScale {
    std::uint32_t validBits = 64;
    double nanosecondsPerTick = 1;

    /// Microseconds from the first reading to each. The counter may wrap once between two neighbours.
    std::vector<double> timeline(const std::vector<std::uint64_t>& ticks) const {
        const std::uint64_t mask = validBits >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << validBits) - 1;
        std::vector<double> times(ticks.size());
        std::uint64_t elapsed = 0;
        for (std::size_t index = 1; index < ticks.size(); ++index) {
            elapsed += (ticks[index] - ticks[index - 1]) & mask;
            times[index] = static_cast<double>(elapsed) * nanosecondsPerTick / 1000;
        }
        return times;
    }
};

} // namespace vkdyno::gpu

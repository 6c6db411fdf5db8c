#pragma once

#include "records/figure.h"

#include <algorithm>
#include <deque>
#include <optional>

namespace vkdyno {

// What the monitor knows beside the times. Shares are fractions.

inline std::optional<double> valueOf(const Figure& figure) {
    return figure.available() ? std::optional(figure.value) : std::nullopt;
}

/// Of the whole device.
struct DeviceInputs {
    Figure memoryUsed;
    Figure memoryAvailable;
    Figure memoryShare;
    Figure utilisation;
    Figure clockMhz;
    Figure powerW;
    Figure temperatureC;
    /// The highest clock since the monitor began, and what the driver blames for a lower one.
    double highestClockMhz = 0;
    std::string heldDownBy;
    /// Whether the clock has been held down, or under that highest, within the last second.
    bool isThrottled = false;
    /// The highest clock over the lowest, in the last second or two.
    double clockSwing = 1;
    /// The lowest since it was last not throttled.
    double lowestClockMhz = 0;
    /// Whether another process is taking turns on it; nothing if that cannot be told.
    std::optional<bool> shared;

    /// Whether a fall in throughput would be the device's doing, and no fault of an algorithm.
    bool slowsEveryKernel() const {
        return shared.value_or(false) || (isThrottled && lowestClockMhz < 0.75 * highestClockMhz);
    }
};

struct StreamInputs {
    Figure throughput;
    /// Of the probed bandwidth, while the stream runs.
    Figure bandwidthShare;
    /// The bytes that the work needs, over those that went to and from memory.
    Figure cacheEfficiency;
    Figure occupancy;
    Figure laneEfficiency;
};

/// The ratio of two sums, each over the entries added in the last `windowSeconds`.
class RecentRatio {
public:
    /// The latest addition always counts, however old it gets.
    void add(double atSeconds, double over, double under, double windowSeconds) {
        entries_.push_back({atSeconds, over, under});
        over_ += over;
        under_ += under;
        for (; entries_.front().atSeconds < atSeconds - windowSeconds; entries_.pop_front()) {
            over_ -= entries_.front().over;
            under_ -= entries_.front().under;
        }
    }

    std::optional<double> value() const {
        return under_ > 0 ? std::optional(std::max(over_, 0.0) / under_) : std::nullopt;
    }

private:
    struct Entry {
        double atSeconds = 0;
        double over = 0;
        double under = 0;
    };

    std::deque<Entry> entries_;
    double over_ = 0;
    double under_ = 0;
};

} // namespace vkdyno

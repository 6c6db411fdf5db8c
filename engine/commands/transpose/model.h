#pragma once

#include "commands/transpose/tiling.h"

namespace vkdyno {

/// What the model knows of a device. A figure that was not probed has a usual value.
struct DeviceModel {
    /// Has assumed capacities for the compute units, unless `knowsUnits`.
    DeviceProfile profile;
    bool knowsUnits = false;
    /// Without a probed bandwidth, candidates are ranked and no time is predicted.
    bool knowsBandwidth = false;
    double bytesPerUs = 0;
    double instructionsPerUs = 0;
    double launchUs = 0;
    double latencyUs = 0;
    double cachedBytes = 0;
    std::uint64_t sectorBytes = 0;
    std::uint64_t lineBytes = 0;
    /// What was not probed, in words.
    std::vector<std::string> assumed;

    static DeviceModel of(const DeviceProfile& profile);
    /// Small elements in rows of odd length need large tiles, of which some devices hold more on that queue.
    bool prefersComputeQueue(const Axes& axes) const;
};

struct Prediction {
    /// The share of the lanes that move an element of their own, averaged over loads and stores.
    double laneEfficiency = 1;
    /// The memory sectors that the tiles touch, over the fewest that hold the data.
    double sectors = 1;
    std::optional<double> occupancy;
    /// The workgroups over those that the device could hold at once, at most 1.
    std::optional<double> deviceFill;
    /// What candidates are ranked by. It is the predicted time, if there is one.
    double cost = 0;
    std::optional<double> timeUs;
};

/// The launch cost, plus a blend of the times for memory traffic, for waiting and for issuing. The weights
/// are rounded from a fit to the timings of about 100 mostly random shapes on an H100. `bankSlowdown` is from
/// padAgainstConflicts().
Prediction predict(const Axes& axes, const Tiling& tiling, double bankSlowdown, const DeviceModel& device);

} // namespace vkdyno

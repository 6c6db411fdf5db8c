#include "commands/transpose/model.h"

#include "base/units.h"
#include "measure/occupancy.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace vkdyno {
namespace {

// These weights are pure numbers. All that has a unit comes from the device.

/// What runs of one line cost in memory beyond a copy. It falls with the root of their length.
constexpr double shortReadCost = 0.125;
constexpr double shortWriteCost = 0.2;
/// What a neighbouring tile touches too comes from the cache, at these parts of the cost.
constexpr double sharedSectorCost = 0.1;
constexpr double sharedLineReadCost = 1.0 / 32;
constexpr double sharedLineWriteCost = 1.0 / 64;
/// A workgroup lives for so many memory latencies, a little longer for each pass of loads or stores, and
/// longer still if there are few others in its unit to overlap with.
constexpr double latenciesInLife = 2.5;
constexpr double latenciesForPass = 1.0 / 16;
constexpr double latenciesAlone = 3;
/// Finding an address and using it; and taking an element through shared memory.
constexpr double instructionsForAccess = 12;
constexpr double instructionsForStaging = 8;
/// A shifted load is two, and then the shift.
constexpr double accessesForShifted = 3;

double real(std::uint64_t count) {
    return static_cast<double>(count);
}

/// The sectors or lines that a run touches on average, over those that it would fill. All is in bytes.
double touchedBy(std::uint64_t length, std::uint64_t grain, std::uint64_t piece) {
    return 1 + real(piece - std::gcd(piece, grain)) / real(length);
}

/// The blocks that so many consecutive workgroups cover together.
Shape blocksOfWindow(const Axes& axes, const Tiling& tiling, std::uint64_t groups) {
    Shape blocks = tiling.blocks;
    for (auto digit = tiling.grid.begin(); digit != tiling.grid.end() && groups > 1; ++digit) {
        blocks[digit->axis] =
            std::min(axes.extents[digit->axis], blocks[digit->axis] * std::min(digit->count, groups));
        groups /= digit->count;
    }
    return blocks;
}

/// The traffic to memory, over a copy's. The cache joins the runs of tiles that are moved at about the same
/// time.
double trafficOf(const Axes& axes, const Tiling& tiling, double sectors, const DeviceModel& device) {
    const double tileBytes = real(tiling.volume() * axes.elementBytes);
    const Shape window =
        blocksOfWindow(axes, tiling, static_cast<std::uint64_t>(device.cachedBytes / 4 / tileBytes));
    const std::uint64_t size = axes.elementBytes;
    const auto shortness = [&](const std::vector<std::size_t>& order) {
        return std::sqrt(real(device.lineBytes) / real(Runs::of(axes, window, order).length * size));
    };
    const double linesRead =
        touchedBy(tiling.reads.length * size, tiling.reads.grain * size, device.lineBytes);
    const double linesWritten =
        touchedBy(tiling.writes.length * size, std::lcm(tiling.writes.grain, tiling.alignment) * size,
                  device.lineBytes);
    return 1 + shortReadCost * shortness(axes.inputOrder()) + shortWriteCost * shortness(axes.outputOrder) +
           sharedSectorCost * (sectors - 1) + sharedLineReadCost * (linesRead - 1) +
           sharedLineWriteCost * (linesWritten - 1);
}

} // namespace

DeviceModel DeviceModel::of(const DeviceProfile& profile) {
    DeviceModel model{profile, profile.computeUnits > 0 && profile.probed.contains(aspects::threadsPerUnit),
                      profile.probed.contains(aspects::copyBandwidth)};
    const auto figure = [&](const std::string& aspect, double usual, const char* unit, const char* what) {
        if (!profile.probed.contains(aspect)) {
            model.assumed.push_back(fmt::format("{} of {}", what, readableQuantity(usual, unit)));
        }
        return profile.probedFigure(aspect).value_or(usual);
    };
    model.bytesPerUs = 1000 * figure(aspects::copyBandwidth, 200, "GB/s", "a bandwidth");
    // The peak counts a multiply-add as two.
    model.instructionsPerUs = 500 * figure(aspects::peak("fp32"), model.bytesPerUs / 50, "GFLOP/s", "a peak");
    model.launchUs = figure(aspects::launchCost, 2, "us", "a launch");
    model.latencyUs = figure(aspects::memoryLatency, 400, "ns", "a latency") / 1000;
    model.cachedBytes = figure(aspects::cachedFootprint, 4 << 20, "B", "a cache");
    model.sectorBytes =
        std::bit_ceil(static_cast<std::uint64_t>(figure(aspects::cacheSector, 32, "B", "sectors")));
    model.lineBytes = static_cast<std::uint64_t>(figure(aspects::cacheLine, 128, "B", "lines"));
    if (!model.knowsUnits) {
        model.assumed.emplace_back("enough compute units to hide the latency");
        const double inFlight = 3 * latenciesInLife * model.bytesPerUs * model.latencyUs;
        model.profile.computeUnits = static_cast<std::uint32_t>(std::ceil(inFlight / profile.maxSharedBytes));
        model.profile.probed[aspects::threadsPerUnit] = 2.0 * profile.maxInvocations;
        model.profile.probed[aspects::sharedPerUnit] = profile.maxSharedBytes;
    }
    return model;
}

bool DeviceModel::prefersComputeQueue(const Axes& axes) const {
    const auto isOdd = [&](std::size_t axis) { return axes.extents[axis] * axes.elementBytes % 4 != 0; };
    return !axes.keepsRows() && isOdd(0) && isOdd(axes.outputOrder.front()) &&
           profile.probedFigure(aspects::sharedOnComputeQueue) >
               1.25 * profile.probedFigure(aspects::sharedPerUnit).value_or(INFINITY);
}

Prediction predict(const Axes& axes, const Tiling& tiling, double bankSlowdown, const DeviceModel& device) {
    const double elements = real(axes.elements());
    const double tiles = real(tiling.tiles(axes));
    const std::uint64_t lanes = device.profile.subgroupSize;
    // A tile's accesses are one run of lanes. The blocks at an edge issue as many as the others.
    const auto efficiencyOf = [&](std::uint64_t accesses, std::uint64_t width) {
        return std::min(1.0, elements / real(width) / (tiles * real(roundedUp(accesses, lanes))));
    };
    const double ofLoads = efficiencyOf(tiling.loads(), tiling.loadWidth);
    const double ofStores = efficiencyOf(tiling.stores(), tiling.storeWidth);
    const double sectorsRead = tiles * real(tiling.volume()) / elements *
                               (touchedBy(tiling.reads.length * axes.elementBytes,
                                          tiling.reads.grain * axes.elementBytes, device.sectorBytes) +
                                (tiling.staged ? real(tiling.halo()) / real(tiling.writes.length) : 0));
    Prediction prediction{(ofLoads + ofStores) / 2, (sectorsRead + 1) / 2};

    const DispatchShape shape{.threadsInGroup = tiling.threads,
                              .sharedBytes = tiling.slots() * axes.elementBytes,
                              .isOnComputeQueue = device.prefersComputeQueue(axes)};
    const double occupancy = modelOccupancy(shape, device.profile)->share;
    const double inUnit =
        occupancy * *device.profile.probedFigure(aspects::threadsPerUnit) / real(tiling.threads);
    const double waves = tiles / (inUnit * device.profile.computeUnits);
    if (device.knowsUnits) {
        prediction.deviceFill = std::min(1.0, waves);
        prediction.occupancy = occupancy * *prediction.deviceFill;
    }
    const double passes =
        real(dividedUp(tiling.loads(), tiling.threads) + dividedUp(tiling.stores(), tiling.threads));
    const double waitingUs = std::max(1.0, waves) * device.latencyUs *
                             (latenciesInLife + latenciesForPass * passes + latenciesAlone / inUnit);
    const double memoryUs = 2 * elements * axes.elementBytes / device.bytesPerUs *
                            trafficOf(axes, tiling, prediction.sectors, device);
    const double accesses =
        (tiling.hasShiftedLoads() ? accessesForShifted : 1) / (real(tiling.loadWidth) * ofLoads) +
        1 / (real(tiling.storeWidth) * ofStores);
    const double issuingUs =
        elements / device.instructionsPerUs *
        (instructionsForAccess * accesses + (tiling.staged ? instructionsForStaging * bankSlowdown : 0));
    // The longest of the three decides, and the others add a little as they come near it.
    const auto cubed = [](double time) { return time * time * time; };
    prediction.cost = device.launchUs + std::cbrt(cubed(memoryUs) + cubed(waitingUs) + cubed(issuingUs));
    if (device.knowsBandwidth) {
        prediction.timeUs = prediction.cost;
    }
    return prediction;
}

} // namespace vkdyno

#include "measure/clock_guard.h"

#include "measure/statistics.h"

#include <fmt/format.h>

#include <algorithm>

namespace vkdyno {
namespace {

/// How far the reference may stray before the clock counts as changed.
constexpr double referenceTolerance = 0.015;
/// The driver's reading is coarser, and lags.
constexpr double driverTolerance = 0.1;
/// An H100 leaves its idle clock after 160 to 320 ms of continuous work, and shows no sign of it before.
constexpr double leastWarmUpUs = 500'000;
constexpr double plateauUs = 150'000;
constexpr double longestWarmUpUs = 2'000'000;
constexpr double warmUpBatchUs = 10'000;

bool isIdle(const std::optional<gpu::DriverClock>& clock) {
    return clock && clock->isIdle();
}

} // namespace

Timings ClockGuard::runFor(double microseconds) {
    // Interruptions only ever add time, so the fastest of a few tells the clock.
    constexpr double fewest = 3;
    constexpr double most = 512;
    const double samples = latestUs_ > 0 ? std::clamp(microseconds / latestUs_, fewest, most) : fewest;
    Timings timings = reference_.run({static_cast<std::uint32_t>(samples)});
    latestUs_ = std::ranges::min(timings.samplesUs);
    return timings;
}

bool ClockGuard::isLow(double referenceUs, const std::optional<gpu::DriverClock>& clock) const {
    return referenceUs > heldUs_ * (1 + referenceTolerance) ||
           (clock && heldClock_ && clock->nowMhz < heldClock_->nowMhz * (1 - driverTolerance));
}

void ClockGuard::settleAt(double referenceUs, const std::optional<gpu::DriverClock>& clock) {
    heldUs_ = referenceUs;
    heldClock_ = clock;
    bestUs_ = bestUs_ == 0 ? referenceUs : std::min(bestUs_, referenceUs);
}

void ClockGuard::raise(const std::stop_token& stop) {
    double busyUs = 0;
    double improvedAtUs = 0;
    double fastestUs = std::numeric_limits<double>::infinity();
    while (!stop.stop_requested()) {
        const double spanUs = runFor(busyUs == 0 ? 0 : warmUpBatchUs).spanUs;
        const auto clock = driver_();
        busyUs += std::max(spanUs, 1.0);
        if (latestUs_ < fastestUs * (1 - referenceTolerance / 3)) {
            fastestUs = latestUs_;
            improvedAtUs = busyUs;
        }
        const bool recovered = heldUs_ > 0 && !isLow(latestUs_, clock);
        if (recovered && latestUs_ >= heldUs_ * (1 - referenceTolerance)) {
            return;
        }
        const bool levelled = busyUs >= leastWarmUpUs && busyUs - improvedAtUs >= plateauUs && !isIdle(clock);
        if (levelled || busyUs >= longestWarmUpUs) {
            settleAt(latestUs_, clock);
            return;
        }
    }
}

bool ClockGuard::holds() {
    runFor(0);
    return !isLow(latestUs_, driver_()) && latestUs_ >= heldUs_ * (1 - referenceTolerance);
}

std::optional<std::string> ClockGuard::shortfall() const {
    if (isIdle(heldClock_)) {
        return fmt::format("the GPU's clock stayed at {:.0f} of {:.0f} MHz", heldClock_->nowMhz,
                           heldClock_->highestMhz);
    }
    if (heldUs_ > bestUs_ * (1 + referenceTolerance)) {
        return fmt::format("the GPU's clock is {:.0f}% below what it was earlier",
                           100 * (1 - bestUs_ / heldUs_));
    }
    return std::nullopt;
}

bool ClockGuard::isShared() {
    // Long enough for several of a scheduler's time slices. A compositor's odd frame does not show twice
    // running.
    constexpr double probeUs = 8000;
    constexpr double leastOwnShare = 0.7;
    const auto isInterrupted = [&] {
        const Timings timings = runFor(probeUs);
        return median(timings.samplesUs) * static_cast<double>(timings.samplesUs.size()) <
               leastOwnShare * timings.spanUs;
    };
    return isInterrupted() ? isInterrupted() : false;
}

} // namespace vkdyno

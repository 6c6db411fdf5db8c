#include "measure/explanation.h"

#include <numeric>
#include <thread>

namespace vkdyno {

namespace {

struct Busy {
    double runs = 0;
    double timeUs = 0;
};

Busy keepBusy(Runnable& runnable, double spanUs, const std::stop_token& stop) {
    Busy busy;
    for (std::uint32_t samples = 1; spanUs > 0 && !stop.stop_requested();) {
        const Timings timings = runnable.run({samples});
        busy.runs += samples;
        busy.timeUs += std::reduce(timings.samplesUs.begin(), timings.samplesUs.end());
        spanUs -= std::max(timings.spanUs, 1.0);
        samples = samplesPerRound(timings);
    }
    return busy;
}

} // namespace

Counters readCounters(GpuRunnable& runnable, gpu::Telemetry& telemetry, const SamplingSetup& setup) {
    if (!setup.guard || setup.flush || runnable.plan().needsRestoring()) {
        return {};
    }
    // A reading may be 100 ms old, so the first span is only there to put the same work behind both readings.
    telemetry.activity();
    setup.guard->raise(setup.stop);
    keepBusy(runnable, 250'000, setup.stop);
    if (!telemetry.activity()) {
        return {};
    }
    const auto [runs, busyUs] = keepBusy(runnable, 500'000, setup.stop);
    const std::optional<gpu::Activity> activity = telemetry.activity();
    if (!activity || busyUs <= 0 || setup.stop.stop_requested() || setup.guard->isShared()) {
        return {};
    }
    // The counter also averages over the gaps between submissions.
    const double busyShare = std::min(1.0, busyUs / 1e6 / activity->seconds);
    return {Figure::measured(std::min(1.0, activity->occupancy / busyShare), ""),
            Figure::measured(activity->dramBytes / runs, "B")};
}

IdleTime timeFromIdle(Runnable& runnable, const ClockGuard::DriverReading& driver, const SamplingSetup& setup,
                      double seconds) {
    using namespace std::chrono_literals;
    if (!setup.guard) {
        return {};
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    std::optional<gpu::DriverClock> clock;
    for (bool hasSunk = false; !hasSunk && std::chrono::steady_clock::now() < deadline;) {
        std::this_thread::sleep_for(100ms);
        if (setup.stop.stop_requested()) {
            return {};
        }
        const auto earlier = std::exchange(clock, driver());
        hasSunk = earlier && clock && clock->isIdle() && clock->nowMhz == earlier->nowMhz;
    }
    Timings timings = runnable.run({.before = setup.flush});
    // A long run raises the clock itself, so there the first one is all that can be had.
    if (const std::uint32_t samples = samplesPerRound(timings); samples > 1) {
        timings = runnable.run({.samples = samples, .before = setup.flush});
    }
    return {Figure::measured(median(timings.samplesUs), "us"),
            clock ? Figure::measured(clock->nowMhz, "MHz") : Figure::unavailable("MHz")};
}

} // namespace vkdyno

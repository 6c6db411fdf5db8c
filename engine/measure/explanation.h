#pragma once

#include "measure/bench.h"

/// What takes seconds to find out about a workload, and so is found out only on request.
namespace vkdyno {

/// What the hardware's counters saw while it ran.
struct Counters {
    Figure occupancy = Figure::unavailable("");
    /// In one run.
    Figure dramBytes = Figure::unavailable("B");
};

/// Runs it for about a second. The counters are the whole device's, so they are unavailable if untimed
/// work, such as restoring data or flushing the caches, comes between the runs.
Counters readCounters(GpuRunnable& runnable, gpu::Telemetry& telemetry, const SamplingSetup& setup);

struct IdleTime {
    Figure timeUs = Figure::unavailable("us");
    Figure clockMhz = Figure::unavailable("MHz");
};

/// Leaves the device alone until its clock has sunk, or for `seconds`, and then takes too few samples to
/// raise it.
IdleTime timeFromIdle(Runnable& runnable, const ClockGuard::DriverReading& driver, const SamplingSetup& setup,
                      double seconds = 7);

} // namespace vkdyno

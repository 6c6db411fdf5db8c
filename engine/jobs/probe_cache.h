#pragma once

#include "core/device_profile.h"
#include "jobs/recorder.h"
#include "probe/probe.h"

/// The ceilings of each device and driver, kept in the user's cache folder from one job to the next.
namespace vkdyno {

/// Nothing if none were kept, or they are damaged.
std::optional<ProbedFigures> cachedCeilings(const DeviceProfile& device);

/// Probes, and keeps the ceilings unless there is a reason to doubt them, which it notes. Nothing if it was
/// stopped. Only a probe of everything records its own tables.
std::optional<ProbedFigures> probeAndCache(Bench& bench, ProbeDepth depth, Recorder& recorder);

} // namespace vkdyno

#pragma once

#include "jobs/compare/comparison.h"
#include "jobs/setup.h"

namespace vkdyno {

/// Checks two problems, compares their outputs, and times them in turns until the verdict is confirmed. It
/// records the samples under `name`. Nothing if it was stopped. Bad input is thrown.
std::optional<Comparison> compareLive(const std::string& name, const Planner& a, const Planner& b,
                                      double threshold, JobSetup& setup, Recorder& recorder);

} // namespace vkdyno

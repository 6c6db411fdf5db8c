#pragma once

#include "core/tolerance.h"
#include "run/plan.h"

namespace vkdyno {

/// For floats, unless a check gives its own.
inline constexpr double usualTolerance = 1e-4;

/// The [check] entry for that data, or for the descriptor array that it is in; null if there is none.
const Check* checkFor(const Workload& workload, const std::string& name);

/// What one stage leaves for the next may differ between two right implementations, so it counts only if
/// named.
bool isCompared(const Plan& plan, const DataPlan& data);

Tolerance toleranceFor(const Plan& plan, const std::string& name);

/// Compares two results of DataShape::comparable(). Nothing if all elements pass, else a sentence that names
/// the first that does not. Unless it is strict, a NaN passes where a NaN is expected.
std::optional<std::string> firstDifference(const std::string& name, const DataShape& shape,
                                           const Contents& got, const Contents& expected,
                                           const Tolerance& tolerance);

/// The share of the contents that still holds poison, from 0 to 1.
double unwrittenShare(const Contents& contents);

} // namespace vkdyno

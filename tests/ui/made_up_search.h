#pragma once

#include "made_up_runs.h"

namespace vkdyno::test {

/// The lists of the workload "blur": local_size is 8x8 or 16x4, and TILE is 4, 2 or 1, in that order.
std::vector<Record> parameterRecords();
/// Without a median, a trial that failed.
Record gridTrial(std::int64_t trial, const std::string& localSize, std::int64_t tile,
                 std::optional<double> medianUs, const std::string& problem = "small");
/// A finished search of the cases "small" and "large", with every table. In each, trial 1 is resumed, 2
/// fails, 3 is the fastest but only ties, 4 wins and 5 is cut short. 16x4 with TILE=1 is not tried.
std::vector<Record> finishedSearch(const std::string& command = "tune");

} // namespace vkdyno::test

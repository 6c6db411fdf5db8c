#pragma once

#include "jobs/setup.h"

/// The parts of `run` and `monitor` that use the device, in the job's own process or in its child.
namespace vkdyno {

void runProblem(const Planner& planner, const RunOptions& options, JobSetup& setup, Recorder& recorder);

/// A monitor's row of the results table.
Row streamSummary(const Problem& problem, const Finding& finding, const Row& tally);
/// Runs it once as a monitor would at first, and records nothing.
void checkForWatching(const Planner& planner, JobSetup& setup);
/// `problems` are places among the setup's planners.
void watchProblems(const std::vector<std::size_t>& problems, const MonitorOptions& options, JobSetup& setup,
                   Recorder& recorder);

} // namespace vkdyno

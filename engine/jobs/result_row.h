#pragma once

#include "jobs/recorder.h"
#include "measure/result.h"

namespace vkdyno {

/// A row of the results table: the problem and its sizes, the result, and the pipeline that was timed.
/// The columns after `configuration` came later than users' sizes of the same name, so there they give way.
Row resultRow(const Problem& problem, const Configuration& configuration, const Result& result,
              const Row& extra = {}, const Row& later = {});

/// Notes what is wrong with a result or doubtful about it, and sets the job's ending accordingly.
void noteResult(const std::string& title, const Result& result, Recorder& recorder);

} // namespace vkdyno

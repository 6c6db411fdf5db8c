#pragma once

#include "measure/result.h"

namespace vkdyno {

/// A row of the results table: the problem and its sizes, the result, and the pipeline that was timed.
/// The columns after `configuration` came later than users' sizes of the same name, so there they give way.
Row resultRow(const Problem& problem, const Configuration& configuration, const Result& result,
              const Row& extra = {}, const Row& later = {});

} // namespace vkdyno

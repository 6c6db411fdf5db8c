#pragma once

#include "workload/workload.h"

/// The pipelines that show ways of passing data between stages.
namespace vkdyno {

/// `clamped` is 2 * `input` + 1, clamped to [0, 8], and `sum` is its total.
void completeBuffer(Workload& workload);

} // namespace vkdyno

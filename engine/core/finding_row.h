#pragma once

#include "core/record.h"
#include "core/status.h"

namespace vkdyno {

/// From the columns `status` and `reason`. A status that is not known counts as failed.
Finding findingOf(const Row& row);

} // namespace vkdyno

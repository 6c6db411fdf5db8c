#pragma once

#include "run/plan.h"

namespace vkdyno {

/// Runs the workload's reference workload once on the plan's inputs, and returns what it wrote under the
/// plan's data names. The reference borrows any data entry or value that it does not give itself.
NamedContents runReference(const Plan& plan, const gpu::Device& device);

} // namespace vkdyno

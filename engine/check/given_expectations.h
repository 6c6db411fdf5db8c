#pragma once

#include "check/expectations.h"

namespace vkdyno {

/// What the workload itself supplies for the plan's inputs: its expected files, its reference's outputs and
/// its plug-ins' twins'. Throws if any of it cannot be of that plan's data.
Expectations givenExpectations(const Plan& plan, const gpu::Device& device);

} // namespace vkdyno

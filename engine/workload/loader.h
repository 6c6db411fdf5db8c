#pragma once

#include "workload/workload.h"

namespace vkdyno {

/// Reads a workload file, and the reference workload that it names. Shaders and data files are not opened.
Workload loadWorkload(const Path& file);

/// The same for text that stands in for `file`.
Workload parseWorkload(const std::string& text, const Path& file);

} // namespace vkdyno

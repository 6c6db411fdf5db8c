#pragma once

#include "report/report.h"

namespace vkdyno {

/// A table in aligned columns, under the run's device and above its notes. `run` may be null.
void writeText(const RunLog* run, const Table& table, bool markdown, const TextSink& out);

} // namespace vkdyno

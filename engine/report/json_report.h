#pragma once

#include "report/report.h"

namespace vkdyno {

/// One object: `rows`, and for a run its `run`, `options` and `notes`. `run` may be null.
void writeJson(const RunLog* run, const Table& table, const TextSink& out);

} // namespace vkdyno

#pragma once

#include "report/report.h"

namespace vkdyno {

/// A search's trials in the T4 results format 1.0.0, which other tuners and their analysis tools read.
void writeT4(const RunLog& run, const TextSink& out);

} // namespace vkdyno

#pragma once

#include "report/report.h"

namespace vkdyno {

/// Throws if the command or the table is known to have no times. `table` is empty for the usual one.
void checkHoldsTimes(std::string_view command, std::string_view table);

/// A table of times as Google Benchmark's JSON: an entry for each result, or a repetition for each sample.
void writeGoogleBenchmark(const RunLog& run, std::string_view table, const TextSink& out);

} // namespace vkdyno

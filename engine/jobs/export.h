#pragma once

#include "core/files.h"
#include "report/report.h"

namespace vkdyno {

/// Prints one of the run's tables; an empty name means its default. Throws if the run has no such table.
void exportRun(const RunLog& run, const std::string& table, Format format, const TextSink& out);

/// The same into a file, which is replaced only by a complete report.
void exportRunToFile(const RunLog& run, const std::string& table, Format format, const Path& file);

} // namespace vkdyno

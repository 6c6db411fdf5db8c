#pragma once

#include "report/report.h"

namespace vkdyno {

/// One page that needs no other file and no script. It has the whole of a table that is named; for an empty
/// name, the first rows of the usual one.
void writeHtml(const RunLog& run, std::string_view table, const TextSink& out);

/// A page of a table that belongs to no run.
void writeHtml(const Table& table, const TextSink& out);

} // namespace vkdyno

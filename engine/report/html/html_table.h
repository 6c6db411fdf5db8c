#pragma once

#include "report/report.h"

namespace vkdyno::report {

/// Every row and column.
void writeWholeTable(const Table& table, const TextSink& out);

/// The columns that hold something, and the first rows. If there are more, it says how to get them.
void writeTableExcerpt(const Table& table, std::size_t mostRows, const TextSink& out);

} // namespace vkdyno::report

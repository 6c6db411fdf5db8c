#pragma once

#include "report/report.h"
#include "support/workloads.h"

namespace vkdyno::test {

/// A run on "Card" with "Driver 1", one setting and one warning, and no results yet.
RunLog emptyRun(const std::string& command, const std::string& mainTable);
/// One slower workload, one that is the same and one that is wrong. The first has samples, and a discarded
/// attempt at 9000 us.
RunLog madeUpComparison();
/// A steady 100 us, but for one sample of 900 us.
RunLog madeUpLongMonitor(std::size_t samples);

std::string exported(const RunLog& run, Format format, const std::string& table = "");

/// Where a page is not well-formed XML, or has what could run or fetch something; empty if nowhere.
std::string faultOfPage(const std::string& page);
/// The text in each element of that name.
Strings textsOfElements(const std::string& page, const QString& name);

} // namespace vkdyno::test

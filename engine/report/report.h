#pragma once

#include "chart/chart.h"
#include "records/table.h"

#include <functional>

namespace vkdyno {

enum class Format { Table, Csv, Json, Markdown, T4, Html, GoogleBenchmark, TraceEvents };

struct FormatEntry {
    Format format = Format::Table;
    /// As `--format` takes it.
    std::string name;
    /// What its files end in, without the point.
    std::string extension;
    std::string title;
};

const std::vector<FormatEntry>& formats();

using ChartsOf = Charts (*)(const RunLog&);

/// Takes a report piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// The table that a report shows unless another is asked for: the run's main one, or its overview for people.
/// In the Table format, which is for a terminal, a run of raw samples shows its summary.
std::string defaultTable(const RunLog& run, Format format);

/// Throws unless the format can hold that table.
void checkFormatFits(Format format, const TableSchema& table);

/// Prints one table of a run, with what the run says about its device and its own reliability. An empty name
/// means its default. Throws if the run cannot have such a table. The Table format is narrowed to `width`
/// characters, unless that is 0.
void writeReport(const RunLog& run, std::string_view table, Format format, ChartsOf chartsOf,
                 const TextSink& out, std::size_t width = 0);

/// Prints a table that belongs to no run, such as the list of devices.
void writeTable(const Table& table, Format format, const TextSink& out, std::size_t width = 0);

} // namespace vkdyno

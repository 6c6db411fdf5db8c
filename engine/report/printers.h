#pragma once

#include "report/report.h"

class QJsonValue;

/// One function for each format.
namespace vkdyno {

/// A table in aligned columns, under the run's device and above its notes. `run` may be null.
void writeText(const RunLog* run, const Table& table, bool markdown, std::size_t width, const TextSink& out);

/// Null for an empty cell or an unavailable figure.
QJsonValue jsonValue(const Cell& cell);

/// One object: `rows`, and for a run its `run`, `options`, `label` and `notes`. `run` may be null.
void writeJson(const RunLog* run, const Table& table, const TextSink& out);

/// A table of times as Google Benchmark's JSON: an entry for each result, or a repetition for each sample.
void writeGoogleBenchmark(const RunLog& run, std::string_view table, const TextSink& out);

/// A search's trials in the T4 results format 1.0.0, which other tuners and their analysis tools read.
void writeT4(const RunLog& run, const TextSink& out);

/// A traced program's timeline in the Trace Event format, which Perfetto opens.
void writeTraceEvents(const RunLog& run, const TextSink& out);

/// One page that needs no other file and no script. It has the whole of a table that is named; for an empty
/// name, the first rows of the usual one.
void writeHtml(const RunLog& run, std::string_view table, Charts charts, const TextSink& out);

/// A page of a table that belongs to no run.
void writeHtml(const Table& table, const TextSink& out);

} // namespace vkdyno

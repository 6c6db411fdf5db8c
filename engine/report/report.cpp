#include "report/report.h"

#include "base/error.h"
#include "base/names.h"
#include "records/run_header.h"
#include "records/trace_tables.h"
#include "report/csv_writer.h"
#include "report/printers.h"

namespace vkdyno {
namespace {

void writeAs(Format format, const RunLog* run, const Table& table, std::size_t width, const TextSink& out) {
    if (format == Format::Json) {
        writeJson(run, table, out);
    } else if (format == Format::Csv) {
        CsvWriter csv(table.columns(), run, out);
        for (const Record& record : table.records()) {
            csv.write(record);
        }
    } else {
        writeText(run, table, format == Format::Markdown, width, out);
    }
}

} // namespace

const std::vector<FormatEntry>& formats() {
    static const std::vector<FormatEntry> entries{
        {Format::Table, "table", "txt", "Text"},
        {Format::Csv, "csv", "csv", "CSV"},
        {Format::Json, "json", "json", "JSON"},
        {Format::Markdown, "md", "md", "Markdown"},
        {Format::Html, "html", "html", "HTML page with charts"},
        {Format::GoogleBenchmark, "gbench", "json", "Google Benchmark JSON"},
        {Format::T4, "t4", "json", "T4 tuning results"},
        {Format::TraceEvents, "trace", "json", "Trace Event timeline, for Perfetto"}};
    return entries;
}

std::string defaultTable(const RunLog& run, Format format) {
    if (format == Format::T4) {
        return tables::trials;
    }
    if ((format == Format::Table || format == Format::Markdown || format == Format::Html) &&
        run.table(tables::overview).rowCount() > 0) {
        return tables::overview;
    }
    std::string main = RunHeader::of(run).mainTable;
    const auto& records = run.table(main).records();
    const bool rawSamples = records.empty() ? main != tables::changes : !records.front().series.empty();
    // A run may be stopped between its results and their explanation.
    const bool unexplained = main == tables::explain && records.empty();
    const bool summarises =
        format == Format::Table || format == Format::Html || format == Format::GoogleBenchmark;
    if ((unexplained || (summarises && rawSamples)) && run.table(tables::results).rowCount() > 0) {
        return tables::results;
    }
    return main;
}

void checkFormatFits(Format format, const TableSchema& table) {
    if (format == Format::GoogleBenchmark && !table.holdsTimes()) {
        badInput({},
                 "the format gbench holds the times of workloads, and the table '{}' has none; choose "
                 "another format",
                 table.name);
    }
    if (format == Format::TraceEvents && table.name != tables::kernels && table.name != tables::timeline) {
        badInput({},
                 "the format trace holds the timeline of 'trace', not the table '{}'; choose another format",
                 table.name);
    }
    if (format == Format::T4 && table.name != tables::trials) {
        badInput({}, "the format t4 holds the trials of 'tune', not the table '{}'; choose another format",
                 table.name);
    }
}

void writeReport(const RunLog& run, std::string_view table, Format format, ChartsOf chartsOf,
                 const TextSink& out, std::size_t width) {
    const std::string shown = table.empty() ? defaultTable(run, format) : std::string(table);
    if (format != Format::T4 && !table.empty() && run.table(table).columns().empty()) {
        badInput({}, "run {} has no table '{}'; {}", run.number(), table, suggest(table, run.tableNames()));
    }
    if (const TableSchema& schema = run.table(shown).schema(); !schema.name.empty()) {
        checkFormatFits(format, schema);
    }
    if (format == Format::T4) {
        writeT4(run, out);
    } else if (format == Format::TraceEvents) {
        writeTraceEvents(run, out);
    } else if (format == Format::Html) {
        writeHtml(run, table, chartsOf(run), out);
    } else if (format == Format::GoogleBenchmark) {
        writeGoogleBenchmark(run, shown, out);
    } else {
        writeAs(format, &run, run.table(shown), width, out);
    }
}

void writeTable(const Table& table, Format format, const TextSink& out, std::size_t width) {
    checkFormatFits(format, table.schema());
    if (format == Format::Html) {
        writeHtml(table, out);
    } else {
        writeAs(format, nullptr, table, width, out);
    }
}

} // namespace vkdyno

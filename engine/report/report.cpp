#include "report/report.h"

#include "core/run_header.h"
#include "report/csv_writer.h"
#include "report/json_report.h"
#include "report/text_report.h"

namespace vkdyno {
namespace {

void writeAs(Format format, const RunLog* run, const Table& table, const TextSink& out) {
    if (format == Format::Json) {
        writeJson(run, table, out);
    } else if (format == Format::Csv) {
        CsvWriter csv(table.columns(), run ? std::optional(RunHeader::of(*run)) : std::nullopt, out);
        for (const Record& record : table.records()) {
            csv.write(record);
        }
    } else {
        writeText(run, table, format == Format::Markdown, out);
    }
}

} // namespace

std::string defaultTable(const RunLog& run, Format format) {
    if ((format == Format::Table || format == Format::Markdown) &&
        run.table(tables::overview).rowCount() > 0) {
        return tables::overview;
    }
    std::string main = RunHeader::of(run).mainTable;
    const auto& records = run.table(main).records();
    const bool rawSamples = records.empty() || !records.front().series.empty();
    // A run may be stopped between its results and their explanation.
    const bool unexplained = main == tables::explain && records.empty();
    if ((unexplained || (format == Format::Table && rawSamples)) &&
        run.table(tables::results).rowCount() > 0) {
        return tables::results;
    }
    return main;
}

void writeReport(const RunLog& run, std::string_view table, Format format, const TextSink& out) {
    writeAs(format, &run, run.table(table), out);
}

void writeTable(const Table& table, Format format, const TextSink& out) {
    writeAs(format, nullptr, table, out);
}

} // namespace vkdyno

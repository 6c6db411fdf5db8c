#include "jobs/export.h"

#include "core/names.h"
#include "monitor/tables.h"

namespace vkdyno {
namespace {

/// A monitor that had nothing to tell recorded no such table, and a script that asks for it still gets its
/// columns.
std::optional<RunLog> withEmptyTable(const RunLog& run, const std::string& table) {
    static const std::map<std::string, std::vector<Series>> columns{
        {tables::events, {{"elapsed_s"}, {"index"}, {"kind"}, {"flag"}, {"ratio"}, {"text"}}},
        {tables::advice, {{"elapsed_s"}, {"index"}, {"recommendation"}, {"title"}, {"text"}, {"tunable"}}}};
    if (RunHeader::of(run).mainTable != tables::monitor || !columns.contains(table) ||
        contains(run.tableNames(), table)) {
        return std::nullopt;
    }
    RunLog quiet = run;
    quiet.append({table, {{{"workload", ""}, {"case", ""}}}, columns.at(table), 0, run.number()});
    return quiet;
}

} // namespace

void exportRun(const RunLog& run, const std::string& table, Format format, const TextSink& out) {
    if (const std::optional<RunLog> quiet = withEmptyTable(run, table)) {
        writeReport(*quiet, table, format, out);
        return;
    }
    const std::string usual = defaultTable(run, format);
    if (!table.empty() && table != usual && !contains(run.tableNames(), table)) {
        badInput({}, "run {} has no table '{}'; {}", run.number(), table, suggest(table, run.tableNames()));
    }
    writeReport(run, table, format, out);
}

void exportRunToFile(const RunLog& run, const std::string& table, Format format, const Path& file) {
    OutputFile output(file);
    exportRun(run, table, format, [&](std::string_view text) { output.write(text); });
    output.commit();
}

} // namespace vkdyno

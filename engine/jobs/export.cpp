#include "jobs/export.h"

#include "core/names.h"

namespace vkdyno {

void exportRun(const RunLog& run, const std::string& table, Format format, const TextSink& out) {
    const std::string usual = defaultTable(run, format);
    if (!table.empty() && table != usual && !contains(run.tableNames(), table)) {
        badInput({}, "run {} has no table '{}'; {}", run.number(), table, suggest(table, run.tableNames()));
    }
    writeReport(run, table.empty() ? usual : table, format, out);
}

void exportRunToFile(const RunLog& run, const std::string& table, Format format, const Path& file) {
    OutputFile output(file);
    exportRun(run, table, format, [&](std::string_view text) { output.write(text); });
    output.commit();
}

} // namespace vkdyno

#include "app/cli/grammar/command_tables.h"

#include <map>
#include <set>

namespace vkdyno::cli {

std::vector<std::string> tablesOfCommand(const std::string& command) {
    static const std::map<std::string, std::vector<std::string>> recorded{
        {"run", {"results", "explain", "stages", "samples", "ceilings", "sources", "options", "notes"}},
        {"suite", {"results", "overview", "stages", "samples", "ceilings", "sources", "options", "notes"}},
        {"probe", {"probe", "overview", "curves", "steps", "ceilings", "notes"}},
        {"monitor",
         {"monitor", "results", "telemetry", "events", "advice", "ceilings", "sources", "options", "notes"}},
        {"detect", {"changes", "results", "options", "notes"}},
        {"tune",
         {"trials", "results", "space", "parameters", "finalists", "importance", "kept", "emitted", "started",
          "samples", "final_samples", "ceilings", "sources", "options", "notes"}},
        {"merge",
         {"trials", "results", "space", "parameters", "importance", "kept", "ceilings", "sources", "options",
          "notes"}},
        {"transpose",
         {"results", "overview", "candidates", "emitted", "samples", "ceilings", "sources", "options",
          "notes"}},
        {"compare", {"comparisons", "samples", "sources", "options", "notes"}}};
    if (command != "export") {
        return recorded.at(command);
    }
    // The window adds this one to a run.
    std::set<std::string> all{"labels"};
    for (const auto& [name, tables] : recorded) {
        all.insert(tables.begin(), tables.end());
    }
    return {all.begin(), all.end()};
}

} // namespace vkdyno::cli

#include "setup/saved_winners.h"

#include "base/names.h"
#include "compile/source_text.h"
#include "measure/result.h"
#include "records/run_header.h"
#include "setup/fingerprint.h"
#include "workload/overrides.h"

namespace vkdyno {
namespace {

/// What has changed since the run; empty if nothing but comments and spacing.
std::string changeSince(const RunLog& run, const Problem& problem, const StageShaders& shaders) {
    std::set<std::pair<Path, std::string>> searched;
    for (const Record& source : run.table(tables::sources).records()) {
        searched.emplace(Path(source.row.text(columns::path)).filename(),
                         bareCode(source.row.text(columns::text)));
    }
    for (const auto& shader : shaders) {
        for (const SourceFile& file : shader->files()) {
            if (!searched.contains({file.path.filename(), bareCode(file.text)})) {
                return fmt::format("'{}' is not what was searched", file.path.string());
            }
        }
    }
    for (const Record& space : run.table(tables::space).records()) {
        const std::string build = space.row.text(columns::build);
        if (sameProblem(space.row, problemColumns(problem)) && !build.empty() &&
            build != buildHashOf(*problem.workload)) {
            return "its SPIR-V, macros or entry point are not those that were searched";
        }
    }
    return "";
}

} // namespace

Problem withWinner(Problem problem, const StageShaders& shaders, const Path& session,
                   const std::vector<RunLog>& runs, const DeviceProfile& device,
                   const std::function<void(const std::string&)>& warn) {
    const Row* winner = nullptr;
    const RunLog* search = nullptr;
    std::set<std::string> others;
    for (const RunLog& run : runs) {
        const RunHeader header = RunHeader::of(run);
        for (const Record& result : run.table(tables::results).records()) {
            if (header.mainTable != tables::trials || !result.row.number(columns::medianUs)) {
                continue;
            }
            others.insert(
                Problem::titleOf(result.row.text(columns::workload), result.row.text(columns::label)));
            if (sameProblem(result.row, problemColumns(problem))) {
                winner = &result.row;
                search = &run;
            }
        }
    }
    if (!winner) {
        badInput({session}, "this session has no winner for {}; {}", problem.title(),
                 others.empty() ? "tune it first"
                                : fmt::format("it has one for {}", fmt::join(others, ", ")));
    }
    // A program has one kernel for all its calls.
    const std::vector<Row> kept = rowsOfProblem(*search, tables::kept, problemColumns(problem));
    if (problem.workload->capture && !kept.empty() && kept.back().number(columns::medianUs)) {
        winner = &kept.back();
    }
    if (const std::string change = changeSince(*search, problem, shaders); !change.empty()) {
        badInput({session}, "its winner for {} was found for another shader: {}; tune it again",
                 problem.title(), change);
    }
    if (const RunHeader foundIn = RunHeader::of(*search);
        foundIn.device != device.name || foundIn.driver != device.driver) {
        warn(fmt::format("its winner was found on {}, {}, and may not be the best here", foundIn.device,
                         foundIn.driver));
    }
    const auto workload = std::make_shared<Workload>(*problem.workload);
    for (const auto& [name, text] : winner->assignments(columns::configuration).items) {
        Parameter* parameter = findNamed(workload->parameters, name);
        if (parameter && std::ranges::count(parameter->options, text, &Option::text) > 0) {
            std::erase_if(parameter->options,
                          [&text = text](const Option& option) { return option.text != text; });
            for (Expression& item : parameter->options.front().items) {
                item.where = {session};
            }
        } else {
            applySetting(*workload, {name, text, {session}});
        }
    }
    problem.workload = workload;
    return problem;
}

} // namespace vkdyno

#include "jobs/child/child_process.h"
#include "jobs/commands.h"
#include "jobs/problem_jobs.h"

#include <numeric>

namespace vkdyno {
namespace {

void requireSensible(const MonitorOptions& options) {
    const MonitorRules& rules = options.rules;
    for (const auto& [name, share] :
         {std::pair("--max-memory", rules.maxMemory), std::pair("--min-utilisation", rules.minUtilisation)}) {
        if (!(share >= 0 && share <= 1)) {
            badInput({}, "{} is {}, but it is a share from 0 to 1; write 0.9 for 90%", name, share);
        }
    }
    if (!(rules.minThroughput.value_or(0) >= 0 && rules.maxLatencyUs.value_or(0) >= 0)) {
        badInput({}, "--min-throughput and --max-latency-us cannot be negative");
    }
}

/// Each of several problems is run alone first, so that one that takes the child down is named and left out.
void watchInChild(const std::vector<std::size_t>& problems, const MonitorOptions& options, JobSetup& setup,
                  Recorder& recorder) {
    child::ChildProcess child(options.device, options.choice, setup, recorder);
    const auto survives = [&](const child::Request& request, const std::vector<std::size_t>& concerned) {
        try {
            child.ask(request);
            return true;
        } catch (const child::Fault& fault) {
            const Result failed = Result::ofError(fault);
            for (const std::size_t place : concerned) {
                const Problem& problem = setup.planners()[place].problem();
                recorder.add({tables::results, streamSummary(problem, failed.finding, {})});
                setup.noteResult(problem, failed);
            }
            recorder.end(Ending::DeviceFailed);
            return false;
        }
    };
    std::vector<std::size_t> safe;
    std::ranges::copy_if(problems, std::back_inserter(safe), [&](std::size_t place) {
        return problems.size() == 1 || survives(child::CheckProblem{place}, {place});
    });
    survives(child::WatchProblems{safe, options}, safe);
}

} // namespace

void runJob(const MonitorOptions& options, Recorder& recorder) {
    requireSensible(options);
    const auto cell = [](const std::optional<double>& value) { return value ? Cell(*value) : Cell(); };
    const MonitorRules& rules = options.rules;
    JobSetup setup({.command = "monitor", .mainTable = tables::monitor}, options.device, options.choice,
                   {{{"seconds", cell(options.seconds)},
                     {"interval", cell(options.intervalSeconds)},
                     {"auto_tune", std::int64_t{options.autoTune}},
                     {"rule", std::array{"change", "sigma"}.at(static_cast<std::size_t>(rules.rule))},
                     {"forecast", forecastNames.at(static_cast<std::size_t>(rules.forecast))},
                     {"sensitivity", rules.sensitivity},
                     {"window", rules.windowSeconds},
                     {"min_throughput", cell(rules.minThroughput)},
                     {"max_memory", rules.maxMemory},
                     {"min_utilisation", rules.minUtilisation},
                     {"max_latency_us", cell(rules.maxLatencyUs)}}},
                   recorder);
    if (options.seconds && options.intervalSeconds >= options.seconds) {
        recorder.note(
            Note::Level::Warning, "",
            fmt::format(
                "the interval of {0} s leaves time for one run; if you meant milliseconds, write {0}ms",
                *options.intervalSeconds));
    }
    setup.requireGoodInput();
    std::vector<std::size_t> problems(setup.planners().size());
    std::iota(problems.begin(), problems.end(), 0);
    if (options.device.isolate.value_or(false)) {
        watchInChild(problems, options, setup, recorder);
    } else {
        watchProblems(problems, options, setup, recorder);
    }
}

} // namespace vkdyno

#include "jobs/commands.h"
#include "jobs/setup.h"
#include "measure/checker.h"
#include "monitor/monitor.h"

#include <list>

namespace vkdyno {
namespace {

/// A problem that is being watched, with all that it keeps on the device.
struct Watched {
    Watched(const Plan& plan, const gpu::Device& device) : pool(device), runnable(makeRunnable(plan, pool)) {}

    StoragePool pool;
    std::unique_ptr<GpuRunnable> runnable;
    Finding finding;
};

Record streamSummary(const Problem& problem, const Finding& finding, const Row& tally) {
    return {tables::results, problemColumns(problem)
                                 .set("status", toString(finding.status))
                                 .append(tally)
                                 .set("reason", finding.reason)};
}

/// Checks each problem, and returns those that are worth watching.
std::list<Watched> checkAll(JobSetup& setup, Recorder& recorder) {
    std::list<Watched> watched;
    for (const Planner& planner : setup.planners()) {
        recorder.progress({"Checking " + planner.problem().title()});
        std::list<Watched> candidate;
        const auto check = [&] {
            const Plan plan = planner.plan(startingConfiguration(planner.workload()));
            setup.noteWarnings(plan);
            const gpu::Device& device = setup.benchFor(planner.workload()).device();
            Checker checker(plan, device);
            Watched& stream = candidate.emplace_back(plan, device);
            stream.finding = checker.check(*stream.runnable);
        };
        if (!recorder.proceed()) {
            return {};
        }
        const std::optional<Result> unfit = setup.attempt(planner.problem(), check);
        const Finding finding = unfit ? unfit->finding : candidate.front().finding;
        setup.noteResult(planner.problem(), {finding});
        if (finding.usable()) {
            watched.splice(watched.end(), candidate);
        } else {
            recorder.add(streamSummary(planner.problem(), finding, {}));
        }
    }
    return watched;
}

} // namespace

void runJob(const MonitorOptions& options, Recorder& recorder) {
    JobSetup setup({.command = "monitor", .mainTable = tables::monitor}, options.device, options.choice,
                   {{{"seconds", options.seconds ? Cell(*options.seconds) : Cell()}}}, recorder);
    setup.requireGoodInput();
    std::list<Watched> watched = checkAll(setup, recorder);
    if (watched.empty()) {
        return;
    }
    std::vector<Monitor::Stream> streams;
    for (Watched& stream : watched) {
        const Problem& problem = stream.runnable->plan().problem;
        const SamplingSetup sampling =
            setup.benchFor(*problem.workload).setup(problem.workload->cold, recorder.stop());
        streams.push_back({problemColumns(problem), stream.runnable.get(), sampling.flush});
    }
    Bench& bench = setup.benchFor(*watched.front().runnable->plan().problem.workload);
    Monitor monitor(bench.device(), streams);
    if (ClockGuard* guard = bench.setup(false, {}).guard) {
        guard->raise(recorder.stop());
    }
    const auto milliseconds = [](double seconds) {
        return static_cast<std::int64_t>(std::min(seconds, 1e12) * 1000);
    };
    while (recorder.proceed() && (!options.seconds || monitor.elapsedSeconds() < *options.seconds)) {
        for (Record& record : monitor.step()) {
            recorder.add(std::move(record));
        }
        recorder.progress({fmt::format("Monitoring for {:.0f} s", monitor.elapsedSeconds()),
                           milliseconds(monitor.elapsedSeconds()),
                           milliseconds(options.seconds.value_or(0))});
    }
    std::size_t index = 0;
    for (const Watched& stream : watched) {
        recorder.add(
            streamSummary(stream.runnable->plan().problem, stream.finding, monitor.summary(index++)));
    }
}

} // namespace vkdyno

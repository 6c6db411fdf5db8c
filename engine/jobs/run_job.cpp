#include "jobs/commands.h"
#include "jobs/setup.h"
#include "measure/checker.h"

#include <numeric>

namespace vkdyno {
namespace {

void recordStages(GpuRunnable& runnable, const SamplingSetup& sampling, Recorder& recorder) {
    const Plan& plan = runnable.plan();
    const std::vector<double> stagesUs = measureStages(runnable, sampling);
    const double totalUs = std::reduce(stagesUs.begin(), stagesUs.end());
    for (std::size_t stage = 0; stage < stagesUs.size(); ++stage) {
        Row row = problemColumns(plan.problem);
        row.set("stage", plan.problem.workload->stages[stage].name)
            .set("dispatches", std::int64_t{std::ranges::count(plan.dispatches, stage, &Dispatch::stage)})
            .set("median_us", Figure::measured(stagesUs[stage], "us"))
            .set("share",
                 totalUs > 0 ? Figure::measured(stagesUs[stage] / totalUs, "") : Figure::unavailable(""));
        recorder.add({tables::stages, std::move(row)});
    }
}

Result checkAndTime(const Planner& planner, const Path& saveFolder, JobSetup& setup, Recorder& recorder) {
    const Workload& workload = planner.workload();
    const Plan plan = planner.fresh().plan(startingConfiguration(workload));
    setup.noteWarnings(plan);
    Bench& bench = setup.benchFor(workload);
    Checker checker(plan, bench.device());
    StoragePool pool(bench.device());
    const auto owned = makeRunnable(plan, pool);
    GpuRunnable& runnable = *owned;
    Result result{checker.check(runnable), std::nullopt, plan.bytes, plan.flops};
    if (!saveFolder.empty()) {
        setup.save(runnable, saveFolder);
    }
    if (!result.finding.usable()) {
        return result;
    }
    SamplingSetup sampling = bench.setup(workload.cold, recorder.stop());
    sampling.onRound = [&](const Round& round) {
        recorder.add(samplesRecord(problemColumns(plan.problem), round));
    };
    result.measurement = measure(runnable, sampling);
    if (result.measurement && workload.stages.size() > 1) {
        recordStages(runnable, sampling, recorder);
    }
    return result;
}

} // namespace

void runJob(const RunOptions& options, Recorder& recorder) {
    JobSetup setup({.command = "run", .mainTable = tables::results}, options.device, options.choice, {},
                   recorder);
    setup.requireGoodInput();
    std::int64_t done = 0;
    for (const Planner& planner : setup.planners()) {
        const Problem& problem = planner.problem();
        if (!recorder.proceed()) {
            break;
        }
        recorder.progress({"Checking and timing " + problem.title(), done++, std::ssize(setup.planners())});
        Result result;
        if (auto unfit = setup.attempt(
                problem, [&] { result = checkAndTime(planner, options.saveFolder, setup, recorder); })) {
            result = std::move(*unfit);
        }
        if (result.measurement || !result.finding.usable()) {
            recorder.add(
                {tables::results, resultRow(problem, startingConfiguration(planner.workload()), result)});
            setup.noteResult(problem, result);
        }
    }
}

} // namespace vkdyno

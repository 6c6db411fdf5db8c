#include "jobs/commands.h"
#include "jobs/setup.h"
#include "measure/checker.h"

namespace vkdyno {
namespace {

Result checkAndTime(const Planner& planner, const Path& saveFolder, JobSetup& setup) {
    const Plan plan = planner.fresh().plan(startingConfiguration(planner.workload()));
    setup.noteWarnings(plan);
    const gpu::Device& device = setup.benchFor(planner.workload()).device();
    Checker checker(plan, device);
    StoragePool pool(device);
    const auto runnable = makeRunnable(plan, pool);
    Result result = Result::of(plan, checker.check(*runnable));
    if (!saveFolder.empty()) {
        setup.save(*runnable, saveFolder);
    }
    if (result.finding.usable()) {
        result.measurement = setup.measureAndRecord(*runnable);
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
        if (auto unfit =
                setup.attempt(problem, [&] { result = checkAndTime(planner, options.saveFolder, setup); })) {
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

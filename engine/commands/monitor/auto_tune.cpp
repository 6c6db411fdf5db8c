#include "commands/monitor/auto_tune.h"

#include "commands/tune/baseline.h"
#include "commands/tune/device_evaluator.h"
#include "commands/tune/finals.h"
#include "commands/tune/search.h"
#include "commands/tune/workload_space.h"
#include "records/finding_row.h"

namespace vkdyno {

Retuning retune(const Planner& planner, const Configuration& current, JobSetup& setup, Recorder& recorder,
                std::uint64_t seed) {
    constexpr std::uint64_t mostListed = 20'000;
    constexpr double leastGain = 1.02;
    const Workload& workload = planner.workload();
    const auto kept = [&](const std::string& why) {
        return Retuning{.sentence = fmt::format("auto-tune kept {}: {}", describe(workload, current), why)};
    };
    SearchState state;
    std::vector<Finalist> finalists;
    try {
        const Space space = spaceOf(planner.problem(), mostListed);
        DeviceEvaluator evaluator(planner, planner.plan(startingConfiguration(workload)), setup, recorder,
                                  {.isUnguarded = true});
        if (const Finding start =
                chooseBaseline(evaluator, planner.problem(), startingConfiguration(workload));
            start.isBlind) {
            return kept("there is nothing to check others against, since " + start.reason);
        }
        // One trial of a slow kernel can outlast the deadline, and would have no rival.
        search(*makeStrategy("bayes", space, seed), evaluator,
               {.budget = 60, .deadline = QDeadlineTimer(5000), .leastTrials = 4}, state,
               [](const Trial&) {});
        finalists = holdFinals(evaluator, state.trials, current, [](const Configuration&, const Round&) {});
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::DeviceFailed) {
            throw;
        }
        return kept(error.what());
    }
    const auto running = std::ranges::find_if(finalists, &Finalist::isStart);
    if (running == finalists.end() || !running->result.measurement) {
        return kept("it could not be measured beside its rivals");
    }
    const Finalist& winner = finalists.front();
    const Ratio& gain = running->overWinner;
    if (winner.result.finding.status != Status::Verified || gain.interval.low < leastGain) {
        return kept(
            fmt::format("none of {} trials was both verified and measurably faster", state.trials.size()));
    }
    return {winner.configuration, 1 / gain.value,
            fmt::format("auto-tune adopted {}, which {} {:.2f} ({:.2f} to {:.2f}) times as fast as {}",
                        describe(workload, winner.configuration),
                        winner.result.finding.against == Against::Start
                            ? fmt::format("{} and is", matchesStart)
                            : "is verified and",
                        gain.value, gain.interval.low, gain.interval.high, describe(workload, current))};
}

} // namespace vkdyno

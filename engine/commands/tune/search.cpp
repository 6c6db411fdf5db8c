#include "commands/tune/search.h"

namespace vkdyno {

const Trial& SearchState::add(Configuration configuration, Result result) {
    const std::optional<double> least = leastObjective();
    const Trial& trial =
        trials.emplace_back(Trial{std::ssize(trials) + 1, std::move(configuration), std::move(result)});
    if (trial.result.objective() && (!least || trial.result.objective() < least)) {
        best = trials.size() - 1;
    }
    return trial;
}

void search(Strategy& strategy, Evaluator& evaluator, const SearchLimits& limits, SearchState& state,
            const std::function<void(const Trial&)>& afterTrial,
            const std::function<void(const Configuration&)>& beforeTrial) {
    for (const Trial& earlier : state.trials) {
        strategy.tell(earlier.configuration, earlier.result.objective());
    }
    while (std::ssize(state.trials) < limits.budget &&
           (std::ssize(state.trials) < limits.leastTrials || state.next || !limits.deadline.hasExpired())) {
        const std::optional<Configuration> configuration =
            state.next ? std::exchange(state.next, std::nullopt)
                       : strategy.askPreferring(std::bind_front(&Evaluator::isReady, &evaluator));
        if (!configuration) {
            return;
        }
        if (beforeTrial) {
            beforeTrial(*configuration);
        }
        const auto guesses =
            std::min<std::size_t>(evaluator.lookahead(), limits.budget - state.trials.size() - 1);
        if (!evaluator.prepare(*configuration,
                               guesses > 0 ? strategy.upcoming(guesses) : std::vector<Configuration>())) {
            strategy.exclude(*configuration);
            continue;
        }
        std::optional<Result> result =
            evaluator.evaluate(*configuration, std::ssize(state.trials) + 1, state.leastObjective());
        if (!result) {
            return;
        }
        const Trial& trial = state.add(*configuration, std::move(*result));
        strategy.tell(trial.configuration, trial.result.objective());
        afterTrial(trial);
    }
}

} // namespace vkdyno

#include "tune/search.h"

namespace vkdyno {

SearchState search(Strategy& strategy, Evaluator& evaluator, std::int64_t budget,
                   const std::function<void(const SearchState&)>& afterTrial) {
    SearchState state;
    for (std::int64_t number = 1; number <= budget; ++number) {
        const std::optional<Configuration> configuration = strategy.ask();
        const std::optional<Result> result =
            configuration ? evaluator.evaluate(*configuration, number) : std::nullopt;
        if (!result) {
            break;
        }
        const Trial& trial = state.trials.emplace_back(Trial{number, *configuration, *result});
        if (trial.medianUs() && (!state.best || trial.medianUs() < state.trials[*state.best].medianUs())) {
            state.best = state.trials.size() - 1;
        }
        strategy.tell(trial);
        afterTrial(state);
    }
    return state;
}

} // namespace vkdyno

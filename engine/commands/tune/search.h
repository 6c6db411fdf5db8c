#pragma once

#include "commands/tune/evaluator.h"
#include "commands/tune/strategies/strategy.h"

#include <QDeadlineTimer>

namespace vkdyno {

struct SearchState {
    std::vector<Trial> trials;
    /// The best usable trial so far, as an index into `trials`.
    std::optional<std::size_t> best;

    /// To be tried before the strategy is asked.
    std::optional<Configuration> next;

    const Trial& add(Configuration configuration, Result result);
    std::optional<double> leastObjective() const {
        return best ? trials[*best].result.objective() : std::nullopt;
    }
};

struct SearchLimits {
    /// Of all trials, the earlier ones included.
    std::int64_t budget = INT64_MAX;
    QDeadlineTimer deadline = QDeadlineTimer::Forever;
    /// So many run even after the deadline.
    std::int64_t leastTrials = 1;
};

/// The one search loop. It goes on from the trials that the state has, and ends at a limit, when the strategy
/// has no more or when the evaluator is stopped. A configuration that turns out to be beyond the device's
/// limits is announced like any other, and then is no trial.
void search(Strategy& strategy, Evaluator& evaluator, const SearchLimits& limits, SearchState& state,
            const std::function<void(const Trial&)>& afterTrial,
            const std::function<void(const Configuration&)>& beforeTrial = {});

} // namespace vkdyno

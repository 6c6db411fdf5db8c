#pragma once

#include "tune/strategy.h"

namespace vkdyno {

struct SearchState {
    std::vector<Trial> trials;
    /// The fastest usable trial so far, as an index into `trials`.
    std::optional<std::size_t> best;
};

/// The one search loop. It ends when the budget is spent, the strategy has no more or the evaluator is
/// stopped. `afterTrial` sees the new trial at the end of the state.
SearchState search(Strategy& strategy, Evaluator& evaluator, std::int64_t budget,
                   const std::function<void(const SearchState&)>& afterTrial);

} // namespace vkdyno

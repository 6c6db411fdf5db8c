#pragma once

#include "core/table.h"
#include "ui/charts/trace.h"

#include <memory>

namespace vkdyno::ui {

/// A tune run's trials, sorted into one search for each problem.
class SearchHistory {
public:
    struct Search {
        QString name;
        /// Where its trials are in the run's table, in order.
        std::vector<std::size_t> rows;
        /// The row of the best trial so far.
        std::optional<std::size_t> bestRow;
        double bestUs = 0;
        /// Medians in microseconds against trial numbers. A trial that was not timed has no point.
        std::shared_ptr<Trace> medians = std::make_shared<Trace>();
        /// The best median so far, as a staircase.
        std::shared_ptr<Trace> best = std::make_shared<Trace>();
        /// How many of the trials that were not timed ended with each status.
        std::map<std::string, int> untimed;
    };

    /// Takes in the trials that it has not seen. It must be given the same run every time.
    void catchUp(const RunLog& run);

    const std::vector<Search>& searches() const { return searches_; }

private:
    Search& searchFor(const Row& problem);

    std::vector<Search> searches_;
    std::size_t trialsSeen_ = 0;
};

} // namespace vkdyno::ui

#include "ui/models/search_history.h"

#include "core/run_header.h"
#include "ui/text.h"

namespace vkdyno::ui {
namespace {

void addTrial(SearchHistory::Search& search, const Row& trial, std::size_t row) {
    search.rows.push_back(row);
    const auto number = static_cast<double>(search.rows.size());

    if (const auto median = trial.number("median_us")) {
        search.medians->append({number, *median});
    } else {
        ++search.untimed[trial.text("status")];
    }
    if (search.bestRow) {
        search.best->append({number, search.bestUs});
    }
    if (const auto best = trial.number("best_us"); best && (!search.bestRow || *best != search.bestUs)) {
        search.best->append({number, *best});
        search.bestRow = row;
        search.bestUs = *best;
    }
}

} // namespace

void SearchHistory::catchUp(const RunLog& run) {
    const std::vector<Record>& trials = run.table(tables::trials).records();
    for (; trialsSeen_ < trials.size(); ++trialsSeen_) {
        addTrial(searchFor(trials[trialsSeen_].row), trials[trialsSeen_].row, trialsSeen_);
    }
    // A problem that does not fit the device has a result that says so, and no trials.
    for (const Record& result : run.table(tables::results).records()) {
        searchFor(result.row);
    }
}

SearchHistory::Search& SearchHistory::searchFor(const Row& problem) {
    const QString name = problemName(problem);
    const auto found = std::ranges::find(searches_, name, &Search::name);
    return found == searches_.end() ? searches_.emplace_back(Search{name}) : *found;
}

} // namespace vkdyno::ui

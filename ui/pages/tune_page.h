#pragma once

#include "ui/models/search_history.h"
#include "ui/pages/page.h"

class QComboBox;
class QSpinBox;

namespace vkdyno::ui {

class Headline;
class Plot;
class TableView;

/// Searches the chosen workload's parameters, and shows the winner above every trial.
class TunePage : public Page {
    Q_OBJECT

public:
    explicit TunePage(Workbench& workbench);

protected:
    JobOptions jobOptions() const override;
    void forgetRun() override;
    void refresh() override;

private:
    /// That of the chosen problem; an empty one before the first trial.
    SearchHistory::Search shownSearch() const;
    const Row& trialAt(std::size_t row) const;
    /// Null until the search has ended.
    const Row* resultOf(const SearchHistory::Search& search) const;
    void showSearch();
    void showWinner(const SearchHistory::Search& search);
    void showTrials(const SearchHistory::Search& search);

    SearchHistory history_;
    QString winner_;
    /// The trials are put fastest first once; after that the order is the user's.
    bool ranked_ = false;
    QSpinBox* budget_;
    QComboBox* problems_;
    QPushButton* copy_;
    Headline* headline_;
    Plot* plot_;
    TableView* trials_;
};

} // namespace vkdyno::ui

#pragma once

#include "ui/models/search_history.h"
#include "ui/pages/page.h"

class QComboBox;

namespace vkdyno::ui {

class SearchCharts;
class SearchForm;
class SearchTables;
class WinnerPanel;

/// Searches the chosen workload's parameters, and shows one problem's winner above its charts and trials.
class TunePage : public Page {
    Q_OBJECT

public:
    explicit TunePage(Workbench& workbench);

protected:
    JobOptions jobOptions() const override;
    JobOptions briefJobOptions() const override;
    void forgetRun() override;
    void refresh() override;

private:
    void showChosenSearch();

    SearchHistory history_;
    SearchForm* form_;
    QComboBox* problems_;
    WinnerPanel* winner_;
    SearchCharts* charts_;
    SearchTables* tables_;
};

} // namespace vkdyno::ui

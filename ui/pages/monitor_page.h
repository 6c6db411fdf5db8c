#pragma once

#include "ui/models/monitor_history.h"
#include "ui/pages/page.h"

namespace vkdyno::ui {

class Plot;
class TableView;

/// Runs the chosen workload over and over, and shows each stream's timings with the flagged ones marked.
class MonitorPage : public Page {
    Q_OBJECT

public:
    explicit MonitorPage(Workbench& workbench);

protected:
    JobOptions jobOptions() const override;
    void forgetRun() override;
    void refresh() override;

private:
    void selectFlaggedAt(double seconds);

    MonitorHistory history_;
    /// The flagged table keeps up with a live run until the user scrolls back.
    bool atNewest_ = true;
    Plot* plot_;
    TableView* streams_;
    TableView* flagged_;
};

} // namespace vkdyno::ui

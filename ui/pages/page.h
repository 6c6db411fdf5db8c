#pragma once

#include "ui/state/workbench.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;
class QStackedWidget;

namespace vkdyno::ui {

class Banner;

/// One kind of job and its results. This class gives every page the same frame: start, pause and stop,
/// progress, errors in place, a hint while it is empty, and the data-quality banner above the results.
class Page : public QWidget {
    Q_OBJECT

public:
    struct Description {
        QString title;
        /// The command of the runs that it makes and shows.
        std::string command;
        /// What Start will do, for the empty page.
        QString purpose;
        bool pausable = false;
    };

    const Description& description() const { return description_; }

    /// Null while it is empty.
    const RunPointer& run() const { return run_; }
    void showRun(RunPointer run);

    bool canStart() const;
    void start();

Q_SIGNALS:
    void runChanged();

protected:
    Page(Workbench& workbench, Description description);

    virtual JobOptions jobOptions() const = 0;
    /// Drops what was taken from the run shown before.
    virtual void forgetRun() = 0;
    /// Shows run(), which is not null and may have grown since the last call.
    virtual void refresh() = 0;

    Workbench& workbench() const { return workbench_; }
    /// Whether a job is still adding to run().
    bool live() const;
    /// Where the page puts its results, below the banner.
    QBoxLayout& results() const { return *results_; }
    /// Puts a control beside the Start button.
    void addOption(QWidget* option);
    /// Puts a panel left of the results, which stays while they are empty.
    void setSidePanel(QWidget* panel);

private:
    QBoxLayout* makeControls();
    QWidget* makeHint();
    void followSession();
    void followJobs();
    void showError(const Outcome& outcome);
    void updateControls();
    void updateResults();

    Workbench& workbench_;
    Description description_;
    RunPointer run_;
    QPushButton* start_;
    QPushButton* pause_;
    QPushButton* stop_;
    QBoxLayout* options_;
    Banner* error_;
    Banner* quality_;
    QLabel* nextStep_;
    QStackedWidget* body_;
    QBoxLayout* results_;
};

} // namespace vkdyno::ui

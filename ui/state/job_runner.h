#pragma once

#include "jobs/worker.h"
#include "ui/state/session.h"

#include <QCoroFwd>
#include <QTimer>

namespace vkdyno::ui {

/// Runs one job at a time on the worker, and hands its records to the session as they come.
class JobRunner : public QObject {
    Q_OBJECT

public:
    explicit JobRunner(Session& session);

    /// Stops the job that is running and starts this one after it. The newest request replaces a waiting one.
    /// `command` is what its RunHeader will say.
    void start(std::string command, JobOptions options);
    /// Also drops a request that is waiting.
    void stop();
    void setPaused(bool paused);
    /// For the monitor that is running; a later one has its own options.
    void setRules(const MonitorRules& rules);

    /// The command of the job that is running or waiting; empty if there is none.
    std::string command() const { return waiting_ ? waiting_->command : running_; }
    bool active() const { return !command().empty(); }
    bool paused() const { return paused_; }
    bool stopping() const { return stopping_; }
    Progress progress() const { return worker_.progress(); }

Q_SIGNALS:
    void started(const std::string& command);
    void progressed();
    /// By now the session has all of the job's records.
    void finished(const std::string& command, const vkdyno::Outcome& outcome);
    void stateChanged();

private:
    struct Request {
        std::string command;
        JobOptions options;
    };

    void startWaiting();
    QCoro::Task<void> runToEnd(Request request);
    void collect();

    Session& session_;
    Worker worker_;
    QTimer collector_;
    std::optional<Request> waiting_;
    std::string running_;
    bool paused_ = false;
    bool stopping_ = false;
    /// The running job belongs to a session that has been closed; its records go only to that file.
    bool orphaned_ = false;
};

} // namespace vkdyno::ui

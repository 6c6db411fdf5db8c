#include "ui/state/job_runner.h"

#include <QCoroFuture>
#include <QPointer>

namespace vkdyno::ui {

JobRunner::JobRunner(Session& session) : session_(session) {
    collector_.setInterval(std::chrono::milliseconds(100));
    connect(&collector_, &QTimer::timeout, this, &JobRunner::collect);
    connect(&session, &Session::stateChanged, this, &JobRunner::startWaiting);
    connect(&session, &Session::replaced, this, [this] {
        orphaned_ = true;
        stop();
    });
}

void JobRunner::start(std::string command, JobOptions options) {
    worker_.stop();
    waiting_ = Request{std::move(command), std::move(options)};
    startWaiting();
    Q_EMIT stateChanged();
}

void JobRunner::stop() {
    waiting_.reset();
    worker_.stop();
    stopping_ = !running_.empty();
    Q_EMIT stateChanged();
}

void JobRunner::setPaused(bool paused) {
    paused_ = paused;
    worker_.mailbox().paused = paused;
    Q_EMIT stateChanged();
}

void JobRunner::setRules(const MonitorRules& rules) {
    worker_.mailbox().rules = std::make_shared<const MonitorRules>(rules);
}

void JobRunner::startWaiting() {
    if (waiting_ && running_.empty() && !session_.busy()) {
        runToEnd(*std::exchange(waiting_, std::nullopt));
    }
}

QCoro::Task<void> JobRunner::runToEnd(Request request) {
    const QPointer alive(this);
    running_ = request.command;
    orphaned_ = false;
    const QFuture<Outcome> job = worker_.start(std::move(request.options), session_.beginWriting());
    collector_.start();
    Q_EMIT started(request.command);
    Q_EMIT stateChanged();

    const Outcome outcome = co_await job;
    if (!alive) {
        co_return;
    }
    collector_.stop();
    collect();
    session_.endWriting();
    running_.clear();
    paused_ = false;
    stopping_ = false;
    if (!orphaned_) {
        Q_EMIT finished(request.command, outcome);
    }
    startWaiting();
    Q_EMIT stateChanged();
}

void JobRunner::collect() {
    std::vector<Record> records = worker_.takeRecords();
    if (!orphaned_) {
        session_.append(std::move(records));
    }
    Q_EMIT progressed();
}

} // namespace vkdyno::ui

#include "ui/state/background.h"

#include <QCoroFuture>
#include <QPointer>
#include <QtConcurrentRun>

namespace vkdyno::ui {
namespace {

QCoro::Task<void> awaitOutcome(QFuture<Outcome> work, QPointer<QObject> context,
                               std::function<void(const Outcome&)> then) {
    const Outcome outcome = co_await work;
    if (context) {
        then(outcome);
    }
}

} // namespace

QFuture<Outcome> inBackground(std::function<void()> work, QThreadPool* pool) {
    return QtConcurrent::run(pool, [work = std::move(work)] {
        try {
            work();
            return Outcome();
        } catch (...) {
            return outcomeOfException();
        }
    });
}

void inBackground(std::function<void()> work, QThreadPool* pool, QObject* context,
                  std::function<void(const Outcome&)> then) {
    awaitOutcome(inBackground(std::move(work), pool), context, std::move(then));
}

} // namespace vkdyno::ui

#include "ui/state/background.h"

#include <QtConcurrentRun>

namespace vkdyno::ui {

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

} // namespace vkdyno::ui

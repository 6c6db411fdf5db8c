#pragma once

#include "jobs/job.h"

#include <QFuture>
#include <QThreadPool>

namespace vkdyno::ui {

/// Does slow work that is not a job, so it waits neither for the window nor for the worker. What the work
/// throws becomes the outcome, since an exception in a coroutine that nobody awaits would be lost.
QFuture<Outcome> inBackground(std::function<void()> work, QThreadPool* pool = QThreadPool::globalInstance());

} // namespace vkdyno::ui

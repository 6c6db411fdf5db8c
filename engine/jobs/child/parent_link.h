#pragma once

#include "jobs/child/messages.h"

#include <QFile>

#include <condition_variable>
#include <deque>

namespace vkdyno::child {

/// The child's end of the pipes. It takes over standard input and output, and lives as long as the process:
/// when the parent goes, for whatever reason, it ends the process at once.
class ParentLink {
public:
    ParentLink();

    /// Waits for the next request that is not a Control.
    Request next();
    void send(const Answer& answer);

    /// These two follow the parent's Controls.
    std::stop_token stop() const { return stop_.get_token(); }
    const Mailbox& mailbox() const { return mailbox_; }

private:
    [[noreturn]] void listen();

    QFile output_;
    std::stop_source stop_;
    Mailbox mailbox_;
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Request> requests_;
};

} // namespace vkdyno::child

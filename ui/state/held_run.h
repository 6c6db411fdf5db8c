#pragma once

#include "core/table.h"

#include <memory>

namespace vkdyno::ui {

/// A run that may still be growing. Only the window's thread reads it.
using RunPointer = std::shared_ptr<const RunLog>;

/// What the window keeps of a run in memory. Every record comes in through here, live or from a file.
class HeldRun {
public:
    void append(Record record) { log_->append(std::move(record)); }
    RunPointer log() const { return log_; }

private:
    std::shared_ptr<RunLog> log_ = std::make_shared<RunLog>();
};

} // namespace vkdyno::ui

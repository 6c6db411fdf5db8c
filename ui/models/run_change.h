#pragma once

#include "ui/colours.h"
#include "ui/state/session.h"

namespace vkdyno::ui {

/// How a result differs from the last one of the same problem.
struct RunChange {
    Tone tone = Tone::Neutral;
    QString text;

    /// `result` is a row of `run`. Nothing if it has no time, or no earlier run of its kind timed that
    /// problem.
    static std::optional<RunChange> of(const Row& result, const RunLog& run,
                                       const std::vector<RunPointer>& session);
};

} // namespace vkdyno::ui

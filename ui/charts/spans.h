#pragma once

#include "ui/charts/range.h"

#include <deque>
#include <vector>

namespace vkdyno::ui {

/// The stretches of an axis during which something held, as many as memory holds.
class Spans {
public:
    /// It must not begin before the last one ends. One that touches the last lengthens it.
    void append(Range span);

    /// The parts that lie in the range. Those within one of its `columns` equal columns become one.
    std::vector<Range> reduced(Range range, int columns) const;

private:
    std::deque<Range> spans_;
};

} // namespace vkdyno::ui

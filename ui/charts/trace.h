#pragma once

#include "ui/charts/range.h"

#include <QList>
#include <QPointF>

#include <deque>

namespace vkdyno::ui {

/// Points in order of x, as many as memory holds, from which a chart takes only what its pixels can show.
class Trace {
public:
    /// x must not decrease. A point that is not finite is left out.
    void append(QPointF point);

    /// The points may be in any order.
    static Trace of(QList<QPointF> points);

    std::size_t size() const { return points_.size(); }
    /// Nothing while it is empty.
    const std::optional<Range>& xExtent() const { return xExtent_; }
    const std::optional<Range>& yExtent() const { return yExtent_; }

    /// That of the first point at or after x, or else of the last. It must not be empty.
    double yFrom(double x) const;

    /// The points in the range, and one on either side so that a line reaches the edges. If they are more
    /// than `keepUpTo`, only the lowest and the highest of each of `columns` equal columns.
    QList<QPointF> reduced(Range range, int columns, std::size_t keepUpTo) const;

private:
    /// Not vectors: moving millions of points to a larger one would stall the window.
    std::deque<QPointF> points_;
    /// The lowest and the highest point of each whole block, so that a wide view need not read every point.
    std::deque<QPointF> outline_;
    std::optional<Range> xExtent_;
    std::optional<Range> yExtent_;
};

} // namespace vkdyno::ui

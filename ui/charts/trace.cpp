#include "ui/charts/trace.h"

#include <cmath>

namespace vkdyno::ui {
namespace {

using PointIterator = std::deque<QPointF>::const_iterator;

constexpr std::ptrdiff_t outlineBlock = 64;

/// Appends the lowest and the highest point, in their order.
template <typename Points>
void appendExtremes(const PointIterator& begin, const PointIterator& end, Points& out) {
    if (begin == end) {
        return;
    }
    const auto [lowest, highest] = std::ranges::minmax_element(begin, end, {}, &QPointF::y);
    out.push_back(*std::min(lowest, highest));
    if (lowest != highest) {
        out.push_back(*std::max(lowest, highest));
    }
}

} // namespace

void Trace::append(QPointF point) {
    if (!std::isfinite(point.x()) || !std::isfinite(point.y())) {
        return;
    }
    points_.push_back(point);
    widen(xExtent_, point.x());
    widen(yExtent_, point.y());
    if (std::ssize(points_) % outlineBlock == 0) {
        appendExtremes(points_.cend() - outlineBlock, points_.cend(), outline_);
    }
}

Trace Trace::of(QList<QPointF> points) {
    std::ranges::sort(points, {}, &QPointF::x);
    Trace trace;
    for (const QPointF point : std::as_const(points)) {
        trace.append(point);
    }
    return trace;
}

double Trace::yFrom(double x) const {
    return std::ranges::lower_bound(points_.begin(), points_.end() - 1, x, {}, &QPointF::x)->y();
}

QList<QPointF> Trace::reduced(Range range, int columns, std::size_t keepUpTo) const {
    const auto first = std::ranges::lower_bound(points_, range.low, {}, &QPointF::x);
    const auto last = std::ranges::upper_bound(first, points_.end(), range.high, {}, &QPointF::x);
    const auto before = first == points_.begin() ? first : first - 1;
    const auto after = last == points_.end() ? last : last + 1;
    if (static_cast<std::size_t>(last - first) <= keepUpTo) {
        return {before, after};
    }

    QList<QPointF> kept(before, first);
    std::deque<QPointF> candidates;
    auto begin = first;
    for (int column = 1; column <= columns; ++column) {
        const double edge = range.low + range.span() * column / columns;
        const auto end =
            column == columns ? last : std::ranges::lower_bound(begin, last, edge, {}, &QPointF::x);
        const std::ptrdiff_t firstBlock = (begin - points_.begin() + outlineBlock - 1) / outlineBlock;
        const std::ptrdiff_t endBlock = (end - points_.begin()) / outlineBlock;
        if (firstBlock < endBlock) {
            candidates.clear();
            appendExtremes(begin, points_.begin() + firstBlock * outlineBlock, candidates);
            appendExtremes(outline_.begin() + 2 * firstBlock, outline_.begin() + 2 * endBlock, candidates);
            appendExtremes(points_.begin() + endBlock * outlineBlock, end, candidates);
            appendExtremes(candidates.cbegin(), candidates.cend(), kept);
        } else {
            appendExtremes(begin, end, kept);
        }
        begin = end;
    }
    std::copy(last, after, std::back_inserter(kept));
    return kept;
}

} // namespace vkdyno::ui

#include "report/charts/reduction.h"

#include <algorithm>

namespace vkdyno::report {
namespace {

std::size_t binOf(double value, Extent extent, std::size_t bins) {
    const double share = extent.high > extent.low ? (value - extent.low) / (extent.high - extent.low) : 0;
    return std::min(bins - 1,
                    static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * static_cast<double>(bins)));
}

} // namespace

void Envelope::add(double x, double y) {
    if (!std::isfinite(x) || !std::isfinite(y)) {
        return;
    }
    Column& column = columns_[binOf(x, x_, columnCount)];
    if (y < column.y.low) {
        column.xOfLowest = x;
    }
    if (y > column.y.high) {
        column.xOfHighest = x;
    }
    column.y.add(y);
}

std::vector<Point> Envelope::points() const {
    std::vector<Point> points;
    for (const Column& column : columns_) {
        if (column.y.empty()) {
            continue;
        }
        const Point lowest{column.xOfLowest, column.y.low};
        const Point highest{column.xOfHighest, column.y.high};
        points.push_back(lowest.x <= highest.x ? lowest : highest);
        if (highest.y > lowest.y) {
            points.push_back(lowest.x <= highest.x ? highest : lowest);
        }
    }
    return points;
}

std::vector<Point> histogram(const std::vector<double>& values, Extent extent, std::size_t bins) {
    const double width = (extent.high - extent.low) / static_cast<double>(bins);
    std::vector<Point> points;
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const double low = extent.low + static_cast<double>(bin) * width;
        points.push_back({.x = low + width / 2, .low = low, .high = low + width});
    }
    for (const double value : values) {
        if (value >= extent.low && value <= extent.high) {
            points[binOf(value, extent, bins)].y += 1;
        }
    }
    std::erase_if(points, [](const Point& point) { return point.y == 0; });
    return points;
}

} // namespace vkdyno::report

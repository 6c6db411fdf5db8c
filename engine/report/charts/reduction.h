#pragma once

#include "report/charts/scale.h"

/// Keeps a chart small however many samples it shows.
namespace vkdyno::report {

/// Of the points in each pixel's column, keeps the lowest and the highest, so that no spike is lost.
class Envelope {
public:
    static constexpr std::size_t columnCount = 800;

    explicit Envelope(Extent x) : x_(x), columns_(columnCount) {}

    /// Ignores a point that is not finite.
    void add(double x, double y);
    /// From left to right.
    std::vector<Point> points() const;

private:
    struct Column {
        Extent y;
        double xOfLowest = 0;
        double xOfHighest = 0;
    };

    Extent x_;
    std::vector<Column> columns_;
};

/// A point for each bin that is not empty: its edges as the interval, and its count as y. Values outside the
/// extent are left out.
std::vector<Point> histogram(const std::vector<double>& values, Extent extent, std::size_t bins);

} // namespace vkdyno::report

#include "report/charts/frame.h"

#include <QString>

#include <algorithm>

namespace vkdyno::report {

Frame Frame::of(const Chart& chart) {
    Extent xs;
    Extent ys;
    bool hasLegend = false;
    for (const Layer& layer : chart.layers) {
        hasLegend = hasLegend || (!layer.name.empty() && !layer.points.empty());
        for (const Point& point : layer.points) {
            for (const double value : {point.x, point.low, point.high}) {
                xs.add(value);
            }
            if (layer.shape != Shape::Rules && layer.shape != Shape::Bands) {
                ys.add(point.y);
            }
        }
    }
    constexpr double padding = 14;
    constexpr double axisTitleRoom = 46;
    double left = chart.rows.empty() ? 76 : 2 * padding;
    double rightMargin = 2 * padding;
    for (const ChartRow& row : chart.rows) {
        left = std::max(left, labelWidth(rowLabel(row.name)) + padding);
        rightMargin = std::max(rightMargin, labelWidth(rowLabel(row.value)) + padding);
    }
    const double width = chart.halfWidth ? 480 : 1000;
    const double right = width - rightMargin;
    const double top = hasLegend ? 30 : 10;
    const double plotHeight = chart.halfWidth ? 170 : 240;
    const double bottom =
        top + (chart.rows.empty() ? plotHeight : rowHeight * static_cast<double>(chart.rows.size()));
    return {width,
            bottom + axisTitleRoom,
            left,
            right,
            top,
            bottom,
            Scale(chart.x, xs, left, right),
            Scale(chart.y, ys, bottom, top)};
}

double Frame::level(const Chart& chart, double value) const {
    return chart.rows.empty() ? y.pixel(value) : top + (value + 0.5) * rowHeight;
}

std::string rowLabel(const std::string& text) {
    constexpr qsizetype half = 22;
    const QString line = QString::fromStdString(text).simplified();
    return (line.size() > 2 * half + 1 ? line.left(half) + u'…' + line.right(half) : line).toStdString();
}

double labelWidth(const std::string& text) {
    return static_cast<double>(QString::fromStdString(text).size()) * Frame::characterWidth;
}

} // namespace vkdyno::report

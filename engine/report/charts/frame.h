#pragma once

#include "report/charts/scale.h"

namespace vkdyno::report {

/// Where a chart's parts lie, in pixels from its top left corner.
struct Frame {
    /// Of the monospaced font that a chart's labels have, since no font can be measured here.
    static constexpr double characterWidth = 7.3;
    static constexpr double rowHeight = 22;

    double width = 0;
    double height = 0;
    /// The edges of the plot.
    double left = 0;
    double right = 0;
    double top = 0;
    double bottom = 0;
    Scale x;
    Scale y;

    static Frame of(const Chart& chart);
    /// The pixel of a point's y.
    double level(const Chart& chart, double value) const;
};

/// A row's text as it is shown: on one line, and without its middle if it is too long.
std::string rowLabel(const std::string& text);
double labelWidth(const std::string& text);

} // namespace vkdyno::report

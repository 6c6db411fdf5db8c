#pragma once

#include "report/charts/chart.h"

namespace vkdyno::report {

/// An <svg> element for an HTML page, whose style sheet gives it its colours and fonts.
std::string svgOf(const Chart& chart);

} // namespace vkdyno::report

#include "report/charts/run_charts.h"

#include <fmt/format.h>

#include <algorithm>

namespace vkdyno::report {

std::vector<Chart> chartsOf(const RunLog& run) {
    constexpr std::size_t mostOfAKind = 24;
    std::vector<Chart> all;
    for (const auto kind :
         {trialCharts, timeCharts, curveCharts, rowCharts, predictionCharts, sampleCharts}) {
        std::vector<Chart> charts = kind(run);
        if (charts.size() > mostOfAKind) {
            charts[mostOfAKind - 1].caption +=
                fmt::format(" Only the first {} of {} such charts are drawn.", mostOfAKind, charts.size());
            charts.resize(mostOfAKind);
        }
        std::ranges::move(charts, std::back_inserter(all));
    }
    return all;
}

} // namespace vkdyno::report

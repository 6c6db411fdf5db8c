#include "measure/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace vkdyno {

double quantile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    const double position = fraction * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(position);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                     position - static_cast<double>(below));
}

double interquartileMean(std::vector<double> values) {
    std::ranges::sort(values);
    const auto dropped = (std::ssize(values) + 1) / 4;
    return std::reduce(values.begin() + dropped, values.end() - dropped) /
           static_cast<double>(std::ssize(values) - 2 * dropped);
}

Interval medianInterval(std::vector<double> values) {
    constexpr double eachTail = 0.025;
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    // The number of values below the true median is binomial. Drop as many from each end as its tail allows.
    double logChance = -count * std::numbers::ln2;
    double tail = std::exp(logChance);
    std::size_t dropped = 0;
    for (; dropped + 1 < values.size() / 2; ++dropped) {
        logChance += std::log((count - static_cast<double>(dropped)) / static_cast<double>(dropped + 1));
        tail += std::exp(logChance);
        if (tail > eachTail) {
            break;
        }
    }
    return {values[dropped], values[values.size() - 1 - dropped]};
}

} // namespace vkdyno

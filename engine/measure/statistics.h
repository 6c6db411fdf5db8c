#pragma once

#include <vector>

namespace vkdyno {

/// Interpolates between neighbours. `values` must not be empty.
double quantile(std::vector<double> values, double fraction);

inline double median(std::vector<double> values) {
    return quantile(std::move(values), 0.5);
}

/// The mean of the middle half. It ignores interruptions as a median does, but where times fall into two
/// groups it moves smoothly with their shares, while a median jumps from one to the other.
double interquartileMean(std::vector<double> values);

struct Interval {
    double low = 0;
    double high = 0;
};

/// A 95% confidence interval for the median of independent values, from their order statistics, so it assumes
/// nothing about their distribution. With fewer than six values it is their range, and less certain.
Interval medianInterval(std::vector<double> values);

} // namespace vkdyno

#pragma once

#include "report/charts/chart.h"

#include <limits>

namespace vkdyno::report {

/// The least and the greatest of some numbers.
struct Extent {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    /// Ignores what is not finite.
    void add(double value);
    bool empty() const { return low > high; }
    /// Whether a linear axis would crowd the small ones together.
    bool wantsLogarithm() const { return low > 0 && high > 20 * low; }
};

struct Tick {
    double value = 0;
    std::string label;
};

/// Places an axis's values between two pixels, with a margin around the extent.
class Scale {
public:
    Scale(Axis axis, Extent extent, double firstPixel, double lastPixel);

    /// Never beyond the ends. NaN is at the last.
    double pixel(double value) const;
    /// At round values, and at least `gap` pixels apart.
    std::vector<Tick> ticks(double gap) const;
    /// With the unit, unless each tick has its own.
    std::string title() const;

private:
    bool spansPowers() const;
    std::vector<Tick> evenTicks(double count) const;
    std::vector<Tick> powerTicks(double count) const;

    Axis axis_;
    Extent extent_;
    double firstPixel_;
    double lastPixel_;
};

} // namespace vkdyno::report

#include "ui/charts/axis.h"

#include "ui/text.h"

#include <cmath>

namespace vkdyno::ui {
namespace {

struct TimeUnit {
    double microseconds = 1;
    QString name;
};

TimeUnit timeUnitFor(double microseconds) {
    if (microseconds >= 1e6) {
        return {1e6, "s"};
    }
    return microseconds >= 1e3 ? TimeUnit{1e3, "ms"} : TimeUnit{1, "µs"};
}

/// The multiples of the smallest step of 1, 2 or 5 times a power of ten that gives few enough.
std::vector<double> evenValues(Range values, int most, double leastStep) {
    const double wanted = std::max(values.span() / most, leastStep);
    const double power = std::pow(10.0, std::floor(std::log10(wanted)));
    double step = 10 * power;
    for (const double factor : {5, 2, 1}) {
        step = factor * power >= wanted ? factor * power : step;
    }
    std::vector<double> found;
    const double first = std::ceil(values.low / step);
    for (int index = 0; index <= most && (first + index) * step <= values.high; ++index) {
        found.push_back((first + index) * step);
    }
    return found;
}

std::vector<double> decadeValues(Range positions, int most) {
    const double perDecade = most / positions.span();
    const std::vector<double> factors = perDecade >= 3   ? std::vector<double>{1, 2, 5}
                                        : perDecade >= 2 ? std::vector<double>{1, 3}
                                                         : std::vector<double>{1};
    const int stride = static_cast<int>(std::ceil(1 / perDecade));
    std::vector<double> found;
    for (int decade = static_cast<int>(std::floor(positions.low)); decade <= positions.high;
         decade += stride) {
        for (const double factor : factors) {
            if (positions.contains(decade + std::log10(factor))) {
                found.push_back(factor * std::pow(10.0, decade));
            }
        }
    }
    return found;
}

} // namespace

QString Axis::valueText(double value) const {
    if (quantity == Quantity::Count) {
        return countText(std::llround(value));
    }
    return quantity == Quantity::Microseconds ? timeText(value) : QString::number(value);
}

Scale::Scale(Axis axis, const std::optional<Range>& values)
    : axis_(std::move(axis)),
      logarithmic_(axis_.mayBeLogarithmic && values && values->low > 0 && values->high > 8 * values->low) {}

double Scale::positionOf(double value) const {
    return logarithmic_ ? std::log10(value) : value;
}

double Scale::valueAt(double position) const {
    return logarithmic_ ? std::pow(10.0, position) : position;
}

Range Scale::framing(const std::optional<Range>& positions, double margin) const {
    Range range = positions.value_or(Range());
    const bool fromZero = axis_.fromZero && !logarithmic_;
    range.low = fromZero ? 0 : range.low;
    const double span = range.span() > 0 ? range.span() : std::max(std::abs(range.high), 1.0);
    return {fromZero ? 0 : range.low - span * margin, range.high + span * margin};
}

Ruler Scale::ruler(Range positions, int mostTicks) const {
    const Range values{valueAt(positions.low), valueAt(positions.high)};
    const bool isTime = axis_.quantity == Axis::Quantity::Microseconds;
    Ruler ruler{axis_.title, positions};
    if (logarithmic_) {
        ruler.title += " (log scale)";
    } else if (isTime) {
        ruler.title += " (" + timeUnitFor(values.high).name + ')';
    }
    const double leastStep = axis_.quantity == Axis::Quantity::Count ? 1 : 0;
    const bool wide = logarithmic_ && positions.span() > 0.8;
    for (const double value :
         wide ? decadeValues(positions, mostTicks) : evenValues(values, mostTicks, leastStep)) {
        const TimeUnit unit = isTime ? timeUnitFor(logarithmic_ ? value : values.high) : TimeUnit();
        // Adding zero turns a negative zero into a plain one.
        const QString number = QString::number(value / unit.microseconds + 0.0, 'g', 10);
        ruler.ticks.push_back(
            {positionOf(value), isTime && logarithmic_ ? number + ' ' + unit.name : number});
    }
    return ruler;
}

} // namespace vkdyno::ui

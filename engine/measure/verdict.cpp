#include "measure/verdict.h"

#include <algorithm>

namespace vkdyno {

std::string toString(Verdict verdict) {
    return std::array{"faster", "slower", "same", "unclear"}.at(static_cast<std::size_t>(verdict));
}

Verdict verdictOf(const Interval& ratio, double threshold) {
    const double above = 1 + threshold;
    const double below = 1 / above;
    if (ratio.low > above) {
        return Verdict::Slower;
    }
    if (ratio.high < below) {
        return Verdict::Faster;
    }
    return ratio.low >= below && ratio.high <= above ? Verdict::Same : Verdict::Unclear;
}

bool RepeatedRatio::isLatestConfirmed() const {
    const auto countOf = [&](Verdict verdict) {
        return std::ranges::count(ratios_, verdict,
                                  [&](const Ratio& ratio) { return verdictOf(ratio.interval, threshold_); });
    };
    const Verdict latest = verdictOf(ratios_.back().interval, threshold_);
    return countOf(latest) > 1 ||
           (latest == Verdict::Same && countOf(Verdict::Faster) + countOf(Verdict::Slower) == 0);
}

bool RepeatedRatio::needsAnother() const {
    constexpr std::size_t most = 3;
    return ratios_.empty() || (ratios_.size() < most && !isLatestConfirmed());
}

Ratio RepeatedRatio::ratio() const {
    Ratio result = ratios_.back();
    if (disagree()) {
        for (const Ratio& earlier : ratios_) {
            result.interval.low = std::min(result.interval.low, earlier.interval.low);
            result.interval.high = std::max(result.interval.high, earlier.interval.high);
        }
    }
    return result;
}

} // namespace vkdyno

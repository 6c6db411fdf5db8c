#include "check/check_value.h"

#include "check/difference.h"
#include "check/match.h"
#include "check/sums.h"
#include "check/unordered.h"

#include <cmath>

namespace vkdyno {
namespace {

/// Of the scalars that a run wrote or changed.
struct Census {
    std::size_t touched = 0;
    std::size_t finite = 0;
    std::size_t nans = 0;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;

    static Census of(const Output& output, const OutputField& field, const Output* start) {
        std::size_t touched = 0;
        std::size_t finite = 0;
        std::size_t nans = 0;
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        const Array& array = output.array(field.part);
        const std::size_t size = field.size();
#pragma omp parallel for if (size > 100'000) reduction(+ : touched, finite, nans) reduction(min : least) reduction(max : most)
        for (std::size_t n = 0; n < size; ++n) {
            if (const std::size_t index = field.index(n); !output.isUntouched(field.part, index, start)) {
                const double value = valueAt(array, index);
                least = std::min(least, value);
                most = std::max(most, value);
                ++touched;
                finite += std::isfinite(value) ? 1 : 0;
                nans += std::isnan(value) ? 1 : 0;
            }
        }
        return {touched, finite, nans, least, most};
    }
};

bool passesUntouched(const Output& expected, const Output& start, const Rule& rule) {
    if (rule.comparing() == Comparing::Sum) {
        return !differenceInSums(start, expected, rule);
    }
    if (rule.comparing() == Comparing::Ordered) {
        return Difference::isNone(start, expected, &start, rule);
    }
    Output aligned = start;
    alignWithExpected({{aligned, expected, rule}});
    return Difference::isNone(aligned, expected, nullptr, rule);
}

} // namespace

CheckValue CheckValue::of(const Output& expected, const Output* start, const Rule& rule) {
    const std::string& name = expected.name;
    const auto shareOf = [&](std::size_t count) {
        return static_cast<double>(count) / static_cast<double>(expected.shape.scalarCount());
    };
    Census whole;
    CheckValue value;
    const std::vector<OutputField> fields = expected.fields();
    std::string hiddenField;
    value.isConstant = true;
    for (const OutputField& field : fields) {
        const Census census = Census::of(expected, field, start);
        whole = {whole.touched + census.touched, whole.finite + census.finite, whole.nans + census.nans};
        value.isConstant =
            value.isConstant && (census.touched == 0 ||
                                 (census.least == census.most && (census.touched > 1 || census.most == 0)));
        const bool isMuchChanged = start && fields.size() > 1 && 4 * census.touched >= field.size();
        if (isMuchChanged && hiddenField.empty() && rule.comparing() == Comparing::Ordered &&
            Difference::isNoneIn(field, *start, expected, start, rule)) {
            hiddenField = field.suffix.empty() ? fmt::format("a component of '{}'", name)
                                               : fmt::format("'{}{}'", name, field.suffix);
        }
        const bool isSumLost = rule.comparing() == Comparing::Sum && census.finite < census.touched;
        if (value.cause.empty() && ((census.nans > 0 && census.finite == 0) || isSumLost)) {
            value = {Kind::Blind,
                     fmt::format("{} '{}{}' is NaN or infinite",
                                 isSumLost ? "the sum of" : "all that was written to", name, field.suffix)};
        }
    }
    // A list is as long as it turns out, and partial sums are as many as there are groups.
    const bool mustBeFull = rule.comparing() == Comparing::Ordered || whole.touched == 0;
    if (const std::size_t unwritten = expected.unwritten.count(); unwritten > 0 && mustBeFull) {
        value.remarks.push_back(
            shareOf(unwritten) > 0.999 && whole.touched > 0
                ? fmt::format("all but {} scalars of '{}' were never written", whole.touched, name)
                : fmt::format("{:.3g}% of '{}' was never written", 100 * shareOf(unwritten), name));
    }
    value.hasGaps = mustBeFull && !gapsIn(expected, start).parts.empty();
    if (value.kind == Kind::Blind) {
        return value;
    }
    if (whole.touched == 0) {
        value.kind = Kind::NoWork;
        value.cause = fmt::format("the run changed nothing in '{}'", name);
    } else if (whole.finite == 0) {
        value.kind = Kind::Blind;
        value.cause = fmt::format("all that was written to '{}' is infinite", name);
    } else if (start && (!hiddenField.empty() || passesUntouched(expected, *start, rule))) {
        value.kind = Kind::Blind;
        value.cause = fmt::format("the tolerance would also pass {} left as it started",
                                  hiddenField.empty() ? "'" + name + "'" : hiddenField);
    } else if (whole.nans > 0) {
        value.remarks.push_back(fmt::format("{:.3g}% of '{}' is NaN", 100 * shareOf(whole.nans), name));
    }
    return value;
}

} // namespace vkdyno

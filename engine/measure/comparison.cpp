#include "measure/comparison.h"

#include "core/names.h"
#include "run/name_ledger.h"

#include <cmath>
#include <cstring>

namespace vkdyno {
namespace {

constexpr std::array<std::uint32_t, 3> poisonWords{poisonWord, poisonWord, poisonWord};

bool holdsPoison(const Array& array, std::size_t offset, std::size_t bytes) {
    return std::memcmp(&array.bytes[offset],
                       reinterpret_cast<const std::byte*>(poisonWords.data()) + offset % 4, bytes) == 0;
}

struct Differences {
    std::size_t count = 0;
    std::size_t first = SIZE_MAX;
};

/// Number is wide enough to hold both values exactly.
template <typename Number>
bool passes(Number got, Number expected, double absolute, double relative, bool strict) {
    if (!std::isfinite(got) || !std::isfinite(expected)) {
        return !strict && (got == expected || (std::isnan(got) && std::isnan(expected)));
    }
    const Number scale = strict ? std::max(std::abs(got), std::abs(expected)) : std::abs(expected);
    return std::abs(got - expected) <= absolute + relative * scale;
}

Differences findDifferences(const Array& got, const Array& expected, const Tolerance& tolerance) {
    if (!tolerance.strict && got.bytes == expected.bytes) {
        return {};
    }
    const double usual = isFloat(got.type) ? usualTolerance : 0;
    const double absolute = tolerance.absolute.value_or(usual);
    const double relative = tolerance.relative.value_or(usual);
    const std::size_t size = got.size();
    std::size_t count = 0;
    std::size_t first = SIZE_MAX;
#pragma omp parallel for reduction(+ : count) reduction(min : first) if (size > 1'000'000)
    for (std::size_t index = 0; index < size; ++index) {
        const bool fine =
            got.type == ScalarType::Float32
                ? passes<double>(got.as<float>()[index], expected.as<float>()[index], absolute, relative,
                                 tolerance.strict)
                : passes(got.at(index), expected.at(index), absolute, relative, tolerance.strict);
        if (!fine) {
            ++count;
            first = std::min(first, index);
        }
    }
    return {count, first};
}

} // namespace

const Check* checkFor(const Workload& workload, const std::string& name) {
    const Check* own = findNamed(workload.checks, name);
    return own ? own : findNamed(workload.checks, withoutSubscript(name));
}

bool isCompared(const Plan& plan, const DataPlan& data) {
    return data.isResult || checkFor(*plan.problem.workload, data.name);
}

Tolerance toleranceFor(const Plan& plan, const std::string& name) {
    const Workload& workload = *plan.problem.workload;
    const Scope scope =
        scopeFor(Scope(plan.problem.variables), workload, startingConfiguration(workload), nullptr);
    const auto evaluate = [&](const std::optional<Expression>& bound) {
        if (bound && scope.number(*bound) < 0) {
            badInput(bound->where, "a tolerance cannot be negative");
        }
        return bound ? std::optional(scope.number(*bound)) : std::nullopt;
    };
    const Check* check = checkFor(workload, name);
    return check ? Tolerance{evaluate(check->absolute), evaluate(check->relative), workload.builtIn}
                 : Tolerance{.strict = workload.builtIn};
}

std::optional<std::string> firstDifference(const std::string& name, const DataShape& shape,
                                           const Contents& got, const Contents& expected,
                                           const Tolerance& tolerance) {
    std::size_t count = 0;
    std::string first;
    double firstPosition = 1;
    for (std::size_t part = 0; part < got.parts.size(); ++part) {
        const Array& ours = got.parts[part].array;
        const Array& theirs = expected.parts[part].array;
        const Differences found = findDifferences(ours, theirs, tolerance);
        count += found.count;
        // The fields of a struct are separate parts; the earliest element among them is the one to name.
        const double position = static_cast<double>(found.first) / static_cast<double>(ours.size());
        if (found.count > 0 && position < firstPosition) {
            const std::size_t width = sizeOf(ours.type);
            firstPosition = position;
            first = fmt::format(
                "{}{} is {}{}, expected {}", name, shape.describe(got.parts[part], found.first),
                formatScalar(ours.at(found.first), ours.type),
                width > 1 && holdsPoison(ours, found.first * width, width) ? " (never written)" : "",
                formatScalar(theirs.at(found.first), theirs.type));
        }
    }
    return count == 0 ? std::nullopt
                      : std::optional(fmt::format("{}; {} of {} differ", first, count, shape.scalarCount()));
}

double unwrittenShare(const Contents& contents) {
    std::size_t poisoned = 0;
    std::size_t words = 0;
    for (const Contents::Part& part : contents.parts) {
        poisoned += std::ranges::count(part.array.as<std::uint32_t>(), poisonWord);
        words += part.array.as<std::uint32_t>().size();
    }
    return words == 0 ? 0 : static_cast<double>(poisoned) / static_cast<double>(words);
}

} // namespace vkdyno

#include "check/rule.h"

#include "core/names.h"
#include "run/name_ledger.h"

namespace vkdyno {
namespace {

Tolerance toleranceOf(const Check& check, const Problem& problem) {
    const Workload& workload = *problem.workload;
    const Scope scope =
        scopeFor(Scope(problem.variables), workload, startingConfiguration(workload), nullptr);
    const auto evaluate = [&](const std::optional<Expression>& bound) {
        if (bound && !(scope.number(*bound) >= 0)) {
            badInput(bound->where, "a tolerance cannot be negative");
        }
        return bound ? std::optional(scope.number(*bound)) : std::nullopt;
    };
    return {.absolute = evaluate(check.absolute),
            .relative = evaluate(check.relative),
            .ulps = evaluate(check.ulps),
            .nmse = evaluate(check.nmse)};
}

} // namespace

Rule Rule::of(const Plan& plan, const DataPlan& data) {
    const Workload& workload = *plan.problem.workload;
    Rule rule;
    if (const Check* check = checkFor(workload, data.name)) {
        rule = {check->comparing, toleranceOf(*check, plan.problem)};
    }
    rule.tolerance.strict = workload.builtIn;
    rule.isPlacedByCounter = data.placedBy != 0 && !workload.builtIn;
    rule.addsInHalves = plan.addsInHalves;
    return rule;
}

Rule& Rule::allowFor(const Rule& other) {
    isPlacedByCounter = isPlacedByCounter || other.isPlacedByCounter;
    addsInHalves = addsInHalves || other.addsInHalves;
    expectedIn = std::min(expectedIn, other.expectedIn);
    return *this;
}

const Check* checkFor(const Workload& workload, const std::string& name) {
    const Check* own = findNamed(workload.checks, name);
    return own ? own : findNamed(workload.checks, withoutSubscript(name));
}

bool isCompared(const Plan& plan, const DataPlan& data) {
    const Check* check = checkFor(*plan.problem.workload, data.name);
    return check ? check->comparing != Comparing::None : data.isOutput;
}

std::string keyToCompare(const std::string& name, Comparing comparing) {
    const bool isBare = name.find_first_of(".[ ") == std::string::npos;
    return fmt::format(R"([check] {0}{1}{0}.compare = "{2}")", isBare ? "" : "\"", name,
                       comparingNames.at(static_cast<std::size_t>(comparing)));
}

} // namespace vkdyno

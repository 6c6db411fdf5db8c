#include "tune/space.h"

#include "core/limits.h"

namespace vkdyno {
namespace {

/// False after the last.
bool advance(Configuration& configuration, const Shape& lengths) {
    for (std::size_t index = configuration.size(); index-- > 0;) {
        if (++configuration[index] < lengths[index]) {
            return true;
        }
        configuration[index] = 0;
    }
    return false;
}

} // namespace

Space Space::of(const Problem& problem) {
    const Workload& workload = *problem.workload;
    if (workload.parameters.empty()) {
        badInput({workload.file},
                 "there is nothing to tune; add a [tune] table, such as local_size = [64, 128, 256]");
    }
    Shape lengths;
    for (const Parameter& parameter : workload.parameters) {
        lengths.push_back(parameter.options.size());
    }
    const Location& where = workload.parameters.front().where;
    if (productOf(lengths) > limits::combinations) {
        badInput(where, "the lists make {} combinations, over the limit of {}; shorten them",
                 productOf(lengths), limits::combinations);
    }
    const Scope scope(problem.variables);
    Space space;
    Configuration configuration = startingConfiguration(workload);
    do {
        if (firstCondition(workload.requirements, false, scope, workload, configuration)) {
            ++space.invalid;
        } else if (firstCondition(workload.slowConditions, true, scope, workload, configuration)) {
            ++space.slow;
        } else {
            space.configurations.push_back(configuration);
        }
    } while (advance(configuration, lengths));
    if (space.configurations.empty()) {
        badInput(where, "no configuration is left: {} break a requirement and {} match skip_slow",
                 space.invalid, space.slow);
    }
    return space;
}

} // namespace vkdyno

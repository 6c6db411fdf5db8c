#include "run/plan.h"

namespace vkdyno {

Bytes DataPlan::startingBytes() const {
    return contents ? shape.pack(*contents, where, source) : generateFill(shape, fills, name);
}

bool Plan::hasHostStage() const {
    return std::ranges::any_of(dispatches,
                               [](const Dispatch& dispatch) { return dispatch.host.has_value(); });
}

bool Plan::usesHostClock() const {
    return hasHostStage() || problem.workload->framesInFlight > 0;
}

} // namespace vkdyno

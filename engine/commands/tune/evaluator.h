#pragma once

#include "measure/result.h"

namespace vkdyno {

struct Trial {
    /// From 1, in the order tried.
    std::int64_t number = 0;
    Configuration configuration;
    Result result;
};

/// How many times the best time a trial must take to be clearly slower.
inline double clearlySlowerOn(bool softwareDevice) {
    return softwareDevice ? 1.5 : 1.1;
}

/// Tells how good a configuration is. One that does not compile or compute the right thing is a result with a
/// status and a reason, not an exception.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    /// How many guesses at later configurations it can use.
    virtual std::size_t lookahead() const { return 0; }
    /// Whether prepare() would return at once.
    virtual bool isReady(const Configuration& /*configuration*/) const { return true; }
    /// False for a configuration beyond the device's limits, which is no trial. `upcoming` may be asked for
    /// next.
    virtual bool prepare(const Configuration& /*configuration*/,
                         const std::vector<Configuration>& /*upcoming*/) {
        return true;
    }
    /// It may cut short what is clearly worse than `best`, the least Result::objective() so far. Nothing if
    /// it was stopped.
    virtual std::optional<Result> evaluate(const Configuration& configuration, std::int64_t trialNumber,
                                           std::optional<double> best) = 0;
};

} // namespace vkdyno

#pragma once

#include "measure/result.h"

namespace vkdyno {

struct Trial {
    /// From 1, in the order tried.
    std::int64_t number = 0;
    Configuration configuration;
    Result result;

    /// Nothing for a trial that cannot win.
    std::optional<double> medianUs() const {
        return result.finding.usable() && result.measurement ? std::optional(result.measurement->medianUs)
                                                             : std::nullopt;
    }
};

/// Tells how good a configuration is. One that does not compile, fit or compute the right thing is a result
/// with a status and a reason, not an exception.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    /// Nothing if it was stopped.
    virtual std::optional<Result> evaluate(const Configuration& configuration, std::int64_t trialNumber) = 0;
};

} // namespace vkdyno

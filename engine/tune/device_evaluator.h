#pragma once

#include "tune/evaluator.h"

namespace vkdyno {

using OnTrialRound = std::function<void(std::int64_t trialNumber, const Round&)>;

/// An evaluator with a device behind it, in this process or another, so that it can also hold finals.
class DeviceEvaluator : public Evaluator {
public:
    /// If there is nothing to check against, this configuration's outputs become the expected ones. Should it
    /// not run, or should this not be called, they are those of the first that does.
    virtual void offerBaseline(const Configuration& configuration) = 0;
    /// The configuration whose outputs the others are held to, if there was nothing better.
    virtual std::optional<Configuration> baseline() const = 0;

    /// The result has no time.
    virtual Result check(const Configuration& configuration) = 0;
    /// For configurations that passed their checks. Empty if it was stopped, or the measurement did not
    /// survive.
    virtual std::vector<Measurement> timeInTurns(const std::vector<Configuration>& configurations,
                                                 const std::function<void(const Round&)>& onRound) = 0;
    /// Writes all the data after one run, if that passes its check.
    virtual void save(const Configuration& configuration, const Path& folder) = 0;

    virtual bool isOnSoftware() const = 0;
    virtual bool isStopped() const = 0;
};

} // namespace vkdyno

#pragma once

#include "measure/checker.h"
#include "run/planner.h"
#include "tune/evaluator.h"

namespace vkdyno {

/// Builds, checks and times each configuration on a device in this process.
class LiveEvaluator : public Evaluator {
public:
    using OnRound = std::function<void(std::int64_t trialNumber, const Round&)>;

    /// A checker without expectations gets them from the first configuration that runs.
    LiveEvaluator(const Planner& planner, Checker& checker, StoragePool& pool, const DeviceProfile& device,
                  SamplingSetup setup, OnRound onRound)
        : planner_(planner), checker_(checker), pool_(pool), device_(device), setup_(std::move(setup)),
          onRound_(std::move(onRound)) {}

    std::optional<Result> evaluate(const Configuration& configuration, std::int64_t trialNumber) override;

    /// The configuration whose outputs the others are held to, if there was nothing better.
    const std::optional<Configuration>& baseline() const { return baseline_; }

private:
    const Planner& planner_;
    Checker& checker_;
    StoragePool& pool_;
    const DeviceProfile& device_;
    SamplingSetup setup_;
    OnRound onRound_;
    std::optional<Configuration> baseline_;
};

} // namespace vkdyno

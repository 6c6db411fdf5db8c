#pragma once

#include "measure/bench.h"
#include "measure/checker.h"
#include "tune/build_ahead.h"
#include "tune/evaluator.h"

namespace vkdyno {

/// Builds, checks and times the configurations of one problem on a device in this process.
class LiveEvaluator : public Evaluator {
public:
    using OnRound = std::function<void(std::int64_t trialNumber, const Round&)>;

    /// A configuration that has been checked. It has a runnable if it is worth timing.
    struct Checked {
        Result result;
        std::unique_ptr<GpuRunnable> runnable;
    };

    /// The expected outputs are made for the example's inputs. If there is nothing to make them from, they
    /// are the example's own, or else those of the first configuration that runs. `device` has the ceilings.
    LiveEvaluator(const Planner& planner, const Plan& example, Bench& bench, const DeviceProfile& device,
                  const std::stop_token& stop, OnRound onRound = {});

    std::size_t lookahead() const override;
    bool prepare(const Configuration& configuration, const std::vector<Configuration>& upcoming) override;
    std::optional<Result> evaluate(const Configuration& configuration, std::int64_t trialNumber,
                                   std::optional<double> bestUs) override;

    Checked check(const Configuration& configuration);
    const SamplingSetup& sampling() const { return sampling_; }

    /// The configuration whose outputs the others are held to, if there was nothing better.
    const std::optional<Configuration>& baseline() const { return baseline_; }

private:
    const Planner& planner_;
    const DeviceProfile& device_;
    SamplingSetup sampling_;
    OnRound onRound_;
    Checker checker_;
    StoragePool pool_;
    BuildAhead builds_;
    std::optional<Configuration> baseline_;
};

} // namespace vkdyno

#pragma once

#include "commands/tune/device_evaluator.h"

namespace vkdyno {

/// Checks `example`, which makes it the start if one is needed. If it leaves part of its outputs unwritten,
/// other configurations are run to see whether any writes that part. Returns the finding of the configuration
/// that trials will be compared with; the finding has `isBlind` set if no trial could be verified.
Finding chooseBaseline(DeviceEvaluator& evaluator, const Problem& problem, const Configuration& example);

/// Ends a search at the first trial that shows its checks to be worthless.
class WhileCheckable : public Evaluator {
public:
    explicit WhileCheckable(DeviceEvaluator& evaluator) : evaluator_(evaluator) {}

    std::size_t lookahead() const override { return evaluator_.lookahead(); }
    bool isReady(const Configuration& configuration) const override {
        return evaluator_.isReady(configuration);
    }
    bool prepare(const Configuration& configuration, const std::vector<Configuration>& upcoming) override {
        return evaluator_.prepare(configuration, upcoming);
    }
    std::optional<Result> evaluate(const Configuration& configuration, std::int64_t trialNumber,
                                   std::optional<double> bestUs) override;

    /// The trial that ended the search, with a finding that says why.
    const std::optional<Trial>& endingTrial() const { return ending_; }

private:
    DeviceEvaluator& evaluator_;
    std::optional<Trial> ending_;
};

} // namespace vkdyno

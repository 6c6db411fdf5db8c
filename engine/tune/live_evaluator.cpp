#include "tune/live_evaluator.h"

namespace vkdyno {

std::optional<Result> LiveEvaluator::evaluate(const Configuration& configuration, std::int64_t trialNumber) {
    if (setup_.stop.stop_requested()) {
        return std::nullopt;
    }
    try {
        const auto owned = makeRunnable(planner_.plan(configuration), pool_);
        GpuRunnable& runnable = *owned;
        if (!checker_.hasExpectations() && !baseline_) {
            checker_.expectOutputsOf(runnable);
            baseline_ = configuration;
        }
        Result result = Result::of(runnable, checker_.check(runnable), device_);
        if (!result.finding.usable()) {
            pool_.discard();
            return result;
        }
        setup_.onRound = [this, trialNumber](const Round& round) { onRound_(trialNumber, round); };
        result.measurement = measure(runnable, setup_);
        return result.measurement ? std::optional(result) : std::nullopt;
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::DeviceFailed) {
            throw;
        }
        return Result::ofError(error);
    }
}

} // namespace vkdyno

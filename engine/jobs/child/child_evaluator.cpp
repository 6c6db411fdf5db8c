#include "jobs/child/child_evaluator.h"

namespace vkdyno::child {

using Step = SearchStep::Kind;

ChildEvaluator::ChildEvaluator(ChildProcess& child, const Problem& problem, OpenSearch search,
                               bool isOnSoftware, Recorder& recorder, OnTrialRound onRound)
    : child_(child), problem_(problem), search_(std::move(search)), isOnSoftware_(isOnSoftware),
      recorder_(recorder), onRound_(std::move(onRound)) {
    try {
        open();
    } catch (const Fault& fault) {
        // An earlier search may have left the child in a bad way.
        if (fault.isOfDevice()) {
            throw;
        }
        open();
    }
}

void ChildEvaluator::open() {
    isChildNew_ = !child_.isRunning();
    handled_.clear();
    ahead_.clear();
    try {
        lookahead_ = child_.ask(search_).value_or(Reply()).lookahead;
    } catch (const Fault& fault) {
        throw Fault(fmt::format("{}: while the device was opened and the expected outputs were made, {}",
                                problem_.title(), fault.what()),
                    fault.isOfDevice());
    }
}

void ChildEvaluator::recover() {
    while (!child_.isRunning() && !isStopped()) {
        open();
        try {
            if (baseline_) {
                child_.ask(SearchStep{Step::Check, *baseline_});
            }
        } catch (const Fault& fault) {
            condemn(*std::exchange(baseline_, std::nullopt), fault);
        }
    }
}

void ChildEvaluator::condemn(const Configuration& configuration, const Fault& fault) {
    condemned_[configuration] = {{Status::Failed, fault.what()}};
    recorder_.note(Note::Level::Warning, problem_.title(),
                   fmt::format("{} failed: {}", describe(*problem_.workload, configuration), fault.what()));
}

std::optional<Reply> ChildEvaluator::take(SearchStep step, const std::function<void(const Round&)>& onRound) {
    const Configuration configuration = step.configuration;
    for (recover(); !condemned_.contains(configuration); recover()) {
        handled_.insert(configuration);
        handled_.insert(step.others.begin(), step.others.end());
        ahead_.insert(step.others.begin(), step.others.end());
        ahead_.erase(configuration);
        try {
            std::optional<Reply> reply = child_.ask(step, onRound);
            baseline_ = reply ? reply->baseline : baseline_;
            return reply;
        } catch (const Fault& fault) {
            if (fault.isOfDevice() || (isChildNew_ && handled_.size() == 1)) {
                condemn(configuration, fault);
            } else {
                recorder_.note(Note::Level::Info, problem_.title(),
                               fmt::format("with several configurations in hand, {}; each is tried alone",
                                           fault.what()));
                suspects_.merge(ahead_);
                step.others.clear();
            }
        }
    }
    return Reply{.result = condemned_.at(configuration)};
}

bool ChildEvaluator::prepare(const Configuration& configuration, const std::vector<Configuration>& upcoming) {
    SearchStep step{Step::Prepare, configuration};
    std::ranges::copy_if(upcoming, std::back_inserter(step.others), [&](const Configuration& guess) {
        return !suspects_.contains(configuration) && !suspects_.contains(guess) &&
               !condemned_.contains(guess);
    });
    return take(std::move(step)).value_or(Reply()).isWithinLimits;
}

std::optional<Result> ChildEvaluator::evaluate(const Configuration& configuration, std::int64_t trialNumber,
                                               std::optional<double> bestUs) {
    const auto onRound = [&](const Round& round) {
        if (onRound_) {
            onRound_(trialNumber, round);
        }
    };
    return take({Step::Evaluate, configuration, {}, bestUs}, onRound).value_or(Reply()).result;
}

Result ChildEvaluator::check(const Configuration& configuration) {
    const std::optional<Reply> reply = take({Step::Check, configuration});
    if (baseline_) {
        handled_.erase(*baseline_);
    }
    // A check that is cut short has found nothing wrong.
    return reply.value_or(Reply()).result.value_or(Result());
}

std::vector<Measurement> ChildEvaluator::timeInTurns(const std::vector<Configuration>& configurations,
                                                     const std::function<void(const Round&)>& onRound) {
    for (bool isLast = false;; isLast = true) {
        recover();
        handled_.insert(configurations.begin(), configurations.end());
        try {
            return child_.ask(SearchStep{Step::TimeInTurns, {}, configurations}, onRound)
                .value_or(Reply())
                .measurements;
        } catch (const Fault& fault) {
            if (isLast || fault.isOfDevice()) {
                recorder_.note(
                    Note::Level::Error, problem_.title(),
                    fmt::format("one of the finalists is not safe: while they were timed, {}", fault.what()));
                recorder_.end(Ending::DeviceFailed);
                return {};
            }
        }
    }
}

void ChildEvaluator::save(const Configuration& configuration, const Path& folder) {
    take({.kind = Step::Save, .configuration = configuration, .folder = folder});
}

} // namespace vkdyno::child

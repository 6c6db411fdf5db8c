#include "commands/tune/device_evaluator.h"

#include "check/hazards/hazard_search.h"
#include "execute/saved_data.h"

namespace vkdyno {
namespace {

/// A trial only has to rank; those that matter are measured again.
SamplingSetup briefer(SamplingSetup sampling) {
    sampling.roundUs = usualRoundUs / 4;
    sampling.seconds = 0.1;
    return sampling;
}

} // namespace

DeviceEvaluator::DeviceEvaluator(const Planner& planner, const Plan& example, JobSetup& setup,
                                 Recorder& recorder, Settings settings)
    : planner_(planner), problem_(planner.problem()), device_(setup.probedDevice()), recorder_(recorder),
      settings_(std::move(settings)),
      sampling_(setup.benchFor(planner.workload()).setup(planner.workload().cold, recorder.stop())),
      timer_(briefer(sampling_)), meter_(setup.benchFor(planner.workload()).energyMeter(sampling_)),
      graceSeconds_(Risk().graceSeconds + secondsForData(example)),
      pool_(setup.benchFor(planner.workload()).device()), builds_(planner, pool_.pipelines(), &device_) {
    const Risk risk{.part = "the making of the expected outputs of " + problem_.title(),
                    .mayCorruptProcess = false};
    if (const auto cause = attempt(risk, [&] { checker_.emplace(example, pool_.device()); }); !checker_) {
        fail(cause ? ErrorKind::Crashed : ErrorKind::DeviceFailed, {},
             "while the expected outputs were made, {}", cause.value_or("the job was stopped"));
    }
}

std::string DeviceEvaluator::partOf(const Configuration& configuration) const {
    return fmt::format("{} with {}", problem_.title(), describe(*problem_.workload, configuration));
}

std::optional<std::string> DeviceEvaluator::attempt(Risk risk, const std::function<void()>& work) {
    risk.graceSeconds = graceSeconds_;
    try {
        settings_.isUnguarded ? work() : recorder_.guard(risk, work);
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::Crashed) {
            return error.what();
        }
        // Stopping gives up on a long dispatch, and the trials so far still have a best.
        if (error.kind() != ErrorKind::DeviceFailed || !isStopped()) {
            throw;
        }
    }
    return std::nullopt;
}

std::optional<Result> DeviceEvaluator::attempt(const Configuration& configuration,
                                               const std::function<void()>& work) {
    const std::optional<std::string> cause =
        attempt({.part = partOf(configuration), .beingBuilt = ahead_}, work);
    if (!cause) {
        return std::nullopt;
    }
    recorder_.note(Note::Level::Warning, problem_.title(),
                   fmt::format("{} failed: {}", describe(*problem_.workload, configuration), *cause));
    return Result{{Status::Failed, *cause}};
}

std::size_t DeviceEvaluator::lookahead() const {
    // A build can take as long as several trials, so it pays to start even on unlikely ones.
    return 2 * builds_.threadCount() + 1;
}

bool DeviceEvaluator::prepare(const Configuration& configuration,
                              const std::vector<Configuration>& upcoming) {
    if (isStopped()) {
        return true;
    }
    std::vector<Configuration> harmless;
    ahead_.clear();
    for (const Configuration& guess : upcoming) {
        if (!recorder_.isSuspect(partOf(configuration)) && !recorder_.isSuspect(partOf(guess))) {
            harmless.push_back(guess);
            ahead_.push_back(partOf(guess));
        }
    }
    bool isWithinLimits = true;
    attempt(configuration, [&] {
        const auto build = builds_.need(configuration);
        builds_.expect(harmless);
        try {
            isWithinLimits = awaitBuild(build, sampling_.guard).plan.has_value();
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is a trial, and meets its error again
                                 // when it is checked.
        }
    });
    return isWithinLimits;
}

std::unique_ptr<GpuRunnable> DeviceEvaluator::build(const Configuration& configuration) {
    const auto build = builds_.need(configuration);
    const std::optional<Plan>& plan = awaitBuild(build, sampling_.guard).plan;
    return makeRunnable(plan ? *plan : planner_.plan(configuration), pool_);
}

HazardReport DeviceEvaluator::hazardsOf(const Configuration& configuration, bool isWhole) {
    if (const auto known = hazards_.find(configuration); known != hazards_.end()) {
        return known->second;
    }
    const auto build = builds_.need(configuration);
    const BuildAhead::Built& built = awaitBuild(build, sampling_.guard);
    if (!built.guarded) {
        return built.plan ? findHazards(*built.plan, pool_) : HazardReport();
    }
    const bool isBuiltWhole = built.guarded->scrutiny() == Scrutiny::Whole;
    const auto guarded = !isWhole || isBuiltWhole ? build : builds_.needWhole(configuration);
    HazardReport report =
        findHazardsOfTrial(*built.plan, *awaitBuild(guarded, sampling_.guard).guarded, pool_);
    report.guarded.reset();
    if (isWhole || isBuiltWhole) {
        hazards_.emplace(configuration, report);
    }
    return report;
}

std::vector<Energy> DeviceEvaluator::energiesOf(const std::vector<GpuRunnable*>& runnables,
                                                std::size_t turns) const {
    std::vector<Energy> energies = meter_.measureInTurns(runnables, turns);
    if (energies.empty() && !isStopped()) {
        const std::string obstacle = meter_.obstacle();
        badInput({}, "cannot search for the least energy: {}. Search for the least time instead",
                 obstacle.empty() ? "the driver's count of energy does not move" : obstacle);
    }
    return energies;
}

void DeviceEvaluator::giveCountedWork(Plan plan, Result& result) {
    if (plan.bytes.origin == Origin::Measured && plan.flops.origin == Origin::Measured) {
        return;
    }
    if (!work_) {
        work_ = Profile::of(plan, result.measurement->medianUs, CountingModel::of(device_),
                            Profile::Depth::Work, pool_);
    }
    work_->giveWorkTo(plan, device_);
    result.takeWork(plan, device_);
}

DeviceEvaluator::Checked DeviceEvaluator::runAndCheck(const Configuration& configuration, bool isWhole) {
    try {
        const HazardReport hazards = hazardsOf(configuration, isWhole || !checker_->start());
        if (hazards.isUnsafe()) {
            return {{hazards.appliedTo({})}};
        }
        auto runnable = build(configuration);
        Result result = Result::of(*runnable, hazards.appliedTo(checker_->checkInSearch(*runnable)), device_);
        if (work_) {
            giveCountedWork(runnable->plan(), result);
        }
        if (!result.finding.usable()) {
            pool_.discard();
            runnable.reset();
        } else if (device_.isSoftware() || result.onHostClock) {
            // The compilers would take the cores that are about to be timed.
            builds_.waitUntilIdle();
        }
        return {std::move(result), std::move(runnable)};
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::DeviceFailed) {
            throw;
        }
        return {Result::ofError(error)};
    }
}

std::optional<Result> DeviceEvaluator::checkAndTime(const Configuration& configuration,
                                                    std::int64_t trialNumber, std::optional<double> best) {
    if (isStopped()) {
        return std::nullopt;
    }
    Checked checked = runAndCheck(configuration, false);
    if (!checked.runnable ||
        (checked.result.finding.status == Status::Unchecked && !settings_.timesUnchecked)) {
        return checked.result;
    }
    const auto again = [this, configuration] { return std::shared_ptr<Runnable>(build(configuration)); };
    const auto onRound = [&](const Round& round) {
        if (settings_.onRound) {
            settings_.onRound(trialNumber, round);
        }
    };
    // A slower configuration may still use less energy.
    const auto boundUs = best && !settings_.measuresEnergy
                             ? std::optional(*best * clearlySlowerOn(isOnSoftware()))
                             : std::nullopt;
    checked.result.measurement = timer_.time(*checked.runnable, again, boundUs, onRound);
    if (!checked.result.measurement) {
        return std::nullopt;
    }
    if (settings_.measuresEnergy) {
        const std::vector<Energy> energies = energiesOf({checked.runnable.get()}, 1);
        if (energies.empty()) {
            return std::nullopt;
        }
        checked.result.energy = energies.front();
    }
    giveCountedWork(checked.runnable->plan(), checked.result);
    checked.runnable.reset();
    const bool isBest = !best || checked.result.objective() < best;
    const HazardReport hazards = isBest ? hazardsOf(configuration, true) : HazardReport();
    return hazards.isUnsafe() ? Result{hazards.appliedTo({})} : checked.result;
}

std::optional<Result> DeviceEvaluator::evaluate(const Configuration& configuration, std::int64_t trialNumber,
                                                std::optional<double> best) {
    std::optional<Result> result;
    const std::optional<Result> failure =
        attempt(configuration, [&] { result = checkAndTime(configuration, trialNumber, best); });
    return failure ? failure : result;
}

void DeviceEvaluator::prepareChecks(std::vector<Configuration> configurations) {
    std::erase_if(configurations, [this](const Configuration& configuration) {
        return isOnSoftware() || hazards_.contains(configuration) ||
               recorder_.isSuspect(partOf(configuration));
    });
    ahead_.clear();
    std::ranges::transform(configurations, std::back_inserter(ahead_),
                           std::bind_front(&DeviceEvaluator::partOf, this));
    builds_.expectWhole(configurations);
}

Result DeviceEvaluator::check(const Configuration& configuration) {
    // A check that is cut short has found nothing wrong.
    Result result;
    const std::optional<Result> failure =
        attempt(configuration, [&] { result = runAndCheck(configuration, true).result; });
    return failure.value_or(result);
}

std::vector<Result> DeviceEvaluator::measureInTurns(const std::vector<Configuration>& configurations,
                                                    const std::function<void(const Round&)>& onRound) {
    constexpr std::size_t finalRounds = 20;
    std::vector<Result> results;
    const auto measureAll = [&] {
        std::vector<std::unique_ptr<GpuRunnable>> owned;
        std::vector<GpuRunnable*> runnables;
        runnables.reserve(configurations.size());
        for (const Configuration& configuration : configurations) {
            runnables.push_back(owned.emplace_back(build(configuration)).get());
        }
        SamplingSetup sampling = sampling_;
        sampling.roundUs = usualRoundUs / 2;
        sampling.wantedRounds = finalRounds;
        // A software device is too noisy for more than those rounds to help.
        sampling.seconds = isOnSoftware() ? 0.7 : 1.5;
        sampling.onRound = onRound;
        const std::vector<Measurement> times =
            vkdyno::measureInTurns({runnables.begin(), runnables.end()}, sampling);
        const std::vector<Energy> energies =
            settings_.measuresEnergy ? energiesOf(runnables, leastRounds) : std::vector<Energy>(times.size());
        std::ranges::transform(times, energies, std::back_inserter(results),
                               [](const Measurement& time, const Energy& energy) {
                                   return Result{.measurement = time, .energy = energy};
                               });
    };
    if (const auto cause = attempt({.part = "the finals of " + problem_.title(), .retries = 1}, measureAll)) {
        recorder_.note(Note::Level::Error, problem_.title(),
                       "one of the finalists is not safe: while they were timed, " + *cause);
        recorder_.end(Ending::DeviceFailed);
    }
    return results;
}

void DeviceEvaluator::save(const Configuration& configuration, const Path& folder) {
    const auto runAndSave = [&] {
        if (const auto runnable = runAndCheck(configuration, true).runnable) {
            saveAllData(*runnable, folder);
        }
    };
    if (attempt(configuration, runAndSave)) {
        recorder_.note(Note::Level::Error, problem_.title(),
                       "the winner is not safe, and its data was not saved");
        recorder_.end(Ending::DeviceFailed);
    }
}

} // namespace vkdyno

#pragma once

#include "advice/profile.h"
#include "check/checker.h"
#include "check/hazards/hazard.h"
#include "commands/tune/build_ahead.h"
#include "commands/tune/evaluator.h"
#include "measure/trial_timer.h"
#include "setup/setup.h"

namespace vkdyno {

/// Builds, checks and times the configurations of one problem on the device. Each is a guarded part of the
/// job, so one that has taken a child process down is a failed trial.
class DeviceEvaluator : public Evaluator {
public:
    struct Settings {
        /// Without this, a trial that is unchecked gets no time, and so cannot win.
        bool timesUnchecked = false;
        std::function<void(std::int64_t trialNumber, const Round&)> onRound;
        /// If set, trials are not guarded, and a crash is blamed on the part that the caller is guarding.
        bool isUnguarded = false;
        bool measuresEnergy = false;
    };

    /// The expected outputs are made for the example's inputs.
    DeviceEvaluator(const Planner& planner, const Plan& example, JobSetup& setup, Recorder& recorder,
                    Settings settings);

    std::size_t lookahead() const override;
    /// A software device shares its cores with the compilers, so it has nothing to gain from going on.
    bool isReady(const Configuration& configuration) const override {
        return isOnSoftware() || builds_.isBuilt(configuration);
    }
    bool prepare(const Configuration& configuration, const std::vector<Configuration>& upcoming) override;
    std::optional<Result> evaluate(const Configuration& configuration, std::int64_t trialNumber,
                                   std::optional<double> best) override;

    /// The configuration that the others are compared with, in outputs that have no other expectation. It is
    /// the first that was checked and is not wrong, unless a later one wrote much that it left unwritten.
    std::optional<Configuration> baseline() const { return checker_->start(); }
    /// Checks the configuration, for every hazard too, without timing it.
    Result check(const Configuration& configuration);
    /// Starts to build what check() will need for these.
    void prepareChecks(std::vector<Configuration> configurations);
    /// For configurations that passed their checks. Only the measurements and the energies are set. Empty if
    /// it was stopped, or the measurement crashed.
    std::vector<Result> measureInTurns(const std::vector<Configuration>& configurations,
                                       const std::function<void(const Round&)>& onRound);

    /// Writes all the data after one run, if that passes its check.
    void save(const Configuration& configuration, const Path& folder);

    bool isOnSoftware() const { return device_.isSoftware(); }
    bool isStopped() const { return sampling_.stop.stop_requested(); }
    /// The name under which the Recorder guards that configuration.
    std::string partOf(const Configuration& configuration) const;

private:
    /// It has a runnable if it is worth timing.
    struct Checked {
        Result result;
        std::unique_ptr<GpuRunnable> runnable;
    };

    /// The cause, if the part has been blamed for a crash and so the work was not done.
    std::optional<std::string> attempt(Risk risk, const std::function<void()>& work);
    std::optional<Result> attempt(const Configuration& configuration, const std::function<void()>& work);
    std::unique_ptr<GpuRunnable> build(const Configuration& configuration);
    /// Without `isWhole`, it may look only for accesses out of bounds.
    HazardReport hazardsOf(const Configuration& configuration, bool isWhole);
    /// Empty if it was stopped. Throws if the energy cannot be measured.
    std::vector<Energy> energiesOf(const std::vector<GpuRunnable*>& runnables, std::size_t turns) const;
    void giveCountedWork(Plan plan, Result& result);
    Checked runAndCheck(const Configuration& configuration, bool isWhole);
    std::optional<Result> checkAndTime(const Configuration& configuration, std::int64_t trialNumber,
                                       std::optional<double> best);

    const Planner& planner_;
    const Problem& problem_;
    const DeviceProfile& device_;
    Recorder& recorder_;
    Settings settings_;
    SamplingSetup sampling_;
    TrialTimer timer_;
    EnergyMeter meter_;
    double graceSeconds_;
    /// The part names of the configurations that were last queued to be built ahead.
    std::vector<std::string> ahead_;
    /// Of the configurations that have had the whole check.
    std::map<Configuration, HazardReport> hazards_;
    /// Of the first configuration that was timed. The others are held to the same work.
    std::optional<Profile> work_;
    std::optional<Checker> checker_;
    StoragePool pool_;
    BuildAhead builds_;
};

} // namespace vkdyno

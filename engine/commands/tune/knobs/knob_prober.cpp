#include "commands/tune/knobs/knob_prober.h"

#include "check/hazards/hazard_search.h"
#include "commands/tune/tables.h"
#include "records/finding_row.h"

namespace vkdyno {

KnobProber::KnobProber(const ChosenWorkload& chosen, JobSetup& setup, Recorder& recorder)
    : chosen_(chosen), device_(setup.device()), recorder_(recorder) {
    for (const Problem& problem : problemsOf(chosen.workload, device_)) {
        plans_.push_back(Planner(problem, chosen.shaders, device_).plan({}));
    }
    std::ranges::stable_sort(plans_, {}, [](const Plan& plan) { return plan.bytes.value; });
    for (const Plan& plan : plans_) {
        checkers_.emplace_back(plan,
                               pools_.emplace_back(setup.benchFor(*plan.problem.workload).device()).device());
    }
    wereIdentical_.resize(plans_.size());
}

KnobProber::~KnobProber() {
    isEnding_ = true;
    std::ranges::for_each(builds_, [](const auto& build) { build.wait(); });
}

std::string KnobProber::whyNotProbed() {
    for (std::size_t place = 0; place < plans_.size(); ++place) {
        const Plan& plan = plans_[place];
        // A software device takes only the child process down.
        if (const std::string cause = GuardedPlan(plan, Scrutiny::Whole, device_).whyUnguarded();
            !cause.empty() && !device_.isSoftware()) {
            return cause + ", so a wrong value could harm the device";
        }
        if (const Finding finding = check(plan, place); finding.status != Status::Verified) {
            return fmt::format("the case {} is {} as it is: {}", plan.problem.label, toString(finding.status),
                               finding.reason);
        }
        const auto runnable = makeRunnable(plan, pools_[place]);
        checkers_[place].check(*runnable);
        wereIdentical_[place] = checkers_[place].isIdentical(*runnable, false);
    }
    return "";
}

Finding KnobProber::check(const Plan& plan, std::size_t place) {
    constexpr std::size_t mostBuilt = 32;
    StoragePool& pool = pools_[place];
    const GuardedPlan guarded(plan, Scrutiny::Whole, device_);
    if (const std::string cause = guarded.whyUnguarded(); !cause.empty() && !device_.isSoftware()) {
        return {Status::Skipped, cause};
    }
    recorder_.allowSeconds(secondsForData(plan));
    built_.push_front(pool.pipelines().pipelinesFor(guarded.plan()));
    built_.resize(std::min(built_.size(), mostBuilt));
    const HazardReport hazards = findHazardsOfTrial(plan, guarded, pool);
    if (hazards.isUnsafe()) {
        return hazards.appliedTo({});
    }
    const auto runnable = makeRunnable(plan, pool);
    built_.push_front(runnable->pipelines());
    Finding finding = hazards.appliedTo(checkers_[place].check(*runnable));
    // A picture's tolerance of one code would pass a blur of another width.
    if (finding.status == Status::Verified && wereIdentical_[place] &&
        !checkers_[place].isIdentical(*runnable, false)) {
        finding = {Status::Wrong, "some texels differ from the program's by one code"};
    }
    return finding;
}

Plan KnobProber::planWith(const Knob& knob, std::uint32_t value, std::size_t place) const {
    Problem problem = plans_[place].problem;
    const auto workload = std::make_shared<Workload>(*problem.workload);
    const Location where{workload->file};
    for (const std::string& name : knob.names) {
        workload->settings.push_back(
            {name, "", {{std::to_string(value), {Expression::parse(std::to_string(value), where)}}}, where});
    }
    Stage& stage = workload->stages.front();
    stage.threads.clear();
    stage.groups.clear();
    for (const std::uint64_t count : knob.rescaled(workload->call->groups, value)) {
        stage.groups.push_back(Expression::parse(std::to_string(count), where));
    }
    problem.workload = workload;
    return Planner(problem, chosen_.shaders, device_).plan({});
}

void KnobProber::expect(const Knob& knob, std::uint32_t value) {
    // After a crash, each value is built alone, so that the right one is blamed.
    if (value == 0 || !recorder_.interruptedPart().empty() || expected_.contains({knob.names, value})) {
        return;
    }
    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    const auto earlier =
        builds_.size() < cores ? std::shared_future<Pipelines>() : builds_[builds_.size() - cores];
    builds_.emplace_back(std::async(std::launch::async, [this, knob, value, earlier] {
        if (earlier.valid()) {
            earlier.wait();
        }
        if (isEnding_) {
            return Pipelines();
        }
        const Plan plan = planWith(knob, value, 0);
        PipelineCache& cache = pools_.front().pipelines();
        Pipelines pipelines = cache.pipelinesFor(GuardedPlan(plan, Scrutiny::Whole, device_).plan());
        std::ranges::move(cache.pipelinesFor(plan), std::back_inserter(pipelines));
        return pipelines;
    }));
    expected_.emplace(std::pair(knob.names, value), builds_.back());
}

Finding KnobProber::attempt(const Knob& knob, std::uint32_t value) {
    if (const auto build = expected_.find({knob.names, value}); build != expected_.end()) {
        build->second.wait();
    }
    for (std::size_t place = 0; place < plans_.size(); ++place) {
        if (Finding finding = check(planWith(knob, value, place), place);
            finding.status != Status::Verified) {
            finding.reason = fmt::format("in the case {}: {}", plans_[place].problem.label, finding.reason);
            return finding;
        }
    }
    return {Status::Verified};
}

bool KnobProber::passes(const Knob& knob, std::uint32_t value) {
    Assignments configuration;
    std::ranges::for_each(knob.names, [&](const std::string& name) {
        configuration.items.push_back({name, std::to_string(value)});
    });
    const std::string& name = chosen_.workload->name;
    for (const Record& record : recorder_.earlier().table(tables::knobs).records()) {
        const Row& row = record.row;
        if (row.text(columns::workload) == name && row.assignments(columns::configuration) == configuration &&
            row.text(columns::rescaled) == knob.tiedAxes()) {
            return findingOf(row).status == Status::Verified;
        }
    }
    if (!recorder_.proceed()) {
        return false;
    }
    const std::string part =
        fmt::format("{} with {} and the grid {}", name, configuration.text(),
                    knob.tiedAxes().empty() ? "as it is" : "rescaled in " + knob.tiedAxes());
    recorder_.progress({"Seeking knobs: " + part});
    Finding finding;
    try {
        recorder_.guard({.part = part,
                         .retries = 1,
                         .beingBuilt = std::vector<std::string>(expected_.empty() ? 0 : 1, "other values")},
                        [&] { finding = attempt(knob, value); });
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::DeviceFailed) {
            throw;
        }
        finding = Result::ofError(error).finding;
    }
    recorder_.add({tables::knobs,
                   {{{columns::workload, name},
                     {columns::configuration, configuration},
                     {columns::rescaled, knob.tiedAxes()},
                     {columns::status, toString(finding.status)},
                     {columns::reason, finding.reason}}}});
    return finding.status == Status::Verified;
}

} // namespace vkdyno

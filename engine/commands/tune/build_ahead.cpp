#include "commands/tune/build_ahead.h"

#include "check/hazards/hazard_search.h"

namespace vkdyno {
namespace {

using Built = BuildAhead::Built;

bool isDone(const std::shared_future<Built>& build) {
    return build.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Built instrumented(const Plan& plan, Scrutiny scrutiny, const DeviceProfile& device, PipelineCache& cache) {
    Built built;
    built.pipelines = cache.pipelinesFor(built.guarded.emplace(plan, scrutiny, device).plan());
    return built;
}

Built buildNow(const Planner& planner, const DeviceProfile* device, PipelineCache& cache,
               const Configuration& configuration) {
    Built built;
    try {
        built.plan = planner.plan(configuration);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::OverLimit) {
            throw;
        }
        return built;
    }
    std::future<Built> guarded;
    if (device && !allowsAll(planner.workload())) {
        // A software device spends its time on compiling, so a second, lighter variant would save nothing.
        guarded = std::async(device->isSoftware() ? std::launch::deferred : std::launch::async, [&] {
            return instrumented(*built.plan, device->isSoftware() ? Scrutiny::Whole : Scrutiny::AnyStray,
                                *device, cache);
        });
    }
    built.pipelines = cache.pipelinesFor(*built.plan);
    if (guarded.valid()) {
        Built other = guarded.get();
        built.guarded.emplace(std::move(*other.guarded));
        std::ranges::move(other.pipelines, std::back_inserter(built.pipelines));
    }
    return built;
}

} // namespace

struct BuildAhead::Step {
    explicit Step(std::function<Built()> work) : task(std::move(work)) {}

    std::packaged_task<Built()> task;
    std::shared_future<Built> result = task.get_future();
    std::atomic<bool> begun = false;

    void runOnce() {
        if (!begun.exchange(true)) {
            task();
        }
    }
};

struct BuildAhead::Build {
    Configuration configuration;
    bool isEarly = false;
    std::shared_ptr<Step> plain;
    std::shared_ptr<Step> whole;
    std::atomic<std::size_t> lastWanted = 0;
};

BuildAhead::BuildAhead(const Planner& planner, PipelineCache& cache, const DeviceProfile* device)
    : planner_(planner), cache_(cache), device_(device) {
    constexpr int mostThreads = 16;
    // One core is left to the thread that keeps the device busy.
    threads_.setMaxThreadCount(std::clamp(QThread::idealThreadCount() - 1, 1, mostThreads));
    idleThreads_.setMaxThreadCount(std::max(1, threads_.maxThreadCount() / 2));
    idleThreads_.setThreadPriority(QThread::IdlePriority);
}

BuildAhead::~BuildAhead() {
    threads_.clear();
    threads_.waitForDone();
    idleThreads_.clear();
    idleThreads_.waitForDone();
}

bool BuildAhead::isBuilt(const Configuration& configuration) const {
    const auto known = std::ranges::find(builds_, configuration, &Build::configuration);
    return known != builds_.end() && isDone((*known)->plain->result);
}

void BuildAhead::waitUntilIdle() {
    threads_.waitForDone();
    idleThreads_.waitForDone();
}

std::shared_ptr<BuildAhead::Build> BuildAhead::buildOf(const Configuration& configuration) {
    constexpr std::size_t mostKept = 256;
    const auto known = std::ranges::find(builds_, configuration, &Build::configuration);
    if (known != builds_.end()) {
        builds_.splice(builds_.begin(), builds_, known);
    } else {
        Build& build = *builds_.emplace_front(std::make_shared<Build>());
        build.configuration = configuration;
        build.isEarly = ++requested_ <= threadCount() * threadCount() && threadCount() > 3;
        build.plain = std::make_shared<Step>(
            [this, configuration] { return buildNow(planner_, device_, cache_, configuration); });
        build.whole = std::make_shared<Step>([this, plain = build.plain] {
            plain->runOnce();
            const Built& built = plain->result.get();
            return built.guarded && built.guarded->scrutiny() != Scrutiny::Whole
                       ? instrumented(*built.plan, Scrutiny::Whole, *device_, cache_)
                       : Built();
        });
        builds_.resize(std::min(builds_.size(), mostKept));
    }
    builds_.front()->lastWanted = turn_.load();
    return builds_.front();
}

std::shared_future<Built> BuildAhead::startNow(const std::shared_ptr<Step>& step) {
    if (!step->begun) {
        urgent_ = std::async(std::launch::async, [step] { step->runOnce(); });
    }
    return step->result;
}

std::shared_future<Built> BuildAhead::need(const Configuration& configuration) {
    return startNow(buildOf(configuration)->plain);
}

std::shared_future<Built> BuildAhead::needWhole(const Configuration& configuration) {
    return startNow(buildOf(configuration)->whole);
}

void BuildAhead::expect(const std::vector<Configuration>& configurations) {
    threads_.clear();
    ++turn_;
    for (const Configuration& configuration : configurations) {
        const std::shared_ptr<Build> build = buildOf(configuration);
        const auto goOn = [this, build] {
            build->lastWanted + 1 >= turn_ ? build->whole->runOnce() : void();
        };
        if (!build->plain->begun) {
            threads_.start([this, build, goOn] {
                build->plain->runOnce();
                build->isEarly ? idleThreads_.start(goOn) : void();
            });
        }
    }
}

void BuildAhead::expectWhole(const std::vector<Configuration>& configurations) {
    expect({});
    for (const Configuration& configuration : configurations) {
        threads_.start([step = buildOf(configuration)->whole] { step->runOnce(); });
    }
}

const BuildAhead::Built& awaitBuild(const std::shared_future<BuildAhead::Built>& build, ClockGuard* guard) {
    while (guard && !isDone(build)) {
        guard->keepBusy();
    }
    return build.get();
}

} // namespace vkdyno

#pragma once

#include "check/hazards/guarded_plan.h"
#include "execute/pipeline_cache.h"
#include "measure/clock_guard.h"
#include "plan/planner.h"

#include <QThreadPool>

#include <future>
#include <list>

namespace vkdyno {

/// Plans configurations and builds their pipelines on other threads, while the device measures an earlier
/// one.
class BuildAhead {
public:
    struct Built {
        /// Nothing if the configuration is beyond the device's limits.
        std::optional<Plan> plan;
        /// What must run before the plan does. Nothing if every hazard is allowed.
        std::optional<GuardedPlan> guarded;
        /// While they are held here, the cache hands them to whoever runs the plan.
        Pipelines pipelines;
    };

    /// With a device, each plan is also instrumented for it.
    BuildAhead(const Planner& planner, PipelineCache& cache, const DeviceProfile* device = nullptr);
    /// Waits for the builds that have begun.
    ~BuildAhead();

    /// Starts this build at once, unless it has begun. The future throws what building threw.
    std::shared_future<Built> need(const Configuration& configuration);
    /// Builds these configurations in order as threads come free, in place of any still waiting.
    void expect(const std::vector<Configuration>& configurations);
    /// The same two for the whole check, which few trials get. Only `guarded` and `pipelines` are set.
    std::shared_future<Built> needWhole(const Configuration& configuration);
    void expectWhole(const std::vector<Configuration>& configurations);
    bool isBuilt(const Configuration& configuration) const;
    void waitUntilIdle();

    std::size_t threadCount() const { return static_cast<std::size_t>(threads_.maxThreadCount()); }

private:
    struct Step;
    struct Build;

    std::shared_ptr<Build> buildOf(const Configuration& configuration);
    std::shared_future<Built> startNow(const std::shared_ptr<Step>& step);

    const Planner& planner_;
    PipelineCache& cache_;
    const DeviceProfile* device_;
    std::size_t requested_ = 0;
    /// The most recently wanted first.
    std::list<std::shared_ptr<Build>> builds_;
    /// How often expect() has been called.
    std::atomic<std::size_t> turn_ = 0;
    /// The first trials are often the best so far. Their whole checks are built on cores that would be idle.
    QThreadPool idleThreads_;
    QThreadPool threads_;
    /// A separate thread for the build that is needed now, since the pool may be busy building ahead.
    std::future<void> urgent_;
};

/// Waits for a build. A guard, if there is one, keeps the clock up meanwhile.
const BuildAhead::Built& awaitBuild(const std::shared_future<BuildAhead::Built>& build, ClockGuard* guard);

} // namespace vkdyno

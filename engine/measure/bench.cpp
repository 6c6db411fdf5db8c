#include "measure/bench.h"

#include "run/planner.h"
#include "workload/loader.h"
#include "workload/overrides.h"

namespace vkdyno {
namespace {

Plan planOwnKernel(const DeviceProfile& device, const Path& file, const Variables& sizes) {
    const auto workload = std::make_shared<Workload>(loadWorkload(file));
    for (const auto& [name, value] : sizes) {
        applySetting(*workload, {name, fmt::format("{}", value)});
    }
    return Planner(problemsOf(workload, device).front(), readShaders(*workload), device)
        .plan(startingConfiguration(*workload));
}

} // namespace

OwnKernel::OwnKernel(const gpu::Device& device, const Path& file, const Variables& sizes)
    : pool(device), runnable(planOwnKernel(device.profile(), file, sizes), pool) {}

Bench::Bench(int deviceIndex, bool robustAccess) : device_(deviceIndex, robustAccess), telemetry_(device_) {
    if (!device_.profile().isSoftware()) {
        reference_.emplace(device_, ":/shaders/measure/reference.toml");
        guard_.emplace(reference_->runnable, [this] { return telemetry_.clock(); });
    }
}

SamplingSetup Bench::setup(bool cold, std::stop_token stop) {
    if (cold && !flush_) {
        flush_.emplace(device_, ":/shaders/measure/flush.toml");
    }
    return {guard_ ? &*guard_ : nullptr, cold ? &flush_->runnable : nullptr, guard_ ? 2 : 0.3,
            std::move(stop)};
}

} // namespace vkdyno

#pragma once

#include "measure/sampler.h"
#include "run/gpu_runnable.h"

namespace vkdyno {

/// One of the engine's own workloads, ready to run.
struct OwnKernel {
    /// `file` is embedded; `sizes` override its own.
    OwnKernel(const gpu::Device& device, const Path& file, const Variables& sizes = {});

    StoragePool pool;
    GpuRunnable runnable;
};

/// An open device with all that measuring on it needs.
class Bench {
public:
    Bench(int deviceIndex, bool robustAccess);

    const gpu::Device& device() const { return device_; }

    /// The guard, the cache flush and the time limit that suit this device.
    SamplingSetup setup(bool cold, std::stop_token stop);

private:
    gpu::Device device_;
    gpu::Telemetry telemetry_;
    std::optional<OwnKernel> reference_;
    std::optional<ClockGuard> guard_;
    std::optional<OwnKernel> flush_;
};

} // namespace vkdyno

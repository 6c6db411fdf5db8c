#pragma once

#include "measure/device_comparison.h"
#include "measure/twin_check.h"

namespace vkdyno {

/// Knows what one problem's outputs should be, and judges any configuration of it.
class Checker {
public:
    /// Reads the expected files, and runs the reference workload or the CPU twin on the plan's inputs.
    Checker(const Plan& plan, const gpu::Device& device);

    /// From the next check that passes, large outputs are first compared on the device. That pays in a
    /// search.
    void prepareForMany();

    bool hasExpectations() const { return !expected_.empty() || twin_; }

    /// Runs once, and expects those outputs from now on. For a workload that has nothing better.
    void expectOutputsOf(GpuRunnable& runnable);

    /// Runs once, on fresh inputs and poisoned outputs, and leaves the outputs there to be read.
    /// With nothing to expect, the reason of an unchecked finding names outputs that were not written in
    /// full.
    Finding check(GpuRunnable& runnable);

private:
    struct Expectation {
        Contents contents;
        Location where;
        /// How errors refer to the contents.
        std::string source;
        /// The shape that the contents were last made comparable with.
        std::optional<DataShape> shape;
        /// For that shape.
        std::unique_ptr<DeviceComparison> onDevice;
    };

    void expectFromChecks(const Plan& plan);
    void expectFromReference(const Plan& plan, const gpu::Device& device);
    static void conform(Expectation& expectation, const DataShape& shape);

    std::optional<std::string> differenceIn(GpuRunnable& runnable, const std::string& name,
                                            Expectation& expectation);

    const gpu::Device& device_;
    bool many_ = false;
    std::optional<TwinOnHost> twin_;
    std::map<std::string, Expectation> expected_;
};

} // namespace vkdyno

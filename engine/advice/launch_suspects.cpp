#include "advice/suspect.h"
#include "base/units.h"
#include "execute/gpu_runnable.h"
#include "measure/occupancy.h"

namespace vkdyno {
namespace {

std::string textOf(const Extent& extent) {
    const std::ptrdiff_t axes = extent[2] > 1 ? 3 : extent[1] > 1 ? 2 : 1;
    return fmt::format("{}", fmt::join(extent.begin(), extent.begin() + axes, " x "));
}

/// Looks at one stage, by the kernel that has most subgroups.
class LaunchExaminer {
public:
    LaunchExaminer(const GpuRunnable& runnable, const Profile& profile, const DeviceProfile& device,
                   std::size_t kernel, const KernelCost& cost)
        : plan_(runnable.plan()), profile_(profile), device_(device), kernel_(plan_.kernels[kernel]),
          counts_(*profile.kernels[kernel]), statistics_(runnable.pipelines()[kernel]->statistics()),
          cost_(cost), size_(kernel_.module->reflection.localSize) {
        for (const Dispatch& dispatch : plan_.dispatches) {
            if (dispatch.runsShader() && plan_.boundKernels[dispatch.boundKernel].kernel == kernel) {
                ++dispatches_;
                isIndirect_ = isIndirect_ || dispatch.indirect;
                std::ranges::transform(grid_, dispatch.groups, grid_.begin(),
                                       [](auto a, auto b) { return std::max(a, b); });
            }
        }
    }

    void examine(std::vector<Suspect>& suspects) const {
        for (const auto look :
             {&LaunchExaminer::localSize, &LaunchExaminer::idleGroups, &LaunchExaminer::fewGroups,
              &LaunchExaminer::spills, &LaunchExaminer::occupancy}) {
            if (std::optional<Suspect> suspect = (this->*look)()) {
                suspect->line.stage = kernel_.stage;
                suspects.push_back(std::move(*suspect));
            }
        }
    }

private:
    bool isLimitedBy(const std::string& cause) const {
        return cost_.occupancy && cost_.occupancy->limitedBy == cause;
    }

    std::optional<Suspect> localSize() const {
        const std::uint64_t invocations = volumeOf(size_);
        const std::uint64_t lanes = profile_.model.lanesOf(kernel_);
        const std::uint64_t taken = (invocations + lanes - 1) / lanes * lanes;
        const double filled = static_cast<double>(invocations) / static_cast<double>(taken);
        const bool isOneGroup = volumeOf(grid_) == 1 && !isIndirect_;
        if (isOneGroup || (filled > 0.8 && !isLimitedBy("the small groups"))) {
            return std::nullopt;
        }
        return Suspect{
            .kind = Suspect::Kind::LocalSize,
            .evidence = filled < 1 ? fmt::format("local size {} uses {} of {} lanes", textOf(size_),
                                                 invocations, taken)
                                   : fmt::format("with local size {}, a compute unit holds too few "
                                                 "workgroups to fill more than {} of it",
                                                 textOf(size_), readableShare(cost_.occupancy->share)),
            .remedy = fmt::format("Use 64 to 256 invocations in a workgroup, in a multiple of {}.", lanes),
            .share = filled < 1 ? 1 - filled : (1 - cost_.occupancy->share) / 2};
    }

    std::optional<Suspect> idleGroups() const {
        const std::uint64_t working = volumeOf(counts_.workingGroups.value_or(grid_));
        if (isIndirect_ || working == 0 || 4 * working > 3 * volumeOf(grid_)) {
            return std::nullopt;
        }
        const auto threadsOf = [&](Extent groups) {
            std::ranges::transform(groups, size_, groups.begin(), std::multiplies());
            return textOf(groups);
        };
        return Suspect{
            .kind = Suspect::Kind::IdleInvocations,
            .evidence = fmt::format("it launches {} invocations, but only those within {} touch any data",
                                    threadsOf(grid_), threadsOf(*counts_.workingGroups)),
            .remedy =
                fmt::format("Dispatch {} workgroups and not {}: the size of the problem over the local size.",
                            textOf(*counts_.workingGroups), textOf(grid_)),
            .share = 1 - static_cast<double>(working) / static_cast<double>(volumeOf(grid_))};
    }

    std::optional<Suspect> fewGroups() const {
        // For a device that does not tell; a small GPU has so many.
        constexpr double usualUnits = 16;
        // A shorter dispatch ends before more units could help.
        constexpr double leastCycles = 20'000;
        const double units = device_.computeUnits > 0 ? device_.computeUnits : usualUnits;
        const auto groups = static_cast<double>(volumeOf(grid_));
        const double filled = isLimitedBy("too few groups")
                                  ? std::min(groups / units, 4 * cost_.occupancy->share)
                                  : groups / units;
        if (isIndirect_ || filled > 0.6 ||
            (device_.isSoftware() &&
             cyclesOfStage(kernel_.stage, plan_, profile_) / groups / dispatches_ < leastCycles)) {
            return std::nullopt;
        }
        return Suspect{.kind = Suspect::Kind::FewWorkgroups,
                       .evidence =
                           fmt::format("{} workgroup{} of {} invocations cannot fill {}", groups,
                                       groups == 1 ? "" : "s", volumeOf(size_),
                                       device_.computeUnits > 0 ? fmt::format("{} compute units", units)
                                                                : "a GPU, which has tens of compute units"),
                       .remedy = "Split the work over more workgroups, with less for each invocation.",
                       .share = 1 - filled,
                       .whyUnmeasured = "only its author can split the work"};
    }

    std::optional<Suspect> spills() const {
        if (statistics_.spills.value_or(0) == 0 && statistics_.scratchBytes.value_or(0) == 0) {
            return std::nullopt;
        }
        return Suspect{
            .kind = Suspect::Kind::Spills,
            .evidence =
                statistics_.spills > 0
                    ? fmt::format("the driver counts {} spills of registers to memory", *statistics_.spills)
                    : fmt::format("each invocation keeps {} in memory and not in registers",
                                  readableBytes(static_cast<double>(*statistics_.scratchBytes))),
            .remedy = "Keep fewer values alive at once, and index private arrays only by constants, as in "
                      "loops that are unrolled.",
            .share = 0.6,
            .whyUnmeasured = "the driver decides what it spills"};
    }

    std::optional<Suspect> occupancy() const {
        constexpr double enough = 0.3;
        const bool byRegisters = isLimitedBy("registers");
        if ((!byRegisters && !isLimitedBy("shared memory")) || cost_.occupancy->share >= enough) {
            return std::nullopt;
        }
        // Matrix units are kept busy by large tiles of sums in registers, and not by many invocations.
        if (byRegisters && !kernel_.module->reflection.matrixShapes.empty()) {
            return std::nullopt;
        }
        const double onComputeQueue = device_.probedFigure(aspects::sharedOnComputeQueue).value_or(0);
        const std::string otherQueue =
            !plan_.problem.workload->computeOnlyQueue &&
                    onComputeQueue > 1.25 * device_.probedFigure(aspects::sharedPerUnit).value_or(0)
                ? fmt::format(" Or use the compute-only queue, where a unit has {}.",
                              readableBytes(onComputeQueue))
                : "";
        return Suspect{
            .kind = Suspect::Kind::Occupancy,
            .evidence = fmt::format(
                "with {}, a compute unit holds a modelled {} of the invocations that it could",
                byRegisters ? fmt::format("{} registers for each invocation", cost_.registers.value_or(0))
                            : readableBytes(static_cast<double>(cost_.sharedBytes.value_or(0))) +
                                  " of shared memory for each workgroup",
                readableShare(cost_.occupancy->share)),
            .remedy = byRegisters
                          ? "Keep fewer values alive at once: give each invocation less, or unroll less."
                          : "Use a smaller tile, or let more invocations share it." + otherQueue,
            .share = 1 - cost_.occupancy->share / enough,
            .whyUnmeasured = "it cannot do the same work with less"};
    }

    const Plan& plan_;
    const Profile& profile_;
    const DeviceProfile& device_;
    const Kernel& kernel_;
    const KernelProfile& counts_;
    const gpu::PipelineStatistics& statistics_;
    const KernelCost& cost_;
    Extent size_;
    /// The most along each axis.
    Extent grid_{};
    double dispatches_ = 0;
    bool isIndirect_ = false;
};

} // namespace

std::vector<Suspect> suspectsInLaunches(const GpuRunnable& runnable, const Profile& profile,
                                        const DeviceProfile& device) {
    const Plan& plan = runnable.plan();
    std::map<std::size_t, std::size_t> busiestOfStage;
    for (std::size_t kernel = 0; kernel < plan.kernels.size(); ++kernel) {
        if (const double subgroups = profile.kernels[kernel]->subgroups; subgroups > 0) {
            std::size_t& busiest =
                busiestOfStage.try_emplace(plan.kernels[kernel].stage, kernel).first->second;
            busiest = subgroups > profile.kernels[busiest]->subgroups ? kernel : busiest;
        }
    }
    const std::vector<KernelCost> costs = KernelCost::ofStages(runnable, device);
    std::vector<Suspect> suspects;
    for (const auto& [stage, kernel] : busiestOfStage) {
        LaunchExaminer(runnable, profile, device, kernel, costs[stage]).examine(suspects);
    }
    return suspects;
}

} // namespace vkdyno

#include "commands/transpose/planner.h"

#include "base/units.h"
#include "commands/transpose/banks.h"

#include <map>

namespace vkdyno {
namespace {

/// The cheapest, with only a few of any one tile: where the model errs, it errs for all of those alike.
std::vector<Candidate> bestOf(std::vector<Candidate> candidates, std::size_t most) {
    constexpr int mostOfTile = 3;
    std::vector<std::pair<double, std::size_t>> byCost;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        byCost.emplace_back(candidates[index].prediction.cost, index);
    }
    std::ranges::sort(byCost);
    std::vector<Candidate> best;
    std::map<Shape, int> ofTile;
    for (const auto& [cost, index] : byCost) {
        if (best.size() < most && ++ofTile[candidates[index].tiling.blocks] <= mostOfTile) {
            best.push_back(std::move(candidates[index]));
        }
    }
    return best;
}

TransposePlan withoutCandidates(const Transposition& transposition, const DeviceModel& device) {
    transposition.requireFit(device.profile);
    const Axes fused = Axes::of(transposition);
    return {transposition, fused, fused.widened(), fused.caseFor(device.profile.subgroupSize)};
}

} // namespace

std::string TransposePlan::tileOf(const Tiling& tiling) const {
    Shape blocks = tiling.blocks;
    // A short row may have become one element.
    blocks.insert(blocks.begin(), fused.rank() - axes.rank(), 1);
    blocks.front() *= axes.elementBytes / fused.elementBytes;
    return fmt::format("{}", fmt::join(blocks.rbegin(), blocks.rend(), " x "));
}

std::string TransposePlan::orderOf(const Tiling& tiling) const {
    return tiling.grid == gridFor(axes, tiling, 0)                 ? "output"
           : tiling.grid == gridFor(axes, tiling, axes.elements()) ? "input"
                                                                   : "banded";
}

std::string TransposePlan::describe(const Tiling& tiling) const {
    const std::string order = orderOf(tiling);
    const auto sharedBytes = static_cast<double>(tiling.slots() * axes.elementBytes);
    return fmt::format("tiles of {} {}, {} threads, in {}{}", tileOf(tiling),
                       tiling.staged ? fmt::format("through {} of shared memory", readableBytes(sharedBytes))
                                     : "copied directly",
                       tiling.threads, order == "banded" ? "bands" : "the " + order + "'s order",
                       isOnComputeQueue ? ", on the compute-only queue" : "");
}

TransposePlan planTransposition(const Transposition& transposition, const DeviceModel& device,
                                std::size_t most) {
    TransposePlan plan = withoutCandidates(transposition, device);
    plan.isOnComputeQueue = device.prefersComputeQueue(plan.axes);
    plan.candidates = bestOf(candidatesFor(plan.axes, device), most);
    if (plan.candidates.empty()) {
        fail(ErrorKind::OverLimit, transposition.where, "no tile of {} fits this device's workgroups",
             transposition.title());
    }
    return plan;
}

TransposePlan planPlainCopies(const Transposition& transposition, const DeviceModel& device) {
    TransposePlan plan = withoutCandidates(
        {{productOf(transposition.shape)}, {0}, transposition.type, transposition.where}, device);
    const std::uint64_t width = widestAccess / plan.axes.elementBytes;
    const std::uint64_t threads = std::min(256U, device.profile.maxInvocations);
    // As the probe copies: one of the widest loads in flight for each thread, or four.
    for (const std::uint64_t loads : {1, 4}) {
        const Shape blocks{std::min(plan.axes.elements(), threads * loads * width)};
        const Runs runs = Runs::of(plan.axes, blocks, {0});
        Tiling tiling{blocks,  runs,  runs,  false,
                      threads, width, width, std::max(width, device.sectorBytes / plan.axes.elementBytes)};
        padAgainstConflicts(plan.axes, device.profile.subgroupSize, tiling);
        tiling.grid = gridFor(plan.axes, tiling, 0);
        plan.candidates.push_back({std::move(tiling)});
    }
    return plan;
}

} // namespace vkdyno

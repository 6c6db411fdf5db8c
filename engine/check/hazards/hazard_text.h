#pragma once

#include "check/hazards/conflicts.h"
#include "check/hazards/guarded_plan.h"
#include "check/hazards/hazard.h"

namespace vkdyno {

/// Puts what the trace says of one table's dispatches into the terms of the shader's source.
class HazardWriter {
public:
    HazardWriter(const GuardedPlan& guarded, std::size_t table);

    /// Of a site that is out of bounds, unwritten or a NaN.
    Hazard ofTally(const Site& site, const trace::Tally& tally) const;
    Hazard ofConflict(const Conflict& conflict, const DispatchLog& log, const GroupSample& sample) const;
    /// Without an example.
    Hazard ofBarrier(const Site& site) const;
    /// Gives it an example and a count, if the log has one.
    void addExample(Hazard& barrier, std::uint32_t site, const DispatchLog& log,
                    const GroupSample& sample) const;

    /// As "invocation (3, 1) of workgroup 7".
    std::string who(std::uint32_t invocation, const std::optional<Extent>& group) const;

private:
    Hazard at(HazardKind kind, const Site& site, std::uint32_t slot) const;
    const DataPlan* dataIn(std::uint32_t slot) const;
    std::string variableOf(const Site& site, std::uint32_t slot) const;
    /// As "tile[3][1].sum".
    std::string elementOf(const Site& site, std::uint32_t slot, std::uint32_t offset) const;
    std::string boundBroken(const Site& site, const trace::Tally& tally) const;

    /// What may explain a hazard that the shader's author does not expect; empty if nothing does.
    std::string remarkOnSubgroups(bool isRace) const;
    std::string remarkOnGuard(const Site& site) const;

    const Plan& plan_;
    const GuardedPlan::Table& table_;
    const Instrumented& code_;
    Extent localSize_;
    std::uint32_t lanes_;
};

/// As "blur.comp:12", or the instruction in a module without lines.
std::string placeOf(const Site& site);

} // namespace vkdyno

#pragma once

#include "check/hazards/hazard.h"
#include "job/recorder.h"

namespace vkdyno {

/// Records a row for each hazard, and as notes the rest: what is harmless, what was printed and what was not
/// covered. `side` goes before the workload's name, if there are two.
void recordHazards(const Problem& problem, const HazardReport& report, Recorder& recorder,
                   const std::string& side = "");

/// A capture allows its program's hazards without the user's asking, so every job on it has to say so.
void warnOfInheritedHazards(const Workload& workload, Recorder& recorder);

} // namespace vkdyno

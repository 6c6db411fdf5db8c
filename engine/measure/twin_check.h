#pragma once

#include "core/status.h"
#include "run/plan.h"
#include "run/runnable.h"

namespace vkdyno {

/// A plan's CPU twin, with the inputs that it reads.
class TwinOnHost {
public:
    explicit TwinOnHost(const Plan& plan);
    /// Without a device, from a built-in's own recipes.
    explicit TwinOnHost(const Problem& problem);

    const NamedArrays& inputs() const { return inputs_; }

    CpuTwin& twin() const { return *twin_; }

    /// The twin's judgement of a runnable of that plan, or of another configuration, which has run as often.
    Finding check(const Plan& plan, Runnable& runnable);
    /// What the last check had to say.
    const std::vector<std::string>& notes() const { return notes_; }

private:
    NamedArrays inputs_;
    std::unique_ptr<CpuTwin> twin_;
    std::vector<std::string> notes_;
};

} // namespace vkdyno

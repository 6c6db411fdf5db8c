#pragma once

#include "jobs/options.h"

#include <functional>

namespace vkdyno {

/// A workload guessed from a shader alone.
struct Starter {
    std::string text;
    /// Each guess, as "N = 1024".
    std::vector<std::string> assumptions;
};

/// The choice's settings and data files take the place of guesses. `spell` says how to write a path.
Starter guessWorkload(const Path& shader, const WorkloadChoice& choice,
                      const std::function<Path(const Path&)>& spell);

} // namespace vkdyno

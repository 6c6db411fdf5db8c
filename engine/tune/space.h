#pragma once

#include "workload/problem.h"

namespace vkdyno {

/// The configurations that a search may try, in the order of the lists with the last varying fastest.
/// The starting configuration, if it is among them, is the first.
struct Space {
    std::vector<Configuration> configurations;
    /// How many combinations break a requirement, and how many of the rest match `skip_slow`.
    std::uint64_t invalid = 0;
    std::uint64_t slow = 0;

    /// Throws if there are too many combinations to list, or none is left.
    static Space of(const Problem& problem);
};

} // namespace vkdyno

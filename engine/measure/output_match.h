#pragma once

#include "run/gpu_runnable.h"

namespace vkdyno {

/// Whether two workloads, A and B, compute the same thing.
struct OutputMatch {
    enum class Kind { Same, Different, Incomparable };

    Kind kind = Kind::Incomparable;
    /// The first difference, or why they cannot be compared.
    std::string reason;

    /// Runs each on fresh inputs, and holds B's outputs to A's of the same names, within the looser tolerance
    /// that either states. The two may share their storage.
    static OutputMatch of(GpuRunnable& a, GpuRunnable& b);
};

} // namespace vkdyno

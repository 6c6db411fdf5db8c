#pragma once

#include "commands/transpose/candidates.h"

namespace vkdyno {

struct TransposePlan {
    Transposition transposition;
    /// In the user's elements.
    Axes fused;
    /// What the tilings split: `fused` in wider elements, if the rows allow.
    Axes axes;
    TransposeCase which = TransposeCase::Copy;
    bool isOnComputeQueue = false;
    /// The likeliest winner first. There is at least one.
    std::vector<Candidate> candidates;

    /// A candidate's blocks of the fused axes, in NumPy's order: "64 x 1 x 16".
    std::string tileOf(const Tiling& tiling) const;
    /// The order in which its workgroups take the tiles: "output", "input" or "banded".
    std::string orderOf(const Tiling& tiling) const;
    /// The whole tiling, as a phrase.
    std::string describe(const Tiling& tiling) const;
};

/// Ranks the tilings that fit the device, and keeps at most so many. It runs nothing. Throws OverLimit.
TransposePlan planTransposition(const Transposition& transposition, const DeviceModel& device,
                                std::size_t most);

/// A plan of plain copies of the same number of bytes, which the transposition is compared with.
TransposePlan planPlainCopies(const Transposition& transposition, const DeviceModel& device);

} // namespace vkdyno

#pragma once

#include "support/workloads.h"

namespace vkdyno::test {

/// What a built-in pipeline's buffers hold on both sides.
struct BothSides {
    /// "verified", or why not.
    std::string verdict;
    /// The inputs too.
    NamedArrays cpu;
    NamedArrays gpu;

    /// For `for (const NamedArrays* side : both.sides())`, since a known answer must hold on each.
    std::array<const NamedArrays*, 2> sides() const { return {&cpu, &gpu}; }
};

/// Runs a built-in that many times from its initial state, on the CPU and on the device, and checks it.
/// `inputs` take the place of its own.
BothSides runBothSides(const std::string& id, int runs = 1, const Strings& settings = {},
                       const NamedArrays& inputs = {});

/// Checks the outputs of every configuration of a built-in, and says "12 verified" or the first fault.
/// Lavapipe takes seconds to compile an instrumented shader, so hazards are sought only in enough
/// configurations for every value of every parameter to occur.
std::string checkEveryConfiguration(const WorkloadChoice& choice);

Array arrayOf(const Numbers& values, Shape shape, ScalarType type = ScalarType::Float32);

} // namespace vkdyno::test

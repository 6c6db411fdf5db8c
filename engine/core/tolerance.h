#pragma once

#include <optional>

namespace vkdyno {

/// An element passes if |got - expected| <= absolute + relative * |expected|.
/// Each is 1e-4 for floats and 0 for integers unless it is given.
struct Tolerance {
    std::optional<double> absolute;
    std::optional<double> relative;
    /// The rule of the built-in pipelines: floats must be finite, and `relative` scales the larger of the
    /// two.
    bool strict = false;
};

} // namespace vkdyno

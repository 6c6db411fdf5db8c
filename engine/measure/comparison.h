#pragma once

#include "workload/data_shape.h"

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

/// Compares two results of DataShape::comparable(). Nothing if all elements pass, else a sentence that names
/// the first that does not. Unless it is strict, a NaN passes where a NaN is expected.
std::optional<std::string> firstDifference(const std::string& name, const DataShape& shape,
                                           const Contents& got, const Contents& expected,
                                           const Tolerance& tolerance);

/// The share of the contents that still holds poison, from 0 to 1.
double unwrittenShare(const Contents& contents);

} // namespace vkdyno

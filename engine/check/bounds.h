#pragma once

#include "check/neighbours.h"
#include "check/output.h"
#include "check/rule.h"

namespace vkdyno {

/// The share of a value that rounding may explain by default; 0 for an integer.
double usualShare(ScalarType type, const Rule& rule);

/// The distance between neighbouring values of the type, at that size.
double unitInLastPlace(double value, ScalarType type);

/// How far each scalar of one field may be from the expected one. docs/checks.md has the rules and their
/// reasons.
class Bounds {
public:
    /// `start` is null unless the data is changed in place. What it is given must outlive it.
    Bounds(const OutputField& field, const Output& expected, const Output* start, const Rule& rule);

    /// For the field's nth scalar, which must be finite.
    double at(std::size_t n) const;

private:
    double stepAt(std::size_t index, double expected) const;
    /// `hasNeighbours` is false beside a stated `abs`, which takes their place.
    double usualAt(std::size_t n, double expected, bool hasNeighbours) const;

    const OutputField& field_;
    const Array& expected_;
    const Array* start_;
    const Rule& rule_;
    /// Null unless the values are the codes of a normalised or packed format.
    const ImageFormat* coded_;
    ScalarType type_;
    double share_;
    double mostRaise_ = 1;
    /// Empty where the stated tolerance says all.
    NeighbourSizes valueSizes_;
    NeighbourSizes changeSizes_;
};

/// The bound of every scalar, by part.
std::vector<std::vector<double>> allBounds(const Output& expected, const Output* start, const Rule& rule);

} // namespace vkdyno

#pragma once

#include <functional>
#include <vector>

namespace vkdyno {

/// For each of a row of values, the size of the terms that it is likely to have been summed from, as its
/// neighbours show it.
class NeighbourSizes {
public:
    NeighbourSizes() = default;
    /// A smooth row is small where it crosses zero, though its terms are not. So a neighbourhood is raised
    /// towards the row's usual size, by at most `mostRaise`.
    NeighbourSizes(std::size_t count, const std::function<double(std::size_t)>& valueAt, double mostRaise);

    bool empty() const { return blocks_.empty(); }
    double at(std::size_t n) const;

private:
    std::vector<double> blocks_;
    /// If the row is records of a few numbers of very different sizes, the size of each; else empty.
    std::vector<double> phases_;
};

} // namespace vkdyno

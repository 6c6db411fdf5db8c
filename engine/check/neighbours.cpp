#include "check/neighbours.h"

#include <algorithm>
#include <cmath>

namespace vkdyno {
namespace {

constexpr std::size_t blockSize = 64;

using ValueAt = std::function<double(std::size_t)>;

/// The sizes of `count` values, each size once so that a marker such as 1e30 counts for little. They are
/// sorted, and none is 0 or not finite.
std::vector<double> distinctSizes(const ValueAt& valueAt, std::size_t first, std::size_t count,
                                  std::size_t step) {
    std::vector<double> sizes(count);
    for (std::size_t n = 0; n < count; ++n) {
        sizes[n] = std::abs(valueAt(first + n * step));
    }
    std::erase_if(sizes, [](double size) { return size == 0 || !std::isfinite(size); });
    std::ranges::sort(sizes);
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return sizes;
}

double largeAmong(const std::vector<double>& sizes) {
    return sizes.empty() ? 0 : sizes[(sizes.size() - 1) * 9 / 10];
}

/// That of its larger values, unless many are far smaller.
double sizeOfBlock(const std::vector<double>& sizes) {
    const double large = largeAmong(sizes);
    return sizes.empty() ? 0 : std::clamp(32 * sizes[sizes.size() / 10], large / 64, large);
}

/// Shaders often keep records in a plain array of floats.
std::vector<double> phasesOf(std::size_t count, const ValueAt& valueAt) {
    constexpr std::size_t longestRecord = 16;
    constexpr std::size_t mostSampled = 256;
    std::vector<double> best;
    double widestSpread = 64;
    for (std::size_t length = 2; length <= std::min(longestRecord, count / blockSize); ++length) {
        const std::size_t sampled = std::min(count / length, mostSampled);
        std::vector<double> phases;
        for (std::size_t phase = 0; phase < length; ++phase) {
            // An odd distance, since rows and tiles are mostly powers of two long.
            const std::size_t apart = (count / length / sampled - 1) | 1U;
            phases.push_back(largeAmong(distinctSizes(valueAt, phase, sampled, apart * length)));
        }
        const double largest = std::ranges::max(phases);
        std::ranges::replace(phases, 0.0, largest);
        if (const double spread = largest / std::ranges::min(phases); spread > 2 * widestSpread) {
            widestSpread = spread;
            best = phases;
        }
    }
    return best;
}

} // namespace

NeighbourSizes::NeighbourSizes(std::size_t count, const ValueAt& valueAt, double mostRaise)
    : blocks_((count + blockSize - 1) / blockSize), phases_(phasesOf(count, valueAt)) {
    const std::size_t length = std::min(count, blockSize);
#pragma omp parallel for if (count > 100'000)
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        blocks_[block] =
            sizeOfBlock(distinctSizes(valueAt, std::min(block * blockSize, count - length), length, 1));
    }
    std::vector<double> known = blocks_;
    std::erase(known, 0);
    if (known.empty()) {
        return;
    }
    const auto middle = known.begin() + (std::ssize(known) - 1) / 2;
    std::ranges::nth_element(known, middle);
    for (double& size : blocks_) {
        size = size == 0 ? *middle : std::clamp(*middle, size, mostRaise * size);
    }
}

double NeighbourSizes::at(std::size_t n) const {
    constexpr double phaseMargin = 4;
    const double size = blocks_[n / blockSize];
    return phases_.empty() ? size : std::min(size, phaseMargin * phases_[n % phases_.size()]);
}

} // namespace vkdyno

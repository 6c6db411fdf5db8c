#include "measure/device_comparison.h"

#include "core/names.h"
#include "measure/comparison.h"

namespace vkdyno {

std::unique_ptr<DeviceComparison> DeviceComparison::after(const GpuRunnable& runnable,
                                                          const std::string& name, const Contents& expected,
                                                          const Tolerance& tolerance,
                                                          const gpu::Device& device) {
    constexpr std::uint64_t leastBytes = 256 << 10;
    const DataShape& shape = findNamed(runnable.plan().data, name)->shape;
    const std::uint64_t bytes = shape.byteSize();
    if (bytes < leastBytes || bytes % 4 != 0 || bytes > device.profile().memoryBytes / 8) {
        return nullptr;
    }
    const bool holdsFloats = expected.isPlain() && expected.array().type == ScalarType::Float32 &&
                             expected.array().bytes.size() == bytes &&
                             (!shape.format || shape.format->stored == ScalarType::Float32);
    const auto bound = [&](const std::optional<double>& given) {
        constexpr double largest = 1e18;
        return holdsFloats ? std::min(given.value_or(usualTolerance), largest) : 0;
    };
    try {
        auto comparison =
            std::make_unique<DeviceComparison>(device, name,
                                               Variables{{"WORDS", bytes / 4},
                                                         {"absolute", bound(tolerance.absolute)},
                                                         {"relative", bound(tolerance.relative)}});
        if (holdsFloats) {
            comparison->kernel_.runnable().write("wanted", expected.array().bytes);
        } else {
            comparison->kernel_.runnable().copyFrom(runnable, name, "wanted");
        }
        return comparison;
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::OverLimit) {
            throw;
        }
        return nullptr;
    }
}

DeviceComparison::DeviceComparison(const gpu::Device& device, std::string name, const Variables& settings)
    : name_(std::move(name)), kernel_(device, ":/shaders/measure/compare.toml", settings) {}

bool DeviceComparison::accepts(const GpuRunnable& runnable) {
    GpuRunnable& compare = kernel_.runnable();
    compare.copyFrom(runnable, name_, "got");
    compare.run();
    return compare.read("doubt").array().at(0) == 0;
}

} // namespace vkdyno

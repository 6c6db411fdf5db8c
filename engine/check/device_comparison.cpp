#include "check/device_comparison.h"

#include "check/bounds.h"

namespace vkdyno {

std::unique_ptr<DeviceComparison> DeviceComparison::after(const GpuRunnable& runnable, const Output& expected,
                                                          const Output* start, const Rule& rule,
                                                          const gpu::Device& device) {
    constexpr std::uint64_t leastBytes = 256 << 10;
    const DataShape& shape = expected.shape;
    const std::uint64_t bytes = shape.byteSize();
    if (bytes < leastBytes || bytes % 4 != 0 || bytes > device.profile().memoryBytes / 8) {
        return nullptr;
    }
    const Array& values = expected.array(0);
    const bool isExact = rule.tolerance == Tolerance{0, 0};
    const bool hasBounds = !isExact && expected.values.isPlain() && values.type == ScalarType::Float32 &&
                           values.bytes.size() == bytes && !shape.isEncoded() && !rule.tolerance.nmse;
    try {
        auto comparison = std::make_unique<DeviceComparison>(
            device, expected.name, Variables{{"WORDS", bytes / 4}, {"BOUNDS", hasBounds ? bytes / 4 : 1}});
        GpuRunnable& compare = comparison->kernel_.runnable();
        if (hasBounds) {
            constexpr double largest = 1e30;
            Array bounds = Array::zeros(ScalarType::Float32, {bytes / 4});
            std::ranges::transform(
                allBounds(expected, start, rule).front(), bounds.as<float>().begin(),
                [&](double bound) { return static_cast<float>(std::min(bound, largest)); });
            compare.write("wanted", values.bytes);
            compare.write("bounds", bounds.bytes);
        } else {
            compare.copyFrom(runnable, expected.name, "wanted");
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
    : name_(std::move(name)), kernel_(device, ":/shaders/check/compare.toml", settings) {}

bool DeviceComparison::accepts(const GpuRunnable& runnable) {
    GpuRunnable& compare = kernel_.runnable();
    compare.copyFrom(runnable, name_, "got");
    compare.run();
    return compare.read("doubt").array().at(0) == 0;
}

} // namespace vkdyno

#include "suite/buffer_pipeline.h"

#include "core/names.h"

#include <random>

namespace vkdyno {
namespace {

Contents bufferInput(const Variables& sizes) {
    constexpr std::uint32_t dataSeed = 12345;
    constexpr double low = -4;
    constexpr double high = 12;
    Array input = Array::zeros(ScalarType::Float32, {static_cast<std::uint64_t>(sizes.at("N"))});
    std::mt19937 generator(dataSeed);
    for (float& value : input.as<float>()) {
        value = static_cast<float>(low + (high - low) * static_cast<double>(generator() >> 8) * 0x1p-24);
    }
    return Contents::plain(std::move(input));
}

NamedContents bufferReference(const Variables& /*sizes*/, const NamedContents& inputs) {
    const std::span<const float> input = inputs.at("input").array().as<float>();
    Array clamped = Array::zeros(ScalarType::Float32, {input.size()});
    const std::span<float> out = clamped.as<float>();
    double total = 0;
#pragma omp parallel for reduction(+ : total)
    for (std::size_t index = 0; index < input.size(); ++index) {
        out[index] = std::clamp(2 * input[index] + 1, 0.0F, 8.0F);
        total += out[index];
    }
    Array sum = Array::zeros(ScalarType::Float32, {1});
    sum.set(0, total);
    NamedContents outputs;
    outputs["clamped"] = Contents::plain(std::move(clamped));
    outputs["sum"] = Contents::plain(std::move(sum));
    return outputs;
}

} // namespace

void completeBuffer(Workload& workload) {
    findNamed(workload.data, "input")->generate = bufferInput;
    workload.hostReference = bufferReference;
}

} // namespace vkdyno

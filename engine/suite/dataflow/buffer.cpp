#include "suite/dataflow/pipelines.h"
#include "suite/recipes.h"

namespace vkdyno {
namespace {

class BufferTwin : public CpuTwin {
public:
    BufferTwin(const Variables& /*sizes*/, const NamedArrays& inputs)
        : input_(inputs.at("input").as<float>()), clamped_(addOutput("clamped", {input_.size()})),
          sum_(addOutput("sum", {1})) {}

    void run() override {
        double total = 0;
#pragma omp parallel for reduction(+ : total)
        for (std::size_t index = 0; index < input_.size(); ++index) {
            clamped_[index] = std::clamp(2 * input_[index] + 1, 0.0F, 8.0F);
            total += clamped_[index];
        }
        sum_[0] = static_cast<float>(total);
    }

    std::string size() const override {
        return fmt::format("{} floats", input_.size());
    }

private:
    std::span<const float> input_;
    std::span<float> clamped_;
    std::span<float> sum_;
};

} // namespace

void completeBuffer(Workload& workload) {
    setRecipe(workload, "input",
              [](const Variables& sizes) { return uniformArray({sizeNamed(sizes, "N")}, -4, 12); });
    setTwin<BufferTwin>(workload);
}

} // namespace vkdyno

#include "measure/twin_check.h"

#include "core/names.h"
#include "measure/comparison.h"
#include "run/input_cache.h"

namespace vkdyno {
namespace {

class RunnableOutputs : public DeviceOutputs {
public:
    RunnableOutputs(const Plan& plan, Runnable& runnable, std::vector<std::string>& notes)
        : plan_(plan), runnable_(runnable), notes_(notes) {}

    Array read(const std::string& name) override { return std::move(runnable_.read(name).array()); }

    void expect(const std::string& name, const Array& expected, std::optional<Tolerance> tolerance) override {
        const Contents got = runnable_.read(name);
        const DataShape& shape = findNamed(plan_.data, name)->shape;
        const Contents wanted = shape.comparable(Contents::plain(expected), {plan_.problem.workload->name},
                                                 fmt::format("the CPU's '{}'", name));
        if (const auto difference =
                firstDifference(name, shape, got, wanted, tolerance.value_or(toleranceFor(plan_, name)))) {
            require(false, *difference);
        }
    }

    void require(bool holds, const std::string& otherwise) override {
        if (!holds && finding_.status == Status::Verified) {
            finding_ = {Status::Wrong, otherwise};
        }
    }

    void note(const std::string& text) override { notes_.push_back(text); }
    void runAgain() override { runnable_.run(); }

    const Finding& finding() const { return finding_; }

private:
    const Plan& plan_;
    Runnable& runnable_;
    std::vector<std::string>& notes_;
    Finding finding_{Status::Verified};
};

} // namespace

TwinOnHost::TwinOnHost(const Plan& plan) {
    for (const DataPlan& data : plan.data) {
        if (!data.isPoisoned()) {
            inputs_[data.name] = std::move(data.shape.unpack(data.startingBytes()).array());
        }
    }
    twin_ = plan.problem.workload->makeTwin(plan.problem.variables, inputs_);
}

TwinOnHost::TwinOnHost(const Problem& problem) {
    InputCache cache(problem);
    for (const DataEntry& entry : problem.workload->data) {
        if (const auto contents = cache.contentsOf(entry, entry.format)) {
            inputs_[entry.name] = contents->array();
        }
    }
    twin_ = problem.workload->makeTwin(cache.completedProblem().variables, inputs_);
}

Finding TwinOnHost::check(const Plan& plan, Runnable& runnable) {
    notes_.clear();
    RunnableOutputs outputs(plan, runnable, notes_);
    twin_->check(outputs);
    return outputs.finding();
}

} // namespace vkdyno

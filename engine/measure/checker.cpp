#include "measure/checker.h"

#include "core/names.h"
#include "measure/comparison.h"
#include "measure/reference.h"
#include "workload/data_file.h"

namespace vkdyno {
namespace {

const DataPlan& plannedData(const Plan& plan, const std::string& name, const Location& where) {
    const DataPlan* data = findNamed(plan.data, name);
    if (!data) {
        badInput(where, "there is no data '{}' to check; {}", name, suggest(name, namesOf(plan.data)));
    }
    return *data;
}

std::string unwrittenOutputs(GpuRunnable& runnable) {
    std::vector<std::string> parts;
    for (const DataPlan& data : runnable.plan().data) {
        if (const double share =
                data.isResult && data.isPoisoned() ? unwrittenShare(runnable.read(data.name)) : 0;
            share > 0) {
            parts.push_back(fmt::format("{:.3g}% of '{}' was never written", 100 * share, data.name));
        }
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

} // namespace

Checker::Checker(const Plan& plan, const gpu::Device& device) : device_(device) {
    const Workload& workload = *plan.problem.workload;
    expectFromChecks(plan);
    if (workload.reference) {
        expectFromReference(plan, device);
    }
    if (workload.makeTwin) {
        twin_.emplace(plan).twin().run();
    }
    for (auto& [name, expectation] : expected_) {
        conform(expectation, plannedData(plan, name, expectation.where).shape);
    }
}

void Checker::prepareForMany() {
    many_ = true;
    if (twin_) {
        twin_->prepareForMany(device_);
    }
}

void Checker::expectFromChecks(const Plan& plan) {
    for (const Check& check : plan.problem.workload->checks) {
        const bool setsToleranceOfArray =
            check.file.empty() && check.sameAs.empty() && findNamed(plan.data, check.name + "[0]");
        if (setsToleranceOfArray) {
            continue;
        }
        const DataPlan& data = plannedData(plan, check.name, check.where);
        if (!check.file.empty()) {
            expected_[check.name] = {readDataFile(check.file, data.shape.format, check.where), check.where,
                                     fmt::format("'{}'", check.file.string())};
        } else if (!check.sameAs.empty()) {
            const DataPlan& original = plannedData(plan, check.sameAs, check.where);
            if (original.isPoisoned()) {
                badInput(check.where,
                         "'{}' has no starting contents to compare with; give it a fill or a file",
                         check.sameAs);
            }
            expected_[check.name] = {original.shape.unpack(original.startingBytes()), check.where,
                                     fmt::format("'{}'", check.sameAs)};
        }
    }
}

void Checker::expectFromReference(const Plan& plan, const gpu::Device& device) {
    const Workload& workload = *plan.problem.workload;
    const Location where{workload.reference->file};
    for (auto& [name, contents] : runReference(plan, device)) {
        const DataPlan& data = *findNamed(plan.data, name);
        if (isCompared(plan, data) || !plan.data[data.endsIn].written) {
            expected_.try_emplace(
                name, Expectation{std::move(contents), where, fmt::format("the reference's '{}'", name)});
        }
    }
    for (const DataPlan& data : plan.data) {
        if (!expected_.contains(data.name) &&
            (checkFor(workload, data.name) || (expected_.empty() && &data == &plan.data.back()))) {
            badInput(where,
                     "this reference does not write the outputs of '{}'; use the same data names in both, "
                     "through 'bind' "
                     "if the shaders differ",
                     workload.file.string());
        }
    }
}

void Checker::conform(Expectation& expectation, const DataShape& shape) {
    if (expectation.shape != shape) {
        // If the shape does not fit, the contents must survive for the next configuration.
        Contents contents = expectation.shape ? expectation.contents : std::move(expectation.contents);
        expectation.contents = shape.comparable(std::move(contents), expectation.where, expectation.source);
        expectation.shape = shape;
        expectation.onDevice.reset();
    }
}

void Checker::expectOutputsOf(GpuRunnable& runnable) {
    const Plan& plan = runnable.plan();
    runnable.reset();
    runnable.run();
    for (const DataPlan& data : plan.data) {
        if (!isCompared(plan, data)) {
            continue;
        }
        if (Contents contents = runnable.read(data.name); unwrittenShare(contents) < 1) {
            conform(expected_[data.name] = {std::move(contents), data.where,
                                            fmt::format("the first configuration's '{}'", data.name)},
                    data.shape);
        }
    }
}

std::optional<std::string> Checker::differenceIn(GpuRunnable& runnable, const std::string& name,
                                                 Expectation& expectation) {
    const DataShape& shape = plannedData(runnable.plan(), name, expectation.where).shape;
    conform(expectation, shape);
    if (expectation.onDevice && expectation.onDevice->accepts(runnable)) {
        return std::nullopt;
    }
    const Tolerance tolerance = toleranceFor(runnable.plan(), name);
    auto difference = firstDifference(name, shape, shape.comparable(runnable.read(name), {}, name),
                                      expectation.contents, tolerance);
    if (!difference && many_ && !expectation.onDevice) {
        expectation.onDevice =
            DeviceComparison::after(runnable, name, expectation.contents, tolerance, device_);
    }
    return difference;
}

Finding Checker::check(GpuRunnable& runnable) {
    const Plan& plan = runnable.plan();
    runnable.reset();
    runnable.run();
    if (!hasExpectations()) {
        return {Status::Unchecked, unwrittenOutputs(runnable)};
    }
    for (auto& [name, expectation] : expected_) {
        if (auto difference = differenceIn(runnable, name, expectation)) {
            const auto hasLoops = [](const Kernel& kernel) { return kernel.module->reflection.hasLoops; };
            if (device_.profile().isSoftware() && std::ranges::any_of(plan.kernels, hasLoops)) {
                *difference += " (a likely cause if its loops are long: lavapipe silently ends them after "
                               "65,535 iterations)";
            }
            return {Status::Wrong, *difference};
        }
    }
    return twin_ ? twin_->check(plan, runnable) : Finding{Status::Verified};
}

} // namespace vkdyno

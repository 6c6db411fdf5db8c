#include "pipelines/pipelines.h"

#include "check/checker.h"
#include "check/hazards/hazard_search.h"
#include "check/twin_check.h"
#include "commands/tune/workload_space.h"
#include "data/npy.h"
#include "setup/setup.h"

namespace vkdyno::test {

namespace {

/// A few of the configurations, which between them have every value that any has.
std::set<Configuration> coverOfValues(const std::vector<Configuration>& configurations) {
    std::set<Configuration> cover;
    std::set<std::pair<std::size_t, Configuration::value_type>> covered;
    const auto newValuesIn = [&](const Configuration& configuration) {
        std::size_t count = 0;
        for (std::size_t axis = 0; axis < configuration.size(); ++axis) {
            count += covered.contains({axis, configuration[axis]}) ? 0 : 1;
        }
        return count;
    };
    while (std::ranges::any_of(configurations, newValuesIn)) {
        const Configuration newest = std::ranges::max(configurations, {}, newValuesIn);
        for (std::size_t axis = 0; axis < newest.size(); ++axis) {
            covered.emplace(axis, newest[axis]);
        }
        cover.insert(newest);
    }
    return cover;
}

} // namespace

BothSides runBothSides(const std::string& id, int runs, const Strings& settings, const NamedArrays& inputs) {
    const Scratch scratch;
    WorkloadChoice choice{{id}, settings};
    for (const auto& [name, array] : inputs) {
        choice.data.push_back(
            fmt::format("{}={}", name, scratch.write(name + ".npy", encodeNpy(Contents::plain(array)))));
    }
    const gpu::Device device(chooseDevice({}).index);
    const Plan plan = startingPlan(choice, device.profile());
    StoragePool pool(device);
    const auto runnable = makeRunnable(plan, pool);
    TwinOnHost host(plan);
    for (int run = 0; run < runs; ++run) {
        host.twin().run();
        runnable->run();
    }
    BothSides both{"", host.twin().outputs()};
    for (const DataPlan& data : plan.data) {
        both.gpu[data.name] = runnable->read(data.name).array();
        if (!data.written) {
            both.cpu.insert({data.name, both.gpu[data.name]});
        }
    }
    const Finding finding = host.check(plan, *runnable);
    both.verdict = finding.status == Status::Verified ? "verified" : finding.reason;
    return both;
}

std::string checkEveryConfiguration(const WorkloadChoice& choice) {
    const gpu::Device device(chooseDevice({}).index);
    const ChosenWorkload chosen = chooseWorkloads(choice).front();
    const Planner planner(problemsOf(chosen.workload, device.profile()).front(), chosen.shaders,
                          device.profile());
    const std::vector<Configuration> all = spaceOf(planner.problem(), 1000).configurations();
    const std::set<Configuration> instrumented = coverOfValues(all);
    StoragePool pool(device);
    Checker checker(planner.plan(startingConfiguration(*chosen.workload)), device);
    for (const Configuration& configuration : all) {
        const Plan plan = planner.plan(configuration);
        const HazardReport hazards =
            instrumented.contains(configuration) ? findHazards(plan, pool) : HazardReport();
        const Finding finding = hazards.appliedTo(checker.check(*makeRunnable(plan, pool)));
        if (finding.status != Status::Verified) {
            return fmt::format("{}: {}", describe(*chosen.workload, configuration), finding.reason);
        }
    }
    return fmt::format("{} verified", all.size());
}

Array arrayOf(const Numbers& values, Shape shape, ScalarType type) {
    Array array = Array::zeros(type, std::move(shape));
    for (std::size_t index = 0; index < array.size(); ++index) {
        array.set(index, values.at(index));
    }
    return array;
}

} // namespace vkdyno::test

#include "measure/output_match.h"

#include "core/names.h"
#include "measure/comparison.h"

namespace vkdyno {
namespace {

const DataPlan* inputNamed(const Plan& plan, const std::string& name) {
    const DataPlan* data = findNamed(plan.data, name);
    return data && !data->isPoisoned() ? data : nullptr;
}

bool startAlike(const DataPlan& a, const DataPlan& b) {
    if (static_cast<const StoragePlan&>(a) == b) {
        return true;
    }
    return a.shape.byteSize() == b.shape.byteSize() && a.startingBytes() == b.startingBytes();
}

const DataPlan* inputOnlyOf(const Plan& plan, const Plan& other) {
    const auto found = std::ranges::find_if(plan.data, [&](const DataPlan& data) {
        return data.read && !data.isPoisoned() && !inputNamed(other, data.name);
    });
    return found == plan.data.end() ? nullptr : &*found;
}

/// Empty if nothing tells their problems apart. One side may have inputs to spare, such as a new table.
std::string differenceInProblems(const Plan& a, const Plan& b) {
    for (const auto& [name, size] : a.problem.sizes.fields) {
        if (const Cell* other = b.problem.sizes.find(name); other && *other != size) {
            return fmt::format("they differ in the size {}", name);
        }
    }
    for (const DataPlan& data : b.data) {
        const DataPlan* other = inputNamed(a, data.name);
        if (other && !data.isPoisoned() && !startAlike(*other, data)) {
            return fmt::format("they start from different '{}'", data.name);
        }
    }
    const DataPlan* ofA = inputOnlyOf(a, b);
    const DataPlan* ofB = inputOnlyOf(b, a);
    return ofA && ofB ? fmt::format("A reads '{}' and B reads '{}'", ofA->name, ofB->name) : "";
}

NamedContents freshOutputs(GpuRunnable& runnable) {
    runnable.reset();
    runnable.run();
    NamedContents outputs;
    for (const DataPlan& data : runnable.plan().data) {
        if (isCompared(runnable.plan(), data)) {
            if (Contents contents = runnable.read(data.name); unwrittenShare(contents) < 1) {
                outputs[data.name] = std::move(contents);
            }
        }
    }
    return outputs;
}

/// A reference often states no tolerance, since the workloads that it checks do.
Tolerance looserTolerance(const Plan& a, const Plan& b, const std::string& name) {
    const Tolerance ofA = toleranceFor(a, name);
    const Tolerance ofB = toleranceFor(b, name);
    return {std::max(ofA.absolute, ofB.absolute), std::max(ofA.relative, ofB.relative)};
}

OutputMatch matchOutputs(const Plan& a, const NamedContents& ofA, GpuRunnable& runnable) {
    using enum OutputMatch::Kind;
    runnable.reset();
    runnable.run();
    OutputMatch match = ofA.empty() ? OutputMatch{Incomparable, "A writes nothing"} : OutputMatch{Same};
    for (const auto& [name, contents] : ofA) {
        const DataPlan* data = findNamed(runnable.plan().data, name);
        if (!data) {
            match = {Incomparable, fmt::format("B has no '{}'", name)};
            continue;
        }
        Contents expected;
        try {
            expected = data->shape.comparable(contents, {}, fmt::format("A's '{}'", name));
        } catch (const Error& mismatch) {
            match = {Incomparable, mismatch.what()};
            continue;
        }
        if (const auto difference =
                firstDifference(name, data->shape, data->shape.comparable(runnable.read(name), {}, name),
                                expected, looserTolerance(a, runnable.plan(), name))) {
            return {Different, *difference};
        }
    }
    return match;
}

} // namespace

OutputMatch OutputMatch::of(GpuRunnable& a, GpuRunnable& b) {
    const NamedContents ofA = freshOutputs(a);
    OutputMatch match = matchOutputs(a.plan(), ofA, b);
    if (match.kind == Kind::Same) {
        return match;
    }
    if (std::string difference = differenceInProblems(a.plan(), b.plan()); !difference.empty()) {
        return {Kind::Incomparable, std::move(difference)};
    }
    // Atomics may order a result differently each time, and a rare reordering needs a few runs to show.
    constexpr int repeats = 3;
    for (int repeat = 0; repeat < repeats && match.kind == Kind::Different; ++repeat) {
        if (const OutputMatch own = matchOutputs(a.plan(), ofA, a); own.kind == Kind::Different) {
            return {Kind::Incomparable, "two runs of A differ too: " + own.reason};
        }
    }
    return match;
}

} // namespace vkdyno

#include "measure/limit.h"

#include "base/units.h"

namespace vkdyno {
namespace {

/// The workload's own comes first; then that of the first stage that names another than the default.
std::string statedPrecisionOf(const Workload& workload) {
    const std::string usual = Work().precision;
    std::string precision = workload.work.precision;
    for (const Stage& stage : workload.stages) {
        precision = precision == usual && !workload.work.flops ? stage.work.precision : precision;
    }
    return precision;
}

/// No share can pass 1 at the rate of the fastest unit that the shaders use. Where that of a matrix unit is
/// not known, neither is the limit.
std::string fastestPrecisionOf(const Plan& plan, const DeviceProfile& device) {
    const auto rateOf = [&](const std::string& precision) {
        return device.probedFigure(aspects::peak(precision))
            .value_or(precision.find("matrix") == std::string::npos ? 0 : INFINITY);
    };
    std::vector<std::string> used;
    for (const Kernel& kernel : plan.kernels) {
        std::ranges::copy(kernel.module->reflection.units, std::back_inserter(used));
    }
    const std::string stated = statedPrecisionOf(*plan.problem.workload);
    const bool hasMatrices =
        std::ranges::any_of(used, [](const std::string& unit) { return unit != "int8_dot"; });
    if (!hasMatrices || stated.find("matrix") != std::string::npos) {
        used.push_back(stated);
    }
    return std::ranges::max(used, {}, rateOf);
}

double footprintOf(const Plan& plan) {
    const auto isInUsedWhole = [&](const DataPlan& data) {
        return data.view && (plan.data[data.view->whole].read || plan.data[data.view->whole].written);
    };
    double bytes = 0;
    for (const DataPlan& data : plan.data) {
        bytes += (data.read || data.written) && !isInUsedWhole(data)
                     ? static_cast<double>(data.shape.byteSize())
                     : 0;
    }
    return bytes;
}

std::string adjectiveFor(const Figure& work) {
    return work.origin == Origin::Measured ? "" : fmt::format("a {} ", toString(work.origin));
}

/// The shares are those of the probed rates that the clock leaves.
void takeLonger(Limit& limit, double memoryShare, double arithmeticShare) {
    const double bandwidth = limit.memory.rate * memoryShare;
    const double peak = limit.arithmetic.rate * arithmeticShare;
    const Figure& bytes = limit.memory.work;
    const Figure& flops = limit.arithmetic.work;
    const double memoryUs = bytes.value / bandwidth / 1000;
    const double arithmeticUs = peak > 0 ? flops.value / peak / 1000 : 0;
    limit.setByArithmetic = arithmeticUs > memoryUs;
    if (limit.setByArithmetic) {
        limit.timeUs = {arithmeticUs, "us", flops.origin};
        const bool isFew = flops.value < 1e9;
        limit.basis = fmt::format("{}{} {} {} operations at {} billion a second", adjectiveFor(flops),
                                  fourDigits(flops.value / (isFew ? 1e6 : 1e9)),
                                  isFew ? "million" : "billion", limit.precision, fourDigits(peak));
    } else {
        limit.timeUs = {memoryUs, "us", bytes.origin};
        limit.basis = fmt::format("{}{} at {} GB/s", adjectiveFor(bytes), readableBytes(bytes.value),
                                  fourDigits(bandwidth));
    }
    if ((limit.setByArithmetic ? arithmeticShare : memoryShare) != 1) {
        limit.timeUs.origin = Origin::Modelled;
        limit.basis += ", scaled to this clock";
    }
}

} // namespace

std::string toString(Bound bound) {
    return std::array{"memory", "arithmetic", "launch", "cache"}.at(static_cast<std::size_t>(bound));
}

Limit Limit::of(const Plan& plan, const DeviceProfile& device) {
    const Workload& workload = *plan.problem.workload;
    Limit limit{.precision =
                    plan.countedPrecision.empty() ? fastestPrecisionOf(plan, device) : plan.countedPrecision};
    const double flops = plan.flops.available() ? plan.flops.value : 0;
    const std::optional<double> bandwidth = device.probedFigure(aspects::copyBandwidth);
    const std::optional<double> peak = device.probedFigure(aspects::peak(limit.precision));
    if (!bandwidth || (flops > 0 && !peak) || plan.bytes.value + flops <= 0) {
        return limit;
    }
    limit.memory = {plan.bytes, *bandwidth, device.probedFigure(aspects::guardsCopy).value_or(0)};
    limit.arithmetic = {
        plan.flops, flops > 0 ? *peak : 0,
        device.probedFigure(aspects::referenceOf(aspects::peak(limit.precision))).value_or(0)};
    takeLonger(limit, 1, 1);
    if (const double footprint = footprintOf(plan);
        !workload.cold && footprint <= device.probedFigure(aspects::cachedFootprint).value_or(0)) {
        limit.cachedBytes = footprint;
    }
    const auto isLaunched = [](const Dispatch& dispatch) { return !dispatch.host; };
    limit.launchUs = device.probedFigure(aspects::launchCost).value_or(0) *
                     static_cast<double>(std::ranges::count_if(plan.dispatches, isLaunched));
    return limit;
}

Limit Limit::at(const Measurement& measurement) const {
    const auto shareLeft = [](const Ceiling& ceiling, double nowUs) {
        const bool differs =
            ceiling.guardsUs > 0 && nowUs > 0 && ClockReading{nowUs}.differsFrom(ceiling.guardsUs);
        return differs ? ceiling.guardsUs / nowUs : 1;
    };
    Limit limit = *this;
    if (timeUs.available() && measurement.reading) {
        const double ofClock = shareLeft(arithmetic, measurement.reading->referenceUs);
        takeLonger(limit, shareLeft(memory, measurement.copyUs.value_or(0)), ofClock);
    }
    return limit;
}

Figure Limit::shareOf(double medianUs) const {
    return timeUs.available() && medianUs > 0 ? Figure{timeUs.value / medianUs, "", timeUs.origin}
                                              : Figure::unavailable("");
}

Bound Limit::bound(double medianUs) const {
    if (launchUs >= medianUs / 2 && launchUs > timeUs.value) {
        return Bound::Launch;
    }
    return setByArithmetic ? Bound::Arithmetic : cachedBytes ? Bound::Cache : Bound::Memory;
}

std::string Limit::describe(double medianUs) const {
    // A read is a little faster than the copy that sets the ceiling.
    constexpr double mostCredible = 1.1;
    const double share = shareOf(medianUs).value;
    const std::string reach =
        fmt::format("it reaches {} of the limit that {} sets ({}: {})", readableShare(share),
                    setByArithmetic ? "arithmetic" : "memory", basis, readableTime(timeUs.value));
    switch (bound(medianUs)) {
    case Bound::Launch:
        return fmt::format("the launch cost dominates, since empty dispatches would take {}, and {}",
                           readableTime(launchUs), reach);
    case Bound::Cache:
        return fmt::format("its {} of data stay in cache between runs, and {}", readableBytes(*cachedBytes),
                           reach);
    case Bound::Arithmetic:
        return reach +
               (share > mostCredible ? ", so the count is too high, or the driver found less to do" : "");
    case Bound::Memory:
        break;
    }
    return reach + (share > mostCredible ? ", so caches serve a part of it or the count is too high" : "");
}

} // namespace vkdyno

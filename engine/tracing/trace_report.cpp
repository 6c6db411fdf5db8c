#include "tracing/trace_report.h"

#include "base/units.h"
#include "gpu/device.h"
#include "records/trace_tables.h"

#include <future>
#include <numeric>

namespace vkdyno {
namespace {

using Grid = ProgramTrace::Grid;

/// Of one or more grids.
struct Estimate {
    std::int64_t calls = 0;
    std::int64_t overlapping = 0;
    Durations times;
    double totalUs = 0;
    /// The square of half the total's confidence interval.
    double squaredMargin = 0;
    double timestampUs = 0;

    /// A dispatch is never free, though it may hide in what the timestamps take.
    double netOf(double timeUs) const { return std::max(timeUs - timestampUs, timeUs / 10); }

    Row columns(double wholeUs) const {
        using namespace columns;
        const auto ifTimed = [&](double value) { return totalUs > 0 ? std::optional(value) : std::nullopt; };
        const auto at = [&](double side) {
            return times.count() > 0 ? std::optional(netOf(times.quantile(0.5 + side * times.medianMargin())))
                                     : std::nullopt;
        };
        return {
            {{columns::calls, calls},
             {timed, times.count()},
             measured(columns::totalUs, ifTimed(totalUs)),
             measured(share, ifTimed(totalUs / wholeUs)),
             measured(medianUs, at(0)),
             measured(totalLowUs, ifTimed(std::max(0.0, totalUs - std::sqrt(squaredMargin)))),
             measured(totalHighUs, ifTimed(totalUs + std::sqrt(squaredMargin))),
             measured(lowUs, at(-1)),
             measured(highUs, at(1)),
             counted(columns::overlapping, static_cast<double>(overlapping) / static_cast<double>(calls))}};
    }
};

class TraceReporter {
public:
    TraceReporter(const ProgramTrace& trace, Recorder& recorder) : trace_(trace), recorder_(recorder) {
        for (const Grid& grid : trace.grids()) {
            if (grid.calls > 0) {
                kernels_[{grid.kernel, grid.device}].times.add(grid.times, static_cast<double>(grid.calls));
            }
        }
        for (const Grid& grid : trace.grids()) {
            const Estimate& own = grids_.emplace_back(estimateOf(grid));
            if (grid.calls > 0) {
                Estimate& sum = kernels_[{grid.kernel, grid.device}];
                sum.calls += own.calls;
                sum.overlapping += own.overlapping;
                sum.totalUs += own.totalUs;
                sum.squaredMargin += own.squaredMargin;
                sum.timestampUs = own.timestampUs;
                wholeUs_ += own.totalUs;
            }
        }
    }

    void report() {
        reportKernels();
        for (std::size_t device = 0; device < trace_.devices().size(); ++device) {
            reportDevice(device);
        }
        reportLabels();
    }

    std::vector<GridTime> gridTimes() const {
        std::vector<GridTime> times;
        for (const Estimate& grid : grids_) {
            times.push_back({grid.totalUs, grid.times.count() > 0
                                               ? std::optional(grid.netOf(grid.times.quantile(0.5)))
                                               : std::nullopt});
        }
        return times;
    }

private:
    using KernelKey = std::pair<std::uint64_t, std::size_t>;

    /// One that was never timed is taken to be like the kernel's other grids, give or take all of that.
    Estimate estimateOf(const Grid& grid) const {
        Estimate own{
            grid.calls, grid.overlapping, grid.times, 0, 0, trace_.devices()[grid.device].timestampUs()};
        if (grid.calls == 0) {
            return own;
        }
        const auto certain = static_cast<double>(grid.certain.count());
        own.totalUs = certain > 0 ? certain * own.netOf(grid.certain.mean()) : 0;
        const Durations& others = grid.drawn.count() > 0 ? grid.drawn
                                  : certain > 0          ? grid.certain
                                                         : kernels_.at({grid.kernel, grid.device}).times;
        if (const double rest = static_cast<double>(grid.calls) - certain; rest > 0 && others.count() > 0) {
            own.totalUs += rest * own.netOf(others.mean());
            own.squaredMargin =
                std::pow(grid.times.count() > 0 ? rest * others.meanMargin() : own.totalUs, 2) *
                std::max(0.0, 1 - static_cast<double>(grid.drawn.count()) / rest);
        }
        return own;
    }

    Row identityOf(const KernelKey& key) const {
        return {{{columns::kernelId, ProgramTrace::idText(key.first)},
                 {columns::kernelName, trace_.nameOf(key.first)},
                 gpuOf(key.second)}};
    }

    Field gpuOf(std::size_t device) const {
        return {columns::gpuName, trace_.devices().size() > 1
                                      ? fmt::format("{}: {}", device, trace_.devices()[device].name)
                                      : ""};
    }

    /// Null unless that device is here and its driver tells of registers.
    const gpu::Device* deviceOf(const KernelKey& key) {
        if (!opened_.contains(key.second)) {
            std::optional<gpu::Device>& device = opened_[key.second];
            try {
                const DeviceProfile profile = chooseDevice({trace_.devices()[key.second].name});
                if (profile.features.contains("pipelineExecutableInfo")) {
                    device.emplace(profile.index);
                }
            } catch (const Error&) {
                // The program may have had a driver of its own.
                return nullptr;
            }
        }
        return opened_[key.second] ? &*opened_[key.second] : nullptr;
    }

    /// The first kernels are built side by side, since one can take ten seconds.
    std::vector<Cell> registersOfFirst(const std::vector<KernelKey>& order) {
        constexpr std::size_t mostRebuilt = 10;
        std::map<std::size_t, std::future<std::optional<std::uint64_t>>> builds;
        for (std::size_t rank = 0; rank < std::min(order.size(), mostRebuilt); ++rank) {
            const auto kernel = trace_.kernels().find(order[rank].first);
            if (const gpu::Device* device = deviceOf(order[rank]);
                device && kernel != trace_.kernels().end()) {
                recorder_.progress({"Building the costliest kernels, to count their registers"});
                builds[rank] = std::async(std::launch::async, registersOf, kernel->second.code,
                                          kernel->second.entry, kernel->second.constants, std::cref(*device));
            }
        }
        std::vector<Cell> registers(order.size());
        for (auto& [rank, build] : builds) {
            const std::optional<std::uint64_t> count = build.get();
            registers[rank] = count ? Cell(static_cast<std::int64_t>(*count)) : Cell();
        }
        return registers;
    }

    void reportKernels() {
        std::vector<KernelKey> order;
        std::ranges::transform(kernels_, std::back_inserter(order),
                               [](const auto& kernel) { return kernel.first; });
        std::ranges::stable_sort(order, std::greater(), [&](const KernelKey& key) {
            return std::pair(kernels_[key].totalUs, kernels_[key].calls);
        });
        std::vector<std::size_t> grids(grids_.size());
        std::iota(grids.begin(), grids.end(), 0);
        std::ranges::stable_sort(grids, std::greater(),
                                 [&](std::size_t grid) { return grids_[grid].totalUs; });
        std::multimap<KernelKey, std::size_t> gridsOfKernels;
        for (const std::size_t grid : grids) {
            if (grids_[grid].calls > 0) {
                gridsOfKernels.emplace(KernelKey(trace_.grids()[grid].kernel, trace_.grids()[grid].device),
                                       grid);
            }
        }
        const std::vector<Cell> registers = registersOfFirst(order);
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
            const KernelKey& key = order[rank];
            const KernelFacts facts =
                trace_.kernels().contains(key.first) ? trace_.kernels().at(key.first).facts : KernelFacts();

            auto [grid, end] = gridsOfKernels.equal_range(key);
            recorder_.add({tables::kernels, identityOf(key)
                                                .append(kernels_[key].columns(wholeUs_))
                                                .set(columns::kernelLocalSize, facts.localSize)
                                                .set(columns::grid, trace_.grids()[grid->second].text)
                                                .set(columns::registers, registers[rank])
                                                .set(columns::kernelConstants, facts.constants)});
            for (; grid != end; ++grid) {
                recorder_.add({tables::grids, identityOf(key)
                                                  .set(columns::grid, trace_.grids()[grid->second].text)
                                                  .append(grids_[grid->second].columns(wholeUs_))});
            }
        }
    }

    void reportLabels() {
        constexpr std::size_t mostNamed = 3;
        std::vector<Row> rows;
        for (const auto& [label, grids] : trace_.labels()) {
            std::int64_t calls = 0;
            double totalUs = 0;
            for (const auto& [grid, own] : grids) {
                calls += own;
                totalUs += own > 0 ? grids_[grid].totalUs * static_cast<double>(own) /
                                         static_cast<double>(grids_[grid].calls)
                                   : 0;
            }
            rows.push_back({{{columns::programLabel, label},
                             {columns::calls, calls},
                             modelled(columns::totalUs, totalUs),
                             modelled(columns::share, wholeUs_ > 0 ? totalUs / wholeUs_ : 0)}});
        }
        std::ranges::stable_sort(rows, std::greater(),
                                 [](const Row& row) { return row.number(columns::totalUs); });
        std::vector<std::string> named;
        for (const Row& row : rows) {
            recorder_.add({tables::programLabels, row});
            named.push_back(fmt::format("'{}' {}", row.text(columns::programLabel),
                                        readableShare(*row.number(columns::share))));
        }
        if (!named.empty()) {
            named.resize(std::min(named.size(), mostNamed));
            say(fmt::format("the labels with most of the kernels' time: {}", fmt::join(named, ", ")));
        }
    }

    std::string causeOf(const BusyTimes::Gap& gap, std::int64_t toHostNs) const {
        const std::int64_t startNs = gap.startNs + toHostNs;
        BusyTimes compiling;
        for (const traced::Compilation& each : trace_.longCompilations()) {
            compiling.add(std::max(each.startNs, startNs), std::min(each.endNs, startNs + gap.lengthNs), 0);
        }
        return 2 * compiling.summary().busyNs > gap.lengthNs  ? "compiling"
               : gap.submittedNs > startNs + gap.lengthNs / 2 ? "host"
                                                              : "waiting";
    }

    void reportDevice(std::size_t index) {
        const ProgramTrace::Device& device = trace_.devices()[index];
        const BusyTimes::Summary busy = device.busy.summary();
        Estimate all;
        for (const auto& [key, kernel] : kernels_) {
            if (key.second == index) {
                all.calls += kernel.calls;
                all.overlapping += kernel.overlapping;
                all.totalUs += kernel.totalUs;
                all.times.add(kernel.times, 1);
            }
        }
        const auto ifBusy = [&](double value) {
            return busy.spanNs > 0 ? std::optional(value) : std::nullopt;
        };
        const auto whole = [](std::uint64_t count) { return static_cast<std::int64_t>(count); };
        const Row row{
            {gpuOf(index),
             measured(columns::spanUs, ifBusy(static_cast<double>(busy.spanNs) / 1000)),
             measured(columns::busyUs, ifBusy(static_cast<double>(busy.busyNs) / 1000)),
             measured(columns::idleShare,
                      ifBusy(1 - static_cast<double>(busy.busyNs) / static_cast<double>(busy.spanNs))),
             {columns::dispatches, all.calls},
             {columns::timed, all.times.count()},
             {columns::submissions, device.submissions},
             {columns::copies, whole(device.sums.copies)},
             counted(columns::copiedBytes, static_cast<double>(device.sums.copiedBytes)),
             {columns::barriers, whole(device.sums.barriers)},
             {columns::renderPasses, whole(device.sums.renderPasses)},
             measured(columns::timestampUs,
                      device.emptyPairs.count() > 0 ? std::optional(device.timestampUs()) : std::nullopt)}};
        recorder_.add({tables::activity, row});
        std::vector<Row> gaps;
        for (const BusyTimes::Gap& gap : busy.longestGaps) {
            const std::int64_t toHostNs = device.toHostNs.value_or(0);
            gaps.push_back({{gpuOf(index),
                             measured(columns::gapAtS, trace_.secondsAt(gap.startNs + toHostNs)),
                             measured(columns::gapUs, static_cast<double>(gap.lengthNs) / 1000),
                             {columns::gapCause, causeOf(gap, toHostNs)}}});
            recorder_.add({tables::gaps, gaps.back()});
        }
        if (all.calls > 0) {
            sumUp(row, all, gaps);
        }
    }

    void sumUp(const Row& activity, const Estimate& all, const std::vector<Row>& gaps) {
        // A dispatch that does nothing takes a GPU 2 to 5 us.
        constexpr double shortUs = 10;
        const auto figure = [&](const Column& column) { return activity.number(column).value_or(0); };
        const std::string gpu = activity.text(columns::gpuName);
        say(fmt::format("dispatches: {}, with {} timed; submissions: {}; barriers: {}; copies: {}, with {} "
                        "between buffers; render passes: {}",
                        all.calls, all.times.count(), figure(columns::submissions), figure(columns::barriers),
                        figure(columns::copies), readableBytes(figure(columns::copiedBytes)),
                        figure(columns::renderPasses)),
            gpu);
        const double busyUs = figure(columns::busyUs);
        if (busyUs <= 0) {
            return;
        }
        const std::string longest =
            gaps.empty()
                ? ""
                : fmt::format("; its longest gap was {} at {:.3f} s ({})",
                              readableTime(*gaps.front().number(columns::gapUs)),
                              *gaps.front().number(columns::gapAtS), gaps.front().text(columns::gapCause));
        say(fmt::format("the GPU was idle for {} of the {} from its first work to its last, and the kernels "
                        "took {} of its busy {}{}",
                        readableShare(figure(columns::idleShare)), readableTime(figure(columns::spanUs)),
                        readableTime(all.totalUs), readableTime(busyUs), longest),
            gpu);
        if (figure(columns::idleShare) > 0.5) {
            const bool isCompiling = static_cast<double>(trace_.compiling().summary().busyNs) / 1000 >
                                         (figure(columns::spanUs) - busyUs) / 2 &&
                                     gaps.front().text(columns::gapCause) == "compiling";
            say(fmt::format("the program is bound by the host, not by its kernels: faster ones would gain "
                            "less than {}",
                            isCompiling ? "making its pipelines ahead, or a pipeline cache"
                                        : "keeping the GPU fed"),
                gpu);
        }
        if (const double eachUs = std::min(busyUs, all.totalUs) / static_cast<double>(all.calls);
            eachUs < shortUs && all.totalUs > busyUs / 2) {
            say(fmt::format("the GPU's time is bound by launches: a dispatch takes {} on average, so fewer "
                            "and larger ones would gain most",
                            readableTime(eachUs)),
                gpu);
        }
        if (all.overlapping > 0) {
            say(fmt::format(
                    "{} of the dispatches follow another with no barrier between. They may overlap, but a "
                    "timed one runs alone, so the "
                    "kernels' times can add up to more than the GPU's",
                    readableShare(static_cast<double>(all.overlapping) / static_cast<double>(all.calls))),
                gpu);
        }
    }

    void say(const std::string& sentence, const std::string& subject = "") {
        recorder_.note(Note::Level::Summary, subject, sentence);
    }

    const ProgramTrace& trace_;
    Recorder& recorder_;
    std::map<KernelKey, Estimate> kernels_;
    std::vector<Estimate> grids_;
    double wholeUs_ = 0;
    std::map<std::size_t, std::optional<gpu::Device>> opened_;
};

} // namespace

void reportTrace(const ProgramTrace& trace, Recorder& recorder) {
    TraceReporter(trace, recorder).report();
}

std::vector<GridTime> gridTimesOf(const ProgramTrace& trace, Recorder& recorder) {
    return TraceReporter(trace, recorder).gridTimes();
}

std::string whyNoDispatches(const ProgramTrace& trace) {
    if (trace.processIds().empty()) {
        return "no dispatch was seen, since no process loaded the layer. The program may not use Vulkan, or "
               "only with an option; it may clear its "
               "environment, turn implicit layers off, or hand its work to a process that was running "
               "already; or it may be 32-bit, set-uid, or in a "
               "container or sandbox";
    }
    if (trace.devices().empty()) {
        return "no dispatch was seen: the program started Vulkan but opened no device. It may have found "
               "none that it likes, and used the CPU";
    }
    const bool draws = std::ranges::any_of(
        trace.devices(), [](const ProgramTrace::Device& device) { return device.sums.renderPasses > 0; });
    return draws ? "no dispatch was seen: the program only draws, and vkdyno lists compute shaders"
                 : "no dispatch was seen, though the program opened a device. It may have ended early, done "
                   "the work on the CPU, or only copied";
}

} // namespace vkdyno

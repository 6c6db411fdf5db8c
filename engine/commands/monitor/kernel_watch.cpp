#include "commands/monitor/kernel_watch.h"

#include "commands/monitor/tables.h"

#include <numeric>

namespace vkdyno {

KernelWatch::KernelWatch(const DeviceChoice& device, bool recordsSamples, Recorder& recorder)
    : recorder_(recorder), recordsSamples_(recordsSamples),
      device_(chooseDevice(device).index, {}, {.seconds = device.timeoutSeconds}),
      detector_(device_, mostStreams) {}

KernelWatch::Stream* KernelWatch::streamOf(std::size_t grid, const ProgramTrace& trace) {
    if (!streamsOfGrids_.contains(grid)) {
        if (streams_.size() == mostStreams) {
            recorder_.note(Note::Level::Warning, "",
                           fmt::format("only the first {} kernels and grids are watched", mostStreams));
            return nullptr;
        }
        const ProgramTrace::Grid& own = trace.grids()[grid];
        const Row identity{
            {{columns::workload, trace.nameOf(own.kernel) + " " + ProgramTrace::idText(own.kernel)},
             {columns::label, own.text + (own.device > 0 ? fmt::format(" on GPU {}", own.device) : "")}}};
        streamsOfGrids_[grid] = streams_.size();
        streams_.push_back({grid, identity, EventLog(identity, false)});
    }
    return &streams_[streamsOfGrids_[grid]];
}

void KernelWatch::take(const ProgramTrace& trace, const SlicesByLane& lanes, const MonitorRules& rules) {
    // Each of the detector's dispatches takes the device from the program for a moment.
    constexpr auto period = std::chrono::milliseconds(500);
    rules_ = rules;
    std::vector<ProgramTrace::Slice> slices;
    for (const auto& [lane, own] : lanes) {
        std::ranges::copy_if(own, std::back_inserter(slices),
                             [](const ProgramTrace::Slice& slice) { return slice.item >= 0; });
    }
    std::ranges::stable_sort(slices, {}, &ProgramTrace::Slice::startUs);
    for (const ProgramTrace::Slice& slice : slices) {
        if (Stream* stream = streamOf(slice.item, trace)) {
            stream->elapsed.push_back((slice.startUs + slice.timeUs) / 1e6);
            readings_[streamsOfGrids_[slice.item]].timesUs.push_back(slice.timeUs);
        }
    }
    if (std::chrono::steady_clock::now() - judgedAt_ > period) {
        judge();
    }
}

void KernelWatch::judge() {
    if (std::ranges::all_of(streams_, [](const Stream& stream) { return stream.elapsed.empty(); })) {
        return;
    }
    judgedAt_ = std::chrono::steady_clock::now();
    ++round_;
    std::vector<Verdicts> verdicts = detector_.step(readings_, rules_);
    for (std::size_t index = 0; index < streams_.size(); ++index) {
        if (!streams_[index].elapsed.empty()) {
            record(streams_[index], std::exchange(readings_[index].timesUs, {}), std::move(verdicts[index]));
        }
    }
}

void KernelWatch::record(Stream& stream, const std::vector<double>& timesUs, Verdicts verdicts) {
    const std::vector<double> elapsed = std::exchange(stream.elapsed, {});
    std::vector<double> indices(timesUs.size());
    std::iota(indices.begin(), indices.end(), static_cast<double>(stream.eventLog.samples()));
    std::vector<double> throughputs(timesUs.size());
    std::ranges::transform(timesUs, throughputs.begin(),
                           [](double timeUs) { return timeUs > 0 ? 1e6 / timeUs : NAN; });
    stream.flagged += std::ranges::count_if(verdicts.anomalies, anomaly::isFault);
    const StreamInputs inputs{Figure::unavailable("runs/s")};
    if (recordsSamples_) {
        recorder_.add({tables::monitor,
                       stream.identity,
                       {{columns::sampleIndex, std::move(indices)},
                        {columns::elapsedS, elapsed},
                        {columns::timeUs, timesUs},
                        {columns::anomalies, verdicts.anomalies},
                        {columns::recommendations, verdicts.recommendations},
                        {columns::forecastUs, verdicts.forecastsUs, Origin::Modelled},
                        {columns::throughput.name, throughputs, inputs.throughput.unit}},
                       round_});
    }
    if (rules_.rule == MonitorRules::Rule::Sigma) {
        verdicts.changes.clear();
    }
    const DeviceInputs device;
    stream.eventLog.addRound(
        verdicts, elapsed, device,
        [&](std::size_t sample) {
            return Evidence{timesUs[sample], throughputs[sample], verdicts.levels[sample], inputs, device,
                            rules_};
        },
        [&](Record record) {
            if (recordsSamples_ || record.table == tables::events) {
                recorder_.add(std::move(record));
            }
        });
}

void KernelWatch::conclude(const ProgramTrace& trace) {
    judge();
    for (const Stream& stream : recordsSamples_ ? streams_ : std::deque<Stream>()) {
        recorder_.add({tables::results,
                       Row(stream.identity)
                           .set(columns::status, toString(Status::Unchecked))
                           .set(columns::samples, stream.eventLog.samples())
                           .set(measured(columns::medianUs, trace.grids()[stream.grid].times.quantile(0.5)))
                           .set(columns::flagged, stream.flagged)
                           .set(columns::changes, stream.eventLog.changes())});
    }
}

} // namespace vkdyno

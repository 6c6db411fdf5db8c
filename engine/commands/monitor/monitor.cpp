#include "commands/monitor/monitor.h"

#include "commands/monitor/tables.h"

#include <cmath>
#include <thread>

namespace vkdyno {
namespace {

constexpr double telemetryPeriod = 0.25;

bool areAllTimedOnDevice(const std::vector<Monitor::Source>& sources) {
    return std::ranges::none_of(
        sources, [](const Monitor::Source& source) { return source.runnable->plan().usesHostClock(); });
}

/// Whole nanoseconds at first. A noisy stream would go on adding new ones for hours, so later it is four
/// digits.
double tallyKeyOf(double timeUs, std::size_t keysSoFar) {
    constexpr std::size_t mostExact = 20'000;
    const double step =
        keysSoFar < mostExact || timeUs < 1 ? 1e-3 : std::pow(10, std::floor(std::log10(timeUs)) - 3);
    return std::round(timeUs / step) * step;
}

} // namespace

Monitor::Monitor(Bench& bench, const DeviceProfile& device, const std::vector<Source>& sources,
                 std::optional<double> intervalSeconds, EventLog::Sink sink)
    : bench_(bench), device_(device), intervalSeconds_(intervalSeconds), sink_(std::move(sink)),
      detector_(bench.device(), sources.size()), watch_(bench, areAllTimedOnDevice(sources)) {
    for (const Source& source : sources) {
        const Problem& problem = source.runnable->plan().problem;
        streams_.push_back({source, problemColumns(problem),
                            StreamGauges(*source.runnable, source.counts, device),
                            EventLog(problemColumns(problem), !problem.workload->parameters.empty()),
                            source.runnable->run({.before = source.flush})});
    }
    // The first reading starts the counters, which takes a while.
    bench.telemetry().activity();
}

double Monitor::elapsedSeconds() const {
    return start_ ? std::chrono::duration<double>(std::chrono::steady_clock::now() - *start_).count() : 0;
}

void Monitor::step(const MonitorRules& rules) {
    constexpr double longestWait = 0.02;
    constexpr double pauseSeconds = 0.25;
    start_ = start_.value_or(std::chrono::steady_clock::now());
    const double began = elapsedSeconds();
    if (began - steppedUntil_ > pauseSeconds) {
        watch_.restart(began);
        alone_.reset();
    }
    watch_.readSensors(began, telemetryPeriod, rules.windowSeconds);
    watch_.lookForOthers(began);
    double busySeconds = 0;
    if (elapsedSeconds() >= nextFrameAt_) {
        // A frame that is late does not make the next ones early.
        nextFrameAt_ = intervalSeconds_ ? std::max(nextFrameAt_ + *intervalSeconds_, began) : 0;
        busySeconds = takeRounds(rules);
    } else {
        std::this_thread::sleep_for(
            std::chrono::duration<double>(std::min(nextFrameAt_ - elapsedSeconds(), longestWait)));
    }
    turnCounters(rules);
    steppedUntil_ = elapsedSeconds();
    watch_.addDuty(steppedUntil_, busySeconds, steppedUntil_ - began, rules.windowSeconds);
    if (steppedUntil_ >= nextTelemetryAt_) {
        nextTelemetryAt_ = steppedUntil_ + telemetryPeriod;
        for (std::size_t stream = 0; stream < streams_.size(); ++stream) {
            recordTelemetry(stream);
        }
    }
}

double Monitor::takeRounds(const MonitorRules& rules) {
    ++round_;
    double busySeconds = 0;
    std::vector<StreamReadings> readings(streams_.size());
    for (std::size_t index = 0; index < streams_.size(); ++index) {
        if (alone_.value_or(index) == index) {
            readings[index] = runRound(streams_[index], rules);
            busySeconds += streams_[index].latest.spanUs / 1e6;
        }
    }
    std::vector<Verdicts> verdicts = detector_.step(readings, rules);
    for (std::size_t index = 0; index < streams_.size(); ++index) {
        if (!readings[index].timesUs.empty()) {
            streams_[index].verdicts = std::move(verdicts[index]);
            record(streams_[index], rules);
        }
    }
    return busySeconds + detector_.latestUs() / 1e6;
}

StreamReadings Monitor::runRound(Stream& stream, const MonitorRules& rules) {
    const std::uint32_t samples = intervalSeconds_ ? 1 : samplesPerRound(stream.latest);
    stream.latest = stream.source.runnable->run({.samples = samples, .before = stream.source.flush});
    const double lastEndedAt = std::exchange(stream.endedAt, elapsedSeconds());
    watch_.readClock(stream.endedAt);
    if (const std::optional<double> mhz = valueOf(watch_.inputs().clockMhz)) {
        ++stream.clocks[{*mhz, watch_.inputs().heldDownBy}];
    }
    stream.gauges.addRound(stream.endedAt, stream.latest, rules.windowSeconds);
    const StreamInputs own = stream.gauges.inputs();
    const DeviceInputs& device = watch_.inputs();
    // However rare the samples are, a mean is of several.
    constexpr double mostWeight = 1.0 / 16;
    return {stream.latest.samplesUs,
            stream.gauges.work().value,
            std::min(mostWeight, (stream.endedAt - lastEndedAt) / samples / rules.windowSeconds),
            device.shared.value_or(false),
            valueOf(device.memoryShare),
            valueOf(device.utilisation),
            valueOf(own.bandwidthShare),
            valueOf(own.cacheEfficiency),
            valueOf(own.occupancy),
            valueOf(own.laneEfficiency)};
}

void Monitor::record(Stream& stream, const MonitorRules& rules) {
    Verdicts& verdicts = *stream.verdicts;
    const auto freshInputs = [&]() -> const DeviceInputs& {
        constexpr double freshSeconds = 0.05;
        watch_.readSensors(elapsedSeconds(), freshSeconds, rules.windowSeconds);
        return watch_.inputs();
    };
    for (double& advised : verdicts.recommendations) {
        if ((static_cast<unsigned>(advised) & advice::switchAlgorithm) != 0 &&
            freshInputs().slowsEveryKernel()) {
            advised -= advice::switchAlgorithm;
        }
    }
    const std::vector<double>& timesUs = stream.latest.samplesUs;
    const Figure& work = stream.gauges.work();
    std::vector<double> indices;
    std::vector<double> elapsed;
    std::vector<double> throughputs;
    for (std::size_t sample = 0; sample < timesUs.size(); ++sample) {
        indices.push_back(static_cast<double>(stream.eventLog.samples() + sample));
        elapsed.push_back(stream.endedAt - (stream.latest.spanUs - stream.latest.endsUs[sample]) / 1e6);
        throughputs.push_back(timesUs[sample] > 0 ? work.value / timesUs[sample] : NAN);
        stream.flagged += anomaly::isFault(verdicts.anomalies[sample]) ? 1 : 0;
        ++stream.times[tallyKeyOf(timesUs[sample], stream.times.size())];
    }
    sink_({tables::monitor,
           stream.identity,
           {{columns::sampleIndex, std::move(indices)},
            {columns::elapsedS, elapsed},
            {columns::timeUs, timesUs},
            {columns::anomalies, verdicts.anomalies},
            {columns::recommendations, verdicts.recommendations},
            {columns::forecastUs, verdicts.forecastsUs, Origin::Modelled},
            {columns::throughput.name, throughputs, work.unit}},
           round_});
    if (rules.rule == MonitorRules::Rule::Sigma) {
        verdicts.changes.clear();
    }
    const StreamInputs own = stream.gauges.inputs();
    const auto evidenceOf = [&](std::size_t sample) {
        return Evidence{
            timesUs[sample], throughputs[sample], verdicts.levels[sample], own, freshInputs(), rules};
    };
    stream.eventLog.addRound(verdicts, elapsed, watch_.inputs(), evidenceOf, sink_);
}

void Monitor::turnCounters(const MonitorRules& rules) {
    // NVML wants its readings over 100 ms apart.
    constexpr double spanSeconds = 0.12;
    constexpr std::size_t spansInTurn = 6;
    const double now = elapsedSeconds();
    if (intervalSeconds_ || now - spanBeganAt_ < spanSeconds) {
        return;
    }
    spanBeganAt_ = now;
    const std::optional<gpu::Activity> activity = bench_.telemetry().activity();
    for (std::size_t index = 0; index < streams_.size(); ++index) {
        Stream& stream = streams_[index];
        const bool wasAlone = alone_ == index && isSettled_ && !stream.source.flush &&
                              !stream.source.runnable->plan().needsRestoring();
        stream.gauges.endSpan(now, wasAlone ? activity : std::nullopt, rules.windowSeconds);
        if (watch_.inputs().shared.value_or(false)) {
            stream.gauges.forgetCounters();
        }
    }
    const bool isTurn = activity && (streams_.size() == 1 || spans_ % spansInTurn < 2);
    const auto next = isTurn ? std::optional(spans_ / spansInTurn % streams_.size()) : std::nullopt;
    isSettled_ = std::exchange(alone_, next) == next;
    ++spans_;
}

void Monitor::replace(std::size_t stream, GpuRunnable& runnable, const StreamGauges::Counted& counts) {
    Stream& replaced = streams_[stream];
    replaced.source.runnable = &runnable;
    replaced.gauges = StreamGauges(runnable, counts, device_);
    replaced.latest = runnable.run({.before = replaced.source.flush});
}

void Monitor::recordTelemetry(std::size_t stream) const {
    const Stream& shown = streams_[stream];
    const StreamInputs own = shown.gauges.inputs();
    const DeviceInputs& device = watch_.inputs();
    Row row = shown.identity;
    row.append({{{columns::elapsedS, Figure::measured(steppedUntil_, "s")},
                 {columns::throughput, own.throughput},
                 {columns::throughputUnit, own.throughput.unit},
                 {columns::memoryUsed, device.memoryUsed},
                 {columns::memoryAvailable, device.memoryAvailable},
                 {columns::memoryShare, device.memoryShare},
                 {columns::utilisation, device.utilisation},
                 {columns::bandwidthShare, own.bandwidthShare},
                 {columns::cacheEfficiency, own.cacheEfficiency},
                 {columns::streamOccupancy, own.occupancy},
                 {columns::streamLanes, own.laneEfficiency},
                 {columns::clockMhz, device.clockMhz},
                 {columns::powerW, device.powerW},
                 {columns::temperatureC, device.temperatureC},
                 {columns::heldDownBy, device.heldDownBy},
                 {columns::gpuShared, device.shared ? Cell(std::int64_t{*device.shared}) : Cell()}}})
        .append(forecastErrors(stream))
        .set(columns::forecast,
             forecastNames.at(static_cast<std::size_t>(shown.verdicts.value_or(Verdicts()).forecast)));
    const double baselineUs = shown.verdicts.value_or(Verdicts()).latest.baselineUs;
    row.set(measured(columns::baselineUs, baselineUs > 0 ? std::optional(baselineUs) : std::nullopt));
    sink_({tables::telemetry, std::move(row)});
}

Row Monitor::forecastErrors(std::size_t stream) const {
    const std::optional<Verdicts>& verdicts = streams_[stream].verdicts;
    const auto error = [&](double Verdicts::*member) {
        return figureOf(
            verdicts && !std::isnan(*verdicts.*member) ? std::optional(*verdicts.*member) : std::nullopt, "");
    };
    return {{{columns::errorLast, error(&Verdicts::lastError)},
             {columns::errorTrend, error(&Verdicts::trendError)},
             {columns::errorNetwork, error(&Verdicts::networkError)}}};
}

Row Monitor::summary(std::size_t stream) const {
    const Stream& summed = streams_[stream];
    const std::int64_t samples = summed.eventLog.samples();
    const auto timeAtRank = [&](std::int64_t rank) {
        return std::ranges::find_if(summed.times, [&](const auto& time) { return (rank -= time.second) < 0; })
            ->first;
    };
    const Figure middle =
        samples == 0 ? Figure::unavailable("us")
                     : Figure::measured((timeAtRank((samples - 1) / 2) + timeAtRank(samples / 2)) / 2, "us");
    Row row{{{columns::samples, samples}, {columns::medianUs, middle}, {columns::flagged, summed.flagged}}};
    std::int64_t rank = 0;
    std::ranges::for_each(summed.clocks, [&](const auto& clock) { rank += clock.second; });
    const auto held = std::ranges::find_if(summed.clocks,
                                           [&](const auto& clock) { return (rank -= 2 * clock.second) < 0; });
    const bool isKnown = held != summed.clocks.end();
    return row.set(measured(columns::clockMhz, isKnown ? std::optional(held->first.first) : std::nullopt))
        .set(columns::heldDownBy, isKnown ? held->first.second : "");
}

} // namespace vkdyno

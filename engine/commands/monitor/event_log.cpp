#include "commands/monitor/event_log.h"

#include "commands/monitor/tables.h"

#include <bit>

namespace vkdyno {
namespace {

constexpr double quietSeconds = 1;

/// `swing` is the highest clock over the lowest. The driver's readings miss the briefest extremes.
bool explains(double swing, double ratio) {
    return swing > 1 && std::max(ratio, 1 / ratio) <= 1.02 * swing;
}

/// Calls `begin` with each bit that starts a spell, and `end` with each whose spell is over.
template <typename Begin, typename End>
void followSpells(std::map<unsigned, double>& spells, unsigned bits, double now, Begin begin, End end) {
    for (unsigned rest = bits; rest != 0; rest &= rest - 1) {
        if (const unsigned bit = 1U << std::countr_zero(rest); spells.insert_or_assign(bit, now).second) {
            begin(bit);
        }
    }
    std::erase_if(spells, [&](const auto& spell) {
        const bool isOver = now - spell.second >= quietSeconds;
        if (isOver) {
            end(spell.first);
        }
        return isOver;
    });
}

} // namespace

Row EventLog::placeOf(std::int64_t index) const {
    const std::int64_t place = std::max<std::int64_t>(0, std::ssize(elapsed_) - (samples_ - index));
    return Row(identity_)
        .set(measured(columns::elapsedS, elapsed_.at(place)))
        .set(columns::sampleIndex, index);
}

Record EventLog::eventAt(std::int64_t index, const std::string& kind, Cell flag, std::optional<double> ratio,
                         const std::string& text) const {
    return {tables::events, placeOf(index)
                                .set(columns::eventKind, kind)
                                .set(columns::flag, std::move(flag))
                                .set(measured(columns::eventRatio, ratio))
                                .set(columns::text, text)};
}

Record EventLog::event(const std::string& kind, const std::string& text, std::optional<double> ratio) const {
    return eventAt(samples_ - 1, kind, {}, ratio, text);
}

bool EventLog::isNews(const ChangePoint& change, const DeviceInputs& device) {
    return !throttling_ || !explains(device.clockSwing, change.ratio) ||
           !std::exchange(throttling_->hasToldChange, true);
}

unsigned EventLog::flagsToTell(unsigned flags, const Levels& levels, const DeviceInputs& device) {
    const bool isRaised =
        throttling_ && (flags & anomaly::degradation) != 0 && !flags_.contains(anomaly::degradation);
    const bool isOld =
        isRaised && !device.shared.value_or(false) &&
        explains(device.highestClockMhz / device.lowestClockMhz, levels.medianUs / levels.baselineUs) &&
        std::exchange(throttling_->hasToldDegradation, true);
    return isOld ? flags & ~anomaly::degradation : flags;
}

void EventLog::addRound(const Verdicts& verdicts, const std::vector<double>& elapsed,
                        const DeviceInputs& device, const EvidenceOf& evidenceOf, const Sink& sink) {
    constexpr std::size_t remembered = 256;
    for (std::size_t sample = 0; sample < elapsed.size(); ++sample) {
        const std::int64_t index = samples_++;
        elapsed_.push_back(elapsed[sample]);
        if (elapsed_.size() > remembered) {
            elapsed_.pop_front();
        }
        if (device.isThrottled != throttling_.has_value()) {
            throttling_ = device.isThrottled ? std::optional(Throttling()) : std::nullopt;
            sink(event(throttling_ ? "throttled" : "unthrottled", throttleSentence(device)));
        }
        for (const ChangePoint& change : verdicts.changes) {
            if (change.detectedAt == index && isNews(change, device)) {
                ++changes_;
                sink(eventAt(change.index, change.ratio > 1 ? "slower" : "faster", {}, change.ratio,
                             changeSentence(change, evidenceOf(sample))));
            }
        }
        const unsigned flags =
            flagsToTell(static_cast<unsigned>(verdicts.anomalies[sample]), verdicts.levels[sample], device);
        degradedRunning_ = (flags & anomaly::degradation) != 0 ? degradedRunning_ + 1 : 0;
        followSpells(
            flags_, flags, elapsed[sample],
            [&](unsigned flag) {
                sink(
                    eventAt(index, "raised", std::int64_t{flag}, {}, flagSentence(flag, evidenceOf(sample))));
            },
            [&](unsigned flag) {
                degradationTaken_ = degradationTaken_ && flag != anomaly::degradation;
                sink(eventAt(index, "cleared", std::int64_t{flag}, {},
                             fmt::format("no {} for a second", flagName(flag))));
            });
        const auto advise = [&](unsigned bit) {
            const std::string& text = advice_[bit] = adviceSentence(bit, evidenceOf(sample));
            sink({tables::advice, placeOf(index).append({{{columns::recommendation, std::int64_t{bit}},
                                                          {columns::title, adviceTitle(bit)},
                                                          {columns::text, text},
                                                          {columns::tunable, std::int64_t{isTunable_}}}})});
        };
        followSpells(recommendations_, static_cast<unsigned>(verdicts.recommendations[sample]),
                     elapsed[sample], advise, [](unsigned) {});
    }
}

TableSchema eventsSchema() {
    using namespace columns;
    return {tables::events,
            "a change or a flag",
            {workload, label, elapsedS, sampleIndex, eventKind, flag, eventRatio, text},
            true};
}

bool EventLog::takeDegradation() {
    constexpr std::int64_t confirmedAfter = 8;
    return degradedRunning_ >= confirmedAfter && !std::exchange(degradationTaken_, true);
}

} // namespace vkdyno

#pragma once

#include "commands/monitor/sentences.h"
#include "records/record.h"
#include "records/tables.h"

#include <deque>

namespace vkdyno {

/// Turns one stream's verdicts, which come for every sample, into the few events and pieces of advice that a
/// person can read. A flag is over, and advice can come again, only after a quiet second. A throttled clock
/// is one state, in which only the first change and the first degradation that it explains are told.
class EventLog {
public:
    using Sink = std::function<void(Record)>;
    /// For the sample at that place in the round. Gathering it may take some milliseconds.
    using EvidenceOf = std::function<Evidence(std::size_t sample)>;

    EventLog(Row identity, bool isTunable) : identity_(std::move(identity)), isTunable_(isTunable) {}

    /// `elapsed` has the time of each of the round's samples. Under the sigma rule, leave out the change
    /// points.
    void addRound(const Verdicts& verdicts, const std::vector<double>& elapsed, const DeviceInputs& device,
                  const EvidenceOf& evidenceOf, const Sink& sink);

    /// An event that is about the stream as it is now.
    Record event(const std::string& kind, const std::string& text, std::optional<double> ratio = {}) const;

    std::int64_t samples() const { return samples_; }
    std::int64_t changes() const { return changes_; }
    /// The latest sentence of each recommendation that came up.
    const std::map<unsigned, std::string>& advice() const { return advice_; }
    /// True once in each spell of degradation, when several consecutive samples have confirmed it.
    bool takeDegradation();

private:
    /// When each bit that is on was last seen.
    using Spells = std::map<unsigned, double>;

    Record eventAt(std::int64_t index, const std::string& kind, Cell flag, std::optional<double> ratio,
                   const std::string& text) const;
    bool isNews(const ChangePoint& change, const DeviceInputs& device);
    unsigned flagsToTell(unsigned flags, const Levels& levels, const DeviceInputs& device);
    Row placeOf(std::int64_t index) const;

    Row identity_;
    bool isTunable_;
    std::int64_t samples_ = 0;
    std::int64_t changes_ = 0;
    /// The elapsed seconds of the latest samples, since a change is confirmed some time after it happened.
    std::deque<double> elapsed_;
    Spells flags_;
    Spells recommendations_;
    std::map<unsigned, std::string> advice_;
    std::int64_t degradedRunning_ = 0;
    bool degradationTaken_ = false;

    struct Throttling {
        bool hasToldChange = false;
        bool hasToldDegradation = false;
    };
    std::optional<Throttling> throttling_;
};

TableSchema eventsSchema();

} // namespace vkdyno

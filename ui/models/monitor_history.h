#pragma once

#include "ui/models/monitor_stream.h"

#include <span>

namespace vkdyno::ui {

using StreamPointer = std::shared_ptr<const MonitorStream>;

/// A monitor run's records, sorted into streams for the charts and worded for the tables.
class MonitorHistory {
public:
    /// Takes in the records that it has not seen. It must be given the same run every time.
    void catchUp(const RunLog& run);

    std::vector<StreamPointer> streams() const { return {streams_.begin(), streams_.end()}; }
    /// Whether it is a run from before there were telemetry, events, advice and any flag but degradation.
    bool samplesOnly() const { return samplesOnly_; }

    /// These grow with the run. The first two have a row for each row of the run's table.
    std::shared_ptr<const Table> events() const { return events_; }
    std::shared_ptr<const Table> advice() const { return advice_; }
    /// Filled only if samplesOnly(), since nothing else lists what such a run found.
    std::shared_ptr<const Table> flaggedSamples() const { return flaggedSamples_; }
    /// A row for each stream, also for those that were not fit to be watched.
    std::shared_ptr<const Table> summary(const RunLog& run) const;

private:
    MonitorStream& streamOf(const Row& row);
    std::span<const Record> unseen(const RunLog& run, const std::string& table);

    std::vector<std::shared_ptr<MonitorStream>> streams_;
    std::shared_ptr<Table> events_ = std::make_shared<Table>();
    std::shared_ptr<Table> advice_ = std::make_shared<Table>();
    std::shared_ptr<Table> flaggedSamples_ = std::make_shared<Table>();
    std::map<std::string, std::size_t> recordsSeen_;
    bool samplesOnly_ = false;
};

} // namespace vkdyno::ui

#pragma once

#include "core/table.h"
#include "ui/charts/trace.h"

#include <memory>

namespace vkdyno::ui {

/// A monitor run's samples, sorted into streams for the chart and the tables beside it.
class MonitorHistory {
public:
    struct Stream {
        QString name;
        /// Microseconds against seconds.
        std::shared_ptr<Trace> times = std::make_shared<Trace>();
        std::shared_ptr<Trace> flagged = std::make_shared<Trace>();
        Cell latest;
    };

    /// Takes in the samples that it has not seen. It must be given the same run every time.
    void catchUp(const RunLog& run);

    const std::vector<Stream>& streams() const { return streams_; }
    /// A row for each sample that raised a flag. It grows with the run.
    std::shared_ptr<const Table> flaggedSamples() const { return flaggedSamples_; }
    /// A row for each stream, also for those that were not fit to be watched.
    std::shared_ptr<const Table> summary(const RunLog& run) const;

private:
    Stream& streamNamed(const QString& name);
    void takeIn(const Record& block);

    std::vector<Stream> streams_;
    std::shared_ptr<Table> flaggedSamples_ = std::make_shared<Table>();
    std::size_t blocksSeen_ = 0;
};

} // namespace vkdyno::ui

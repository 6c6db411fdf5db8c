#include "ui/models/monitor_history.h"

#include "core/run_header.h"
#include "ui/text.h"

namespace vkdyno::ui {
namespace {

Record pickSamples(const Record& block, const std::vector<std::size_t>& indices) {
    Record picked{.row = {{{"stream", problemName(block.row).toStdString()}}}};
    for (const char* name : {"elapsed_s", "time_us", "anomalies", "recommendations", "index"}) {
        if (const Series* series = block.findSeries(name)) {
            Series& kept = picked.series.emplace_back(Series{name, {}, series->unit, series->origin});
            for (const std::size_t index : indices) {
                kept.values.push_back(series->values[index]);
            }
        }
    }
    return picked;
}

} // namespace

void MonitorHistory::catchUp(const RunLog& run) {
    const std::vector<Record>& blocks = run.table(tables::monitor).records();
    for (; blocksSeen_ < blocks.size(); ++blocksSeen_) {
        takeIn(blocks[blocksSeen_]);
    }
    for (const Record& result : run.table(tables::results).records()) {
        streamNamed(problemName(result.row));
    }
}

std::shared_ptr<const Table> MonitorHistory::summary(const RunLog& run) const {
    const auto table = std::make_shared<Table>();
    for (const Stream& stream : streams_) {
        Row row{{{"stream", stream.name.toStdString()},
                 {"status", {}},
                 {"samples", static_cast<std::int64_t>(stream.times->size())},
                 {"flagged", static_cast<std::int64_t>(stream.flagged->size())},
                 {"median_us", {}},
                 {"latest_us", stream.latest}}};
        for (const Record& result : run.table(tables::results).records()) {
            if (problemName(result.row) == stream.name) {
                row.set("status", result.cell(0, "status")).set("median_us", result.cell(0, "median_us"));
                row.set("latest_us", {}).set("reason", result.cell(0, "reason"));
            }
        }
        table->append({.row = std::move(row)});
    }
    return table;
}

MonitorHistory::Stream& MonitorHistory::streamNamed(const QString& name) {
    const auto found = std::ranges::find(streams_, name, &Stream::name);
    return found == streams_.end() ? streams_.emplace_back(Stream{name}) : *found;
}

void MonitorHistory::takeIn(const Record& block) {
    const Series* elapsed = block.findSeries("elapsed_s");
    const Series* times = block.findSeries("time_us");
    const Series* anomalies = block.findSeries("anomalies");
    if (!elapsed || !times || !anomalies || block.rowCount() == 0) {
        return;
    }
    Stream& stream = streamNamed(problemName(block.row));
    std::vector<std::size_t> flagged;
    for (std::size_t index = 0; index < block.rowCount(); ++index) {
        const QPointF point(elapsed->values[index], times->values[index]);
        stream.times->append(point);
        if (anomalies->values[index] > 0) {
            stream.flagged->append(point);
            flagged.push_back(index);
        }
    }
    stream.latest = times->cell(block.rowCount() - 1);
    if (!flagged.empty()) {
        flaggedSamples_->append(pickSamples(block, flagged));
    }
}

} // namespace vkdyno::ui

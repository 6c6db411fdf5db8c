#include "ui/models/monitor_history.h"

#include "monitor/tables.h"
#include "ui/text.h"

namespace vkdyno::ui {
namespace {

Record flaggedIn(const Record& block) {
    Record picked{.row = {{{"stream", problemName(block.row).toStdString()}}}};
    const Series* anomalies = block.findSeries("anomalies");
    for (const char* name : {"elapsed_s", "index", "time_us", "anomalies", "recommendations"}) {
        if (const Series* series = block.findSeries(name); series && anomalies) {
            Series& kept = picked.series.emplace_back(Series{name, {}, series->unit, series->origin});
            for (std::size_t index = 0; index < block.rowCount(); ++index) {
                if (anomalies->values[index] > 0) {
                    kept.values.push_back(series->values[index]);
                }
            }
        }
    }
    return picked;
}

/// "Slower", or "Degradation raised".
std::string eventTitle(const Row& event) {
    const std::string kind = event.text("kind");
    const auto bit = static_cast<unsigned>(event.number("flag").value_or(0));
    for (const MonitorFlag& flag : monitorFlags) {
        if (flag.bit == bit && (kind == "raised" || kind == "cleared")) {
            return flag.name + (' ' + kind);
        }
    }
    return (toQString(kind).left(1).toUpper() + toQString(kind).mid(1)).toStdString();
}

Record worded(const Record& record, const char* titleColumn, const std::string& title) {
    return {.row = {{{"elapsed_s", record.cell(0, "elapsed_s")},
                     {"stream", problemName(record.row).toStdString()},
                     {titleColumn, title},
                     {"evidence", sentenceText(record.row.text("text")).toStdString()}}}};
}

} // namespace

void MonitorHistory::catchUp(const RunLog& run) {
    for (const Record& block : unseen(run, tables::monitor)) {
        streamOf(block.row).addSamples(block);
        samplesOnly_ = !block.findSeries("throughput");
        if (Record flagged = samplesOnly_ ? flaggedIn(block) : Record();
            !flagged.series.empty() && flagged.rowCount() > 0) {
            flaggedSamples_->append(std::move(flagged));
        }
    }
    for (const Record& telemetry : unseen(run, tables::telemetry)) {
        streamOf(telemetry.row).addTelemetry(telemetry.row);
    }
    for (const Record& event : unseen(run, tables::events)) {
        streamOf(event.row).addEvent(event.row);
        events_->append(worded(event, "event", eventTitle(event.row)));
    }
    for (const Record& piece : unseen(run, tables::advice)) {
        advice_->append(worded(piece, "advice", piece.row.text("title")));
    }
    for (const Record& result : unseen(run, tables::results)) {
        streamOf(result.row);
    }
}

std::shared_ptr<const Table> MonitorHistory::summary(const RunLog& run) const {
    const auto table = std::make_shared<Table>();
    for (const auto& stream : streams_) {
        const bool watched = stream->times.size() > 0;
        Row row{{{"stream", stream->name.toStdString()},
                 {"status", {}},
                 {"samples", static_cast<std::int64_t>(stream->times.size())},
                 {"flagged", watched ? stream->flagged : Cell()},
                 {"changes", watched && !samplesOnly_ ? stream->changes : Cell()},
                 {"latest_us", watched ? Figure::measured(stream->latest.timeUs, "us") : Cell()}}};
        for (const Record& result : run.table(tables::results).records()) {
            if (problemName(result.row) == stream->name) {
                row.set("latest_us", {});
                for (const char* column : {"status", "median_us", "configuration", "reason"}) {
                    row.set(column, result.cell(0, column));
                }
            }
        }
        table->append({.row = std::move(row)});
    }
    return table;
}

MonitorStream& MonitorHistory::streamOf(const Row& row) {
    const QString name = problemName(row);
    const auto found = std::ranges::find(streams_, name, &MonitorStream::name);
    return found == streams_.end()
               ? *streams_.emplace_back(std::make_shared<MonitorStream>(MonitorStream{name}))
               : **found;
}

std::span<const Record> MonitorHistory::unseen(const RunLog& run, const std::string& table) {
    const std::span records(run.table(table).records());
    return records.subspan(std::exchange(recordsSeen_[table], records.size()));
}

} // namespace vkdyno::ui

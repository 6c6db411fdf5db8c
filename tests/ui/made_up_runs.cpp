#include "made_up_runs.h"

namespace vkdyno::test {

Record headerRecord(const std::string& command, bool softwareDevice) {
    return RunHeader{.command = command,
                     .title = "blur",
                     .started = "2024-05-01T10:00:00Z",
                     .mainTable = tables::results,
                     .device = "Test GPU",
                     .softwareDevice = softwareDevice}
        .toRecord();
}

Record resultRecord(double medianUs, std::int64_t size) {
    return {tables::results,
            {{{"workload", "blur"},
              {"case", ""},
              {"N", size},
              {"status", "verified"},
              {"median_us", Figure::measured(medianUs, "us")},
              {"low_us", Figure::measured(medianUs - 1, "us")},
              {"high_us", Figure::measured(medianUs + 1, "us")},
              {"gb_per_s", Figure::modelled(12.5, "GB/s")},
              {"of_limit", Figure::unavailable("")},
              {"clock", "steady"}}}};
}

Record trialRecord(std::int64_t trial, std::optional<double> medianUs, double bestUs) {
    return {tables::trials,
            {{{"trial", trial},
              {"workload", "blur"},
              {"case", ""},
              {"TILE", trial},
              {"status", medianUs ? "verified" : "failed"},
              {"median_us", medianUs ? Figure::measured(*medianUs, "us") : Figure::unavailable("us")},
              {"best_us", Figure::measured(bestUs, "us")},
              {"configuration", "TILE=" + std::to_string(trial)},
              {"reason", medianUs ? "" : "too much shared memory"}}}};
}

Record monitorRecord(const std::string& stream, int firstIndex, const std::vector<double>& timesUs) {
    std::vector<double> indices;
    std::vector<double> anomalies;
    for (const double time : timesUs) {
        indices.push_back(firstIndex++);
        anomalies.push_back(time > 100 ? 1 : 0);
    }
    return {tables::monitor,
            {{{"workload", "blur"}, {"case", stream}}},
            {{"index", indices},
             {"elapsed_s", indices, "s"},
             {"time_us", timesUs, "us"},
             {"anomalies", anomalies}}};
}

std::vector<Record> numbered(std::int64_t run, std::vector<Record> records) {
    for (Record& record : records) {
        record.run = run;
    }
    return records;
}

RunLog runOf(std::int64_t run, std::vector<Record> records) {
    RunLog log;
    for (Record& record : numbered(run, std::move(records))) {
        log.append(std::move(record));
    }
    return log;
}

} // namespace vkdyno::test

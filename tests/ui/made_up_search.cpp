#include "made_up_search.h"

namespace vkdyno::test {
namespace {

constexpr const char* madeUpWinner = "local_size=16x4 TILE=4";

Record problemRecord(const char* table, const std::string& problem, const Row& row) {
    return {table, Row{{{"workload", "blur"}, {"case", problem}}}.append(row)};
}

Figure measuredUs(double time) {
    return Figure::measured(time, "us");
}

Figure measuredRatio(double ratio) {
    return Figure::measured(ratio, "");
}

std::vector<Record> finishedProblem(const std::string& problem, double scale) {
    std::vector<Record> records{
        problemRecord(tables::space, problem, {{{"valid", 6.0}, {"estimated", std::int64_t{0}}}}),
        gridTrial(1, "8x8", 4, 100 * scale, problem),
        gridTrial(2, "8x8", 2, std::nullopt, problem),
        gridTrial(3, "8x8", 1, 49 * scale, problem),
        gridTrial(4, "16x4", 4, 50 * scale, problem),
        gridTrial(5, "16x4", 2, 400 * scale, problem)};
    records[1].row.set("resumed", std::int64_t{1});
    records[5].row.set("cut_short", std::int64_t{1});
    const auto add = [&](const char* table, const Row& row) {
        records.push_back(problemRecord(table, problem, row));
    };
    for (const auto& [role, ratio] : {std::pair("winner", 1.0), {"tie", 1.01}, {"slower", 2.0}}) {
        add(tables::finalists, {{{"role", role},
                                 {"is_start", std::int64_t{ratio == 2 ? 1 : 0}},
                                 {"median_us", measuredUs(50 * scale * ratio)},
                                 {"over_winner", measuredRatio(ratio)}}});
    }
    add(tables::results, {{{"status", "verified"},
                           {"configuration", madeUpWinner},
                           {"median_us", measuredUs(50 * scale)},
                           {"start_us", measuredUs(100 * scale)},
                           {"speedup", measuredRatio(2)},
                           {"speedup_low", measuredRatio(1.9)},
                           {"speedup_high", measuredRatio(2.1)},
                           {"ties", std::int64_t{1}}}});
    add(tables::importance, {{{"parameter", "local_size"}, {"share", Figure::unavailable("")}}});
    add(tables::importance, {{{"parameter", "TILE"}, {"share", measuredRatio(0.6)}}});
    add(tables::kept, {{{"configuration", madeUpWinner}, {"loss", measuredRatio(0.025)}}});
    add(tables::emitted, {{{"kind", "header"}, {"text", "// " + problem + "\n#define TILE 4\n"}}});
    add(tables::emitted, {{{"kind", "flags"}, {"text", "-DTILE=4"}}});
    return records;
}

} // namespace

std::vector<Record> parameterRecords() {
    const auto listed = [](const char* name, const char* values) {
        return Record{tables::parameters,
                      {{{"workload", "blur"}, {"parameter", name}, {"column", name}, {"values", values}}}};
    };
    return {listed("local_size", "8x8\n16x4"), listed("TILE", "4\n2\n1")};
}

Record gridTrial(std::int64_t trial, const std::string& localSize, std::int64_t tile,
                 std::optional<double> medianUs, const std::string& problem) {
    Record record = trialRecord(trial, medianUs, 0);
    record.row.set("case", problem)
        .insertUserFields("case", {{{"local_size", localSize}}})
        .set("TILE", tile)
        .set("configuration", "local_size=" + localSize + " TILE=" + std::to_string(tile));
    return record;
}

std::vector<Record> finishedSearch(const std::string& command) {
    std::vector<Record> records{headerRecord(command)};
    for (const std::vector<Record>& part :
         {parameterRecords(), finishedProblem("small", 1), finishedProblem("large", 100)}) {
        records.insert(records.end(), part.begin(), part.end());
    }
    return records;
}

} // namespace vkdyno::test

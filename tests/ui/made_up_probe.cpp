#include "made_up_probe.h"

#include "made_up_runs.h"

namespace vkdyno::test {
namespace {

constexpr double kibibyte = 1024;
constexpr double mebibyte = 1024 * kibibyte;

Record pointRecord(const std::string& curve, double bytes, const Figure& y) {
    const std::string name = curve == "latency" ? "Latency" : "Bandwidth";
    return {tables::curves,
            {{{"curve", curve},
              {"title", name + " against footprint"},
              {"pass", "coarse"},
              {"x", bytes},
              {"x_name", "Footprint"},
              {"x_unit", "B"},
              {"y", y},
              {"y_name", name},
              {"y_unit", y.unit}}}};
}

Record stepRecord(const std::string& method, double low, double high, double before, double after) {
    return {tables::steps,
            {{{"curve", "latency"},
              {"method", method},
              {"x_low", low},
              {"x_high", high},
              {"y_before", Figure::measured(before, "ns")},
              {"y_after", Figure::measured(after, "ns")},
              {"confidence", method == "jump" ? "" : "high"}}}};
}

Record figureRecord(const std::string& title, const Figure& value, const std::string& curve) {
    return {tables::probe,
            {{{"value", value},
              {"unit", value.unit},
              {"confidence", value.available() ? "high" : "inconclusive"},
              {"low", value},
              {"high", Figure{value.value * 1.5, value.unit, value.origin}},
              {"title", title},
              {"curve", curve},
              {"note", "A note."}}}};
}

} // namespace

std::vector<Record> probeRecords() {
    std::vector<Record> records{headerRecord("probe")};
    const std::vector<double> footprints{32 * mebibyte, 4 * kibibyte, 384 * kibibyte, 200 * kibibyte,
                                         24 * mebibyte, 4 * kibibyte, 48 * mebibyte};
    for (const double bytes : footprints) {
        const double beyondFirst = bytes <= 24 * mebibyte ? 151 : 280;
        records.push_back(pointRecord("latency", bytes,
                                      Figure::measured(bytes <= 200 * kibibyte ? 24 : beyondFirst, "ns")));
    }
    records.push_back(pointRecord("latency", 64 * mebibyte, Figure::unavailable("ns")));
    records.push_back(stepRecord("plateaus", 24 * mebibyte, 32 * mebibyte, 151, 280));
    for (const char* method : {"plateaus", "jump"}) {
        records.push_back(stepRecord(method, 200 * kibibyte, 384 * kibibyte, 24, 151));
    }
    for (const double bytes : footprints) {
        records.push_back(pointRecord("copy", bytes, Figure::measured(3044, "GB/s")));
        records.push_back(pointRecord("read", bytes, Figure::measured(3200, "GB/s")));
    }
    records.push_back(figureRecord("L1 cache size", Figure::measured(200 * kibibyte, "B"), "latency"));
    records.push_back(figureRecord("Read bandwidth", Figure::measured(3200, "GB/s"), "read"));
    records.push_back(figureRecord("Launch cost", Figure::measured(800, "us"), ""));
    records.push_back(figureRecord("Cache line", Figure::unavailable("B"), ""));
    records.push_back(ceilingsRecord(3044));
    return records;
}

Record ceilingsRecord(double gbPerS) {
    return {tables::ceilings,
            {{{"copy_bandwidth", Figure::measured(gbPerS, "GB/s")},
              {"fp64_peak", Figure::measured(10 * gbPerS, "GFLOP/s")},
              {"fp32_peak", Figure::measured(20 * gbPerS, "GFLOP/s")},
              {"launch_cost", Figure::measured(2, "us")}}}};
}

Record ratedRecord(const std::string& workload, double gbPerS, double gflopPerS, Origin bytes) {
    Record result = resultRecord(10);
    result.row.set("workload", workload)
        .set("gb_per_s", Figure{gbPerS, "GB/s", bytes})
        .set("gflop_per_s", Figure::measured(gflopPerS, "GFLOP/s"));
    return result;
}

} // namespace vkdyno::test

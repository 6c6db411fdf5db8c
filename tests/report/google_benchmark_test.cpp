#include "report/made_up_reports.h"
#include "session/session_reader.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace vkdyno::test {
namespace {

QJsonDocument asGoogleBenchmark(const RunLog& run, const std::string& table = "") {
    return QJsonDocument::fromJson(QByteArray::fromStdString(exported(run, Format::GoogleBenchmark, table)));
}

Strings namesAndTimes(const QJsonDocument& json) {
    Strings entries;
    for (const QJsonValue entry : json["benchmarks"].toArray()) {
        entries.push_back(
            fmt::format("{} {}", entry["name"].toString().toStdString(), entry["real_time"].toDouble(-1)));
    }
    return entries;
}

Record untimedResult(const char* workload, const char* status, const char* reason) {
    return {tables::results,
            {{{"workload", workload},
              {"status", status},
              {"median_us", Figure::unavailable("us")},
              {"reason", reason}}}};
}

} // namespace

class GoogleBenchmarkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aResultHasItsTimeAndItsRates() {
        RunLog run = emptyRun("run", tables::results);
        run.append({tables::results,
                    {{{"workload", "blur"},
                      {"case", "W=8"},
                      {"status", "verified"},
                      {"median_us", Figure::measured(12.5, "us")},
                      {"samples", std::int64_t{40}},
                      {"gb_per_s", Figure::modelled(2, "GB/s")},
                      {"gflop_per_s", Figure::unavailable("GFLOP/s")}}}});
        QCOMPARE(asGoogleBenchmark(run)["benchmarks"][0].toObject(),
                 (QJsonObject{{"name", "blur/W=8"},
                              {"run_name", "blur/W=8"},
                              {"family_index", 0},
                              {"per_family_instance_index", 0},
                              {"run_type", "iteration"},
                              {"repetitions", 1},
                              {"repetition_index", 0},
                              {"threads", 1},
                              {"iterations", 40},
                              {"real_time", 12.5},
                              {"cpu_time", 12.5},
                              {"time_unit", "us"},
                              {"bytes_per_second", 2e9},
                              {"label", "verified; modelled: bytes_per_second"}}));
    }

    void whatIsWrongIsAnErrorAndWhatIsSkippedIsNoEntry() {
        RunLog run = emptyRun("run", tables::results);
        run.append(untimedResult("half", "skipped", "no fp16"));
        VERIFY_CONTAINS(errorOf([&] { asGoogleBenchmark(run); }), "nothing in the table 'results' was timed");
        run.append(untimedResult("scan", "wrong", "dst[3] differs"));
        const QJsonDocument json = asGoogleBenchmark(run);
        COMPARE_LIST(namesAndTimes(json), "scan 0");
        QVERIFY(json["benchmarks"][0]["error_occurred"].toBool());
        QCOMPARE(json["benchmarks"][0]["error_message"].toString(), "wrong: dst[3] differs");
        QCOMPARE(json["benchmarks"][0]["time_unit"].toString(), "ns");
        QCOMPARE(json["context"]["not_timed"].toString(), "half: skipped; no fp16");
    }

    void aTimeOnTheCpuAloneHasANameOfItsOwn() {
        RunLog run = emptyRun("suite", tables::results);
        Record result = untimedResult("fft", "unchecked", "");
        result.row.set("cpu_ms", Figure::measured(1.5, "ms"));
        run.append(result);
        COMPARE_LIST(namesAndTimes(asGoogleBenchmark(run)), "fft/cpu 1500");
    }

    void aComparisonHasBothSides() {
        COMPARE_LIST(namesAndTimes(asGoogleBenchmark(madeUpComparison())), "blur/a 100", "blur/b 125",
                     "copy/a 100", "copy/b 100", "scan/a 0", "scan/b 0");
    }

    void samplesOfTheLastAttemptsAreRepetitions() {
        const QJsonDocument json = asGoogleBenchmark(madeUpComparison(), tables::samples);
        COMPARE_LIST(namesAndTimes(json), "blur/a 100", "blur/a 101", "blur/a 102", "blur/a 103",
                     "blur/b 125", "blur/b 126", "blur/b 127", "blur/b 128");
        QCOMPARE(json["benchmarks"][7]["repetitions"].toInt(), 4);
        QCOMPARE(json["benchmarks"][7]["repetition_index"].toInt(), 3);
        QCOMPARE(json["benchmarks"][7]["family_index"].toInt(), 1);
    }

    void namesSayWhatWasRun() {
        const SessionReader session(Path(VKDYNO_SOURCE_DIR) / "resources/sessions/h100.vkdyno");
        const auto firstName = [&](int number, const char* table) {
            return asGoogleBenchmark(session.readRun(number), table)["benchmarks"][0]["name"].toString();
        };
        QCOMPARE(firstName(2, "stages"), "prefix_sum/blocks");
        QCOMPARE(firstName(5, ""), "f32/61x67x71x173/perm:3,1,0,2");
        QCOMPARE(firstName(6, ""), "matmul/local_size=8x8 ROWS=1 COLUMNS=1 DEPTH=8");
        QCOMPARE(firstName(6, "samples"), firstName(6, ""));
        QCOMPARE(firstName(6, "results"), "matmul");
    }

    void whatHasNoTimesIsRefusedBeforehand() {
        for (const char* command : {"devices", "probe", "detect"}) {
            VERIFY_CONTAINS(errorOf([&] { checkFormatFits(Format::GoogleBenchmark, command, ""); }),
                            "makes none");
        }
        VERIFY_CONTAINS(errorOf([] { checkFormatFits(Format::GoogleBenchmark, "tune", "importance"); }),
                        "the table 'importance' has none");
    }
};

VKDYNO_TEST(GoogleBenchmarkTest)

} // namespace vkdyno::test

#include "google_benchmark_test.moc"

#include "base/names.h"
#include "commands/commands.h"
#include "commands/tune/replay/recorded_space.h"
#include "report/report.h"
#include "report/reports.h"
#include "support/programs.h"
#include "support/sample.h"
#include "support/small_shaders.h"
#include "support/workloads.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace vkdyno::test {
namespace {

std::string reportAs(Format format, bool software = false) {
    RunLog log;
    log.append(RunHeader{"run", "demo", "", tables::results, "Card", "Driver 1", software}.toRecord());
    log.append(Note{Note::Level::Warning, "", "mind <this>"}.toRecord());
    log.append({tables::results,
                {{{"workload", "=1+1"},
                  {"median_us", Figure::measured(-1234.5, "us")},
                  {"gb_per_s", Figure::modelled(0.5, "GB/s")}}}});
    log.append(
        {tables::results,
         {{{"workload", "a,\"b\"|c"}, {"N", std::int64_t{4}}, {"median_us", Figure::unavailable("us")}}}});
    return exported(log, format, tables::results);
}

/// A real tuning with a trial of each outcome. The parameter `samples` has the name of one of our columns.
RunLog tuningOfEachOutcome(const std::string& sizes) {
    const SmallWorkload workload(
        smallShader("\n#if samples == 3\nno_such_name;\n#endif\ndst[i] = samples == 2 ? -1 : src[i]"),
        srcAndDst + "sizes.N = " + sizes + "\ntune = { samples = [1, 2, 3], local_size = ['8x8'] }");
    return workload.tune({"MODE=1"}).log;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void csvKeepsTextAsTextAndUnknownsEmpty() {
        COMPARE_TEXT(
            reportAs(Format::Csv),
            "workload,N,median_us,gb_per_s,device,driver,settings,run_warnings,modelled,device_note\n"
            "'=1+1,,-1234.5,0.5,Card,Driver 1,,warning: mind <this>,gb_per_s,\n"
            "\"a,\"\"b\"\"|c\",4,,,Card,Driver 1,,warning: mind <this>,,\n");
        VERIFY_CONTAINS(reportAs(Format::Csv, true), ",software device: these timings are not a GPU's\n");
    }

    void aNarrowTerminalGetsRowsThatFit() {
        RunLog log;
        log.append(RunHeader{"run", "demo", "", tables::results, "Card", "Driver 1"}.toRecord());
        declareTables(log);
        for (const std::int64_t size : {4, 8}) {
            log.append({tables::results,
                        {{{"workload", "demo"},
                          {"N", size},
                          {"status", "wrong"},
                          {"reason", "it differs"},
                          {"median_us", size * 10},
                          {"samples", size * 100},
                          {"timer", "timestamps"}}}});
        }
        const auto within = [&](std::size_t width) {
            std::string text;
            writeReport(
                log, "", Format::Table, nullptr, [&](std::string_view part) { text += part; }, width);
            return text.substr(text.find("\n\n") + 2);
        };
        COMPARE_TEXT(within(200), within(0));
        COMPARE_TEXT(within(60), "workload    N  status  median_us  samples  reason\n"
                                 "demo        4  wrong          40      400  it differs\n"
                                 "demo        8  wrong          80      800  it differs\n"
                                 "\nin every row: timer=timestamps\n");
        COMPARE_TEXT(within(10), "  N  status  median_us  reason\n"
                                 "  4  wrong          40  it differs\n"
                                 "  8  wrong          80  it differs\n"
                                 "\nin every row: workload=demo; timer=timestamps\n"
                                 "no room for samples; a pipe or -o gets every column\n");
    }

    void onlyATerminalNarrowsTheTable() {
        const SmallWorkload workload(smallShader("dst[i] = src[i]"), srcAndDst);
        const Path file = workload.file;
        const std::string line = "stty cols 60; vkdyno-cli run " + file.filename().string();
        const auto printed = [&](const std::string& shell) {
            return finish(*startProgram("script", {"-qec", shell, "/dev/null"}, file.parent_path())).out;
        };
        if (printed("echo ready").find("ready") == std::string::npos) {
            QSKIP("this system gives no pseudo-terminal");
        }
        VERIFY_CONTAINS(printed(line), "timer=timestamps");
        VERIFY_CONTAINS(printed(line + " | cat"), "  timer  ");
    }

    void jsonHasNumbersNullsAndTheRun() {
        const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(reportAs(Format::Json)));
        QCOMPARE(json["run"]["device"].toString(), "Card");
        QCOMPARE(json["notes"][0]["text"].toString(), "mind <this>");
        QCOMPARE(json["rows"][0]["median_us"].toDouble(), -1234.5);
        QCOMPARE(json["rows"][0]["modelled"][0].toString(), "gb_per_s");
        QVERIFY(json["rows"][1]["median_us"].isNull());
    }

    void textMarksWhatIsModelled() {
        VERIFY_CONTAINS(reportAs(Format::Table), "~0.5000");
        VERIFY_CONTAINS(reportAs(Format::Table), "warning: mind <this>");
    }

    void markdownEscapesUsersText() {
        VERIFY_CONTAINS(reportAs(Format::Markdown), R"(| a,"b"\|c |)");
        VERIFY_CONTAINS(reportAs(Format::Markdown), R"(- warning: mind \<this\>)");
    }

    void t4HasTheSamplesAndEachOutcome() {
        const RunLog tuning = tuningOfEachOutcome("64");
        const QJsonValue results =
            QJsonDocument::fromJson(QByteArray::fromStdString(exported(tuning, Format::T4)))["results"];
        QCOMPARE(results[0]["configuration"].toObject(),
                 (QJsonObject{{"samples", 1}, {"local_size", "8x8"}}));
        const Row& first = tuning.table(tables::trials).records().front().row;
        QCOMPARE(results[0]["times"]["runtimes"].toArray().size(), first.number("samples").value());
        QCOMPARE(results[0]["measurements"][0]["value"].toDouble(), first.number("median_us").value() / 1000);
        QCOMPARE(results[1]["times"], QJsonValue(QJsonObject()));
        Strings outcomes;
        for (const QJsonValue result : results.toArray()) {
            outcomes.push_back(fmt::format("{} {}", result["invalidity"].toString().toStdString(),
                                           result["correctness"].toInt(-1)));
        }
        COMPARE_LIST(outcomes, "correct 1", "correctness 0", "compile 0");

        for (const Format format : {Format::T4, Format::Csv}) {
            const RecordedSpace space = readRecordedSpace(Scratch().write("space", exported(tuning, format)));
            COMPARE_LIST(namesOf(space.axes), "samples");
            COMPARE_TEXT(space.warnings.at(0), softwareDeviceNote);
            QVERIFY(std::abs(space.entries.at(0).timeUs.value() / *first.number("median_us") - 1) < 1e-6);
            QVERIFY(space.entries.at(1).finding.status == Status::Wrong);
            VERIFY_CONTAINS(space.entries.at(2).finding.reason, "no_such_name");
        }
    }

    void t4TellsSeveralCasesApart() {
        const std::string text = exported(tuningOfEachOutcome("[64, 128]"), Format::T4);
        VERIFY_CONTAINS(text, R"({"workload":"w","case":"N=128","N":128,"samples":1,"local_size":"8x8"})");
        VERIFY_CONTAINS(readRecordedSpace(Scratch().write("space", text)).warnings.at(1),
                        "several workloads or cases");
    }

    void aSearchSavedByTheLastReleaseReplays() {
        const Scratch scratch;
        std::filesystem::copy(Path(VKDYNO_SOURCE_DIR) / "tests/sessions/format1.vkdyno", scratch.path());
        const Finished finished = cli(
            {"export", "format1.vkdyno", "--run", "4", "--format", "t4", "-o", "t4.json"}, scratch.path());
        QVERIFY2(finished.exitCode == 0, finished.err.c_str());
        const RecordedSpace space = readRecordedSpace(scratch.path("t4.json"));
        COMPARE_LIST(namesOf(space.axes), "local_size", "ROWS", "COLUMNS", "DEPTH");
        QCOMPARE(space.entries.size(), 336U);
        VERIFY_CONTAINS(space.device, "H100");
    }

    void t4HoldsOnlyTrials() {
        const TextSink nowhere = [](std::string_view) { QFAIL("something was written"); };
        VERIFY_CONTAINS(errorOf([] { exported(sampleRun("run"), Format::T4); }), "the run has no trials");
        VERIFY_CONTAINS(
            errorOf([&] { writeReport(sampleRun("tune"), tables::samples, Format::T4, chartsOf, nowhere); }),
            "not the table 'samples'");
    }
};

VKDYNO_TEST(ReportTest)

} // namespace vkdyno::test

#include "report_test.moc"


#include "commands/run/options.h"
#include "support/capturing.h"
#include "support/programs.h"
#include "support/test_main.h"

#include <QDir>

namespace vkdyno::test {

class CaptureTest : public QObject {
    Q_OBJECT

    static Ran runWith(const Captured& captured, const Path& source, const Strings& settings = {}) {
        return runJob(RunOptions{
            .device = {.isolate = false},
            .choice = {.workloads = {captured.workload()}, .settings = settings, .source = source}});
    }

    static QStringList entriesOf(const Path& folder) {
        return QDir(folder).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

private Q_SLOTS:
    void everyWayOfBindingGivesTheSameSmallData() {
        std::set<QStringList> data;
        for (const char* scene : {"sets", "dynamic", "pushed", "templated", "indirect"}) {
            const Captured captured(scene);
            COMPARE_TEXT(scene + captured.status(), scene + std::string("verified"));
            QCOMPARE(captured.row().number(columns::identical), 1);
            QVERIFY(captured.row().number(columns::bytes) < 40'000);
            QCOMPARE(printedBy(captured.ran).size(), 1);
            data.insert(entriesOf(Path(captured.workload()).parent_path() / "data"));
        }
        QCOMPARE(data.size(), 1);
    }

    void aMovedCaptureIsAnOrdinaryWorkloadWithACaseForEachGrid() {
        const Captured captured("sets", 40);
        std::filesystem::rename(Path(captured.workload()).parent_path(), captured.scratch.path("moved"));
        const Ran ran = runJob(RunOptions{.choice = {{captured.scratch.path("moved/workload.toml")}}});
        COMPARE_LIST(ran.column("results", "status"), "verified", "verified");
        COMPARE_LIST(ran.column("results", "against"), "capture", "capture");
        const Strings calls = captured.ran.column("cases", "calls");
        QCOMPARE(std::set(calls.begin(), calls.end()), (std::set<std::string>{"4", "40"}));
    }

    void aKernelThatSkipsWorkIsWrongThoughTheProgramHadTheAnswerThere() {
        const Captured captured("sets");
        COMPARE_TEXT(
            runWith(captured, captured.editedRows("SCALE) * a[at] +", "SCALE) * (a[at] + 0.0) +")).status(),
            "verified");
        COMPARE_TEXT(
            runWith(captured, captured.editedRows("sums[at] =", "if (at != 77) sums[at] =")).status(),
            "wrong");
        COMPARE_TEXT(runWith(captured, {}, {"ROWS=1"}).status(), "wrong");
    }

    void aLoopThatWouldNeverEndIsLeft() {
        const Ran ran = runWith(Captured("sets"), {}, {"LANES=4"});
        COMPARE_TEXT(ran.status(), "failed");
        VERIFY_CONTAINS(ran.result().text(columns::reason), "may never end");
    }

    void rangesThatOverlapStillDo() {
        const Captured captured("aliased");
        COMPARE_TEXT(captured.status(), "verified");
        VERIFY_CONTAINS(contentsOf(captured.workload()), "memory_1 = { bytes = 8960,");
        VERIFY_CONTAINS(contentsOf(captured.workload()), R"(in = "memory_1", offset = 8448, bytes = 512)");
    }

    void addressesInMemoryAreFollowedToOnlyTheirPartsOfTheBuffer() {
        const Captured captured("linked");
        COMPARE_TEXT(captured.status(), "verified");
        QVERIFY(captured.row().number(columns::bytes) < 1'200'000);
        QCOMPARE(printedBy(captured.ran).size(), 1);
        COMPARE_TEXT(runWith(captured, {}).status(), "verified");
        const QString source =
            QString::fromStdString(contentsOf(VKDYNO_SOURCE_DIR "/tests/support/traced_program/linked.comp"));
        COMPARE_TEXT(
            runWith(
                captured,
                captured.scratch.write(
                    "lazy.comp",
                    QString(source).replace("table.target", "if (at < 31999) table.target").toStdString()))
                .status(),
            "wrong");
    }

    void imagesKeepTheirLevelsAndTheirSampler() {
        const Captured captured("images");
        COMPARE_TEXT(captured.status(), "verified");
        QCOMPARE(captured.row().number(columns::identical), 1);
        VERIFY_CONTAINS(
            contentsOf(captured.workload()),
            R"(address = ["mirror", "repeat", "repeat"], lod = [0, 4], size = [8, 8], levels = 2)");
        VERIFY_CONTAINS(contentsOf(captured.workload()), "size = [16, 16]");
    }

    void whatCannotBeCapturedIsRefusedByNameAndLeavesNoFolder() {
        for (const auto& [scene, limit, cause] :
             {std::tuple("images", 1024.0, "'source' is a view that swizzles"),
              {"based", 1024.0, "vkCmdDispatchBase"},
              {"aliased", 0.001, "--limit"},
              {"pushed", 0.02, "--limit"}}) {
            const Captured captured(scene, 1, {.mostMebibytes = limit});
            VERIFY_CONTAINS(captured.status(), cause);
            QCOMPARE(captured.ran.outcome.ending, Ending::BadInput);
            QCOMPARE(entriesOf(captured.scratch.path("captures")), QStringList());
        }
    }

    void whatAKilledCaptureLeftGoesAndWhatIsInUseStays() {
        const Scratch scratch;
        const ScratchFolder inUse(scratch.path(), "left-", "");
        makeFolder(scratch.path("left-killed/data"));
        makeFolder(scratch.path("left-the-users"));
        for (const Path& folder :
             {inUse.path(), scratch.path("left-killed"), scratch.path("left-the-users")}) {
            std::filesystem::last_write_time(folder, std::filesystem::last_write_time(folder) -
                                                         std::chrono::minutes(1));
        }
        const ScratchFolder next(scratch.path(), "left-", "");
        QCOMPARE(entriesOf(scratch.path()).size(), 3);
        QVERIFY(!std::filesystem::exists(scratch.path("left-killed")));
    }

    void blankDataProvesNothing() { VERIFY_CONTAINS(Captured("blank").status(), "unchecked"); }

    void theProgramsOwnHazardIsAllowedAndAWorseOneIsNot() {
        const Captured captured("sloppy");
        COMPARE_TEXT(captured.status(), "verified");
        VERIFY_CONTAINS(captured.ran.notes(), "reads a at index 256");
        VERIFY_CONTAINS(contentsOf(captured.workload()), R"(allow = ["out-of-bounds:a<=1"])");
        VERIFY_CONTAINS(run(captured.workload()).notes(), "verified in spite of them: out-of-bounds:a");
        const QString source =
            QString::fromStdString(contentsOf(VKDYNO_SOURCE_DIR "/tests/support/traced_program/sloppy.comp"));
        COMPARE_TEXT(
            runWith(captured,
                    captured.scratch.write(
                        "worse.comp",
                        QString(source).replace("a[at + 1];", "a[at + 1] + 0.0 * a[at + 9];").toStdString()))
                .status(),
            "unsafe");
    }

    void aSourceTakesTheModulesPlace() {
        const Scratch scratch;
        const std::string source = scratch.write(
            "own.comp", contentsOf(VKDYNO_SOURCE_DIR "/tests/support/traced_program/rows.comp"));
        const Captured captured("sets", 0, {.source = source});
        COMPARE_TEXT(captured.status(), "verified");
        VERIFY_CONTAINS(contentsOf(captured.workload()), source);
        VERIFY_CONTAINS(Captured("sets", 0, {.source = captured.editedRows("float(SCALE)", "2.0")}).status(),
                        "wrong");
    }

    void aSessionChoosesTheKernelsAndNoCaptureIsReplaced() {
        const Scratch scratch;
        QCOMPARE(
            cli({"trace", "--session", "t.vkdyno", "--", tracedProgram(), "sets"}, scratch.path()).exitCode,
            0);
        const auto capture = [&](const std::string& kernel) {
            return cli({"capture", "--from", "t.vkdyno", "--kernel", kernel, "--into", "a b", "--format",
                        "csv", "--", tracedProgram(), "sets"},
                       scratch.path());
        };
        for (const char* folder : {"rows", "rows-2"}) {
            const Finished ran = capture("rows.comp");
            QCOMPARE(ran.exitCode, 0);
            QCOMPARE(std::ranges::count(ran.out, '\n'), 1);
            VERIFY_CONTAINS(ran.err, "kernel,name,workload,bytes,status,");
            VERIFY_CONTAINS(ran.err, fmt::format(",rows.comp,a b/{}/workload.toml,", folder));
            VERIFY_CONTAINS(ran.err, "the program's own data");
        }
        const Finished unknown = capture("blur");
        COMPARE_TEXT(fmt::format("{}{}", unknown.exitCode, unknown.out), "2");
        VERIFY_CONTAINS(unknown.err, "ran no kernel 'blur'");
    }
};

VKDYNO_TEST(CaptureTest)

} // namespace vkdyno::test

#include "capture_test.moc"

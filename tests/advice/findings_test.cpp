#include "advice/suspect.h"
#include "base/names.h"
#include "commands/commands.h"
#include "commands/compare/tables.h"
#include "execute/gpu_runnable.h"
#include "plan/planner.h"
#include "records/cell_text.h"
#include "report/report.h"
#include "support/faults.h"
#include "support/lines.h"
#include "support/test_main.h"
#include "workload/loader.h"

namespace vkdyno::test {
namespace {

Strings kindsIn(const Ran& ran) {
    return ran.column(tables::findings, "kind");
}

/// Of an example, had it 200 registers on a device whose units were probed.
bool isSuspectedOfLowOccupancy(const std::string& name) {
    const PlayedDevice played("telling");
    const gpu::Device device(chooseDevice({}).index);
    DeviceProfile probed = device.profile();
    probed.computeUnits = 1;
    probed.probed = {{aspects::threadsPerUnit, 2048}, {aspects::registersPerUnit, 8192}};
    const auto workload = std::make_shared<Workload>(loadWorkload(example(name)));
    const Plan plan = Planner(problemsOf(workload, probed).front(), readShaders(*workload), probed)
                          .plan(startingConfiguration(*workload));
    StoragePool pool(device);
    const GpuRunnable runnable(plan, pool);
    const Profile profile = Profile::of(plan, 1, CountingModel::of(probed), Profile::Depth::Lines, pool);
    return std::ranges::count(suspectsInLaunches(runnable, profile, probed), Suspect::Kind::Occupancy,
                              &Suspect::kind) > 0;
}

} // namespace

class FindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { enableFaultLayer(); }

    void aPlantedFaultIsNamedAtItsLineAndNotInItsTwin_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"row_sums", "one_member", "tile_columns", "one_counter", "costly_gain",
                                 "doubles", "odd_and_even", "lone_lane", "too_many_groups", "one_group"}) {
            QTest::newRow(name) << name;
        }
    }

    void aPlantedFaultIsNamedAtItsLineAndNotInItsTwin() {
        QFETCH(QString, name);
        const std::string stem = fixture("slow/" + name.toStdString());
        const QStringList lines = QString::fromStdString(contentsOf(stem + ".comp")).split('\n');
        const QString planted = lines.filter("// planted: ").front();
        const std::string kind = planted.section("planted: ", 1).toStdString();
        const Ran ran = run(stem + ".toml");
        COMPARE_LIST(kindsIn(ran), kind);
        VERIFY_CONTAINS(ran.notes(), planted.startsWith("//")
                                         ? kind + ". "
                                         : fmt::format("{} at {}.comp:{}. ", kind, name.toStdString(),
                                                       lines.indexOf(planted) + 1));
        QVERIFY(!contains(kindsIn(run(stem + ".toml", {"MENDED=1"})), kind));
    }

    void runGivesTheTopFindingAndLinesAllWithTheirSavings() {
        const std::string workload = fixture("slow/three_faults.toml");
        const Ran brief = run(workload);
        QCOMPARE(QString::fromStdString(brief.notes()).count("three_faults.comp:"), 1);
        VERIFY_CONTAINS(brief.notes(), "--explain gives");

        const Ran ran = linesOf(workload);
        Strings measured;
        for (const Record& line : ran.log.table(tables::lines).records()) {
            if (const auto saving = line.row.number(columns::savingUs)) {
                measured.push_back(exactText(*line.row.find(columns::line)));
                QVERIFY(line.row.number(columns::savingLowUs) <= saving &&
                        saving <= line.row.number(columns::savingHighUs));
            }
        }
        COMPARE_LIST(measured, "24", "30", "36");
    }

    void nothingIsSaidWhereTheNextLineUsesTheRestOfTheSector() {
        for (const char* body : {"float a = src[4 * i];\na += src[4 * i + 1];\na += src[4 * i + 2];\ndst[i] "
                                 "= a + src[4 * i + 3]",
                                 "dst[i] = src[i] + src[i + 1] + src[i + 2]", "dst[i] = src[i] * src[0]"}) {
            COMPARE_LIST(kindsIn(
                SmallWorkload(smallShader(body), "data.src.count = 4096\ndata.dst.count = 1024").run()));
        }
    }

    void onAGpuAVariantThatSavesNothingClearsItsSuspect() {
        const PlayedDevice device("gpu");
        const Ran ran =
            linesOf(SmallWorkload(smallShader("dst[i] = src[32 * i] + float(i == 0xFA200200u)"),
                                  "groups = [256]\ndata.src.count = 524288\ndata.dst.count = 16384")
                        .file);
        COMPARE_LIST(kindsIn(ran));
        COMPARE_NEAR(
            Numbers{
                ran.log.table(tables::lines).records().back().row.number(columns::savingUs).value_or(NAN)},
            Numbers{0}, 2);
        VERIFY_CONTAINS(ran.notes(), "nothing was found");
    }

    void shortDispatchesAreBoundByTheirLaunch() {
        const PlayedDevice device("gpu");
        const Ran ran =
            SmallWorkload(smallShader("dst[i] = src[i]"), "groups = [1]\nrepeat = 8\n" + srcAndDst).run();
        QVERIFY(contains(kindsIn(ran), "launch cost"));
        VERIFY_CONTAINS(ran.notes(), "8 empty dispatches would take");
    }

    void theDriversWordIsShownAndItsSpillsAreAFinding() {
        const SmallWorkload workload(smallShader("dst[i] = src[i]"), srcAndDst);
        for (const int spills : {0, 12}) {
            const PlayedDevice device("telling", spills + 1);
            const Ran ran = linesOf(workload.file);
            COMPARE_LIST(ran.column(tables::statistics, "value"), "200", std::to_string(spills), "0");
            COMPARE_LIST(ran.column(tables::machineCode, "text"), "LDG R0, <a>\nEXIT\n");
            QCOMPARE(contains(kindsIn(ran), "spills"), spills > 0);
        }
    }

    void registersLowerTheOccupancyButAreNoFaultOfMatrixTiles() {
        QVERIFY(isSuspectedOfLowOccupancy("matmul.toml"));
        if (!chooseDevice({}).matrixShapes.empty()) {
            QVERIFY(!isSuspectedOfLowOccupancy("matmul_f16.toml"));
        }
    }

    void compareSaysWhatChangedInTheCounts() {
        const Scratch scratch;
        for (const std::string mended : {"0", "1"}) {
            RunOptions options{.choice = {{fixture("slow/tile_columns.toml")}, {"MENDED=" + mended}}};
            options.device.isolate = false;
            runJob(options, {scratch.path(mended + ".vkdyno")});
        }
        const Ran saved =
            runJob(CompareOptions{.a = {scratch.path("0.vkdyno")}, .b = {scratch.path("1.vkdyno")}});
        COMPARE_LIST(saved.column(tables::comparisons, "counts"), "bank ways from 28.6 to 1");

        const SmallWorkload slow(
            smallShader("float a = src[i]; for (int k = 0; k < 500; ++k) a = a + 0 * sin(a); dst[i] = a"),
            srcAndDst);
        const SmallWorkload quick(smallShader("dst[i] = src[i]"), srcAndDst);
        CompareOptions options{.a = {slow.file}, .b = {quick.file}, .thresholdPercent = 1e-6};
        options.device.isolate = false;
        VERIFY_CONTAINS(runJob(options).notes(),
                        "what changed in the counts: counted flops from 1.54e+06 to 0");
    }

    void theHtmlReportListsTheSourceWithItsFigures() {
        const Ran ran = SmallWorkload(smallShader("dst[i] = src[32 * i] + float(i < 3) /* <b> */"),
                                      "data.src.count = 32768\ndata.dst.count = 1024")
                            .run();
        std::string html;
        writeReport(ran.log, "", Format::Html, chartsOf, [&](std::string_view text) { html += text; });
        VERIFY_CONTAINS(html,
                        R"(<td>1.02 k</td><td class="accent">22% sectors</td><td class="muted">8</td>)");
        VERIFY_CONTAINS(html, R"(<td class="text finding">Neighbouring lanes read 'src' 128 B apart)");
        QVERIFY(html.find("<b>") == std::string::npos);
    }
};

VKDYNO_TEST(FindingsTest)

} // namespace vkdyno::test

#include "findings_test.moc"

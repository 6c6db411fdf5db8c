#include "commands/monitor/tables.h"
#include "support/test_main.h"
#include "support/tracing.h"

namespace vkdyno::test {
namespace {

/// Its exit code and all that it printed, which has any word of the validation layer's.
std::string endingOf(const Ran& ran) {
    return ran.outcome.error + fmt::format("{}: {}", fmt::join(ran.column(tables::program, "exit_code"), ""),
                                           fmt::join(ran.column(tables::programOutput, "text"), ""));
}

/// For each grid, in order, "constants grid calls timed".
Strings gridsIn(const Ran& ran) {
    Strings grids;
    for (const Record& grid : ran.log.table(tables::grids).records()) {
        for (const Record& kernel : ran.log.table(tables::kernels).records()) {
            if (kernel.row.text(columns::kernelId) == grid.row.text(columns::kernelId)) {
                grids.push_back(fmt::format("{} {} {} {}", kernel.row.text(columns::kernelConstants),
                                            grid.row.text(columns::grid), *grid.row.number(columns::calls),
                                            *grid.row.number(columns::timed)));
            }
        }
    }
    std::ranges::sort(grids);
    return grids;
}

Row rowNamed(const Ran& ran, const std::string& name) {
    const std::vector<Record>& kernels = ran.log.table(tables::kernels).records();
    const auto found = std::ranges::find(
        kernels, name, [](const Record& kernel) { return kernel.row.text(columns::kernelName); });
    return found == kernels.end() ? Row() : found->row;
}

} // namespace

/// The validation layer lies below the tracing one, so it checks what that adds too.
class TraceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void kernelsGridsLabelsAndOtherCommandsAreCounted() {
        const Ran ran = traceOf("plain");
        COMPARE_TEXT(endingOf(ran), "0: 807\n");
        COMPARE_LIST(gridsIn(ran), "STEP=1 7 1 1", "STEP=10 16 2 2", "STEP=10 16x3 1 1");
        const Row named = rowNamed(ran, "<b>blur</b>, \"=1\"");
        COMPARE_TEXT(named.text(columns::kernelLocalSize), "8x2");
        QVERIFY(named.number(columns::totalUs) > 0 &&
                named.number(columns::totalLowUs) == named.number(columns::totalHighUs));
        QCOMPARE(rowNamed(ran, "count.comp").number(columns::calls), 1);
        COMPARE_LIST(ran.column(tables::programLabels, "label"), "pass");
        COMPARE_LIST(ran.column(tables::programLabels, "calls"), "3");
        const Row activity = ran.log.table(tables::activity).records().at(0).row;
        Numbers counts;
        for (const Column& column : {columns::dispatches, columns::submissions, columns::barriers,
                                     columns::copies, columns::copiedBytes}) {
            counts.push_back(*activity.number(column));
        }
        COMPARE_NUMBERS(counts, 4, 1, 4, 1, 12);
        QVERIFY(activity.number(columns::busyUs) >= named.number(columns::totalUs));
        COMPARE_LIST(ran.column(tables::program, "pipelines"), "2");
        COMPARE_TEXT(rowNamed(traceOf("forms"), "count.comp").text(columns::kernelId),
                     rowNamed(ran, "count.comp").text(columns::kernelId));
    }

    void everyWayToDispatchIsSeen() {
        const Ran ran = traceOf("forms");
        COMPARE_TEXT(endingOf(ran), "0: 10\n");
        COMPARE_LIST(gridsIn(ran), "STEP=1 2 1 1", "STEP=1 3 1 1", "STEP=1 indirect 1 1");
    }

    void shaderObjectsAreKernelsToo() {
        const Ran ran = traceOf("objects");
        if (endingOf(ran) == "0: 0\n") {
            QSKIP("this driver has no shader objects");
        }
        COMPARE_TEXT(endingOf(ran), "0: 40\n");
        COMPARE_LIST(gridsIn(ran), "STEP=10 4 1 1");
    }

    void secondaryAndResubmittedBuffersCountEachTime() {
        // Debian 12's validation layer deadlocks on any query in a secondary buffer that is executed twice.
        const Strings environment(qEnvironmentVariableIsSet("OLD_VALIDATION_LAYER") ? 1 : 0,
                                  "VK_INSTANCE_LAYERS=");
        const Ran ran = runJob(TraceOptions{
            {.program = {tracedProgram(), "again"}, .environment = environment, .keepsOutput = true}});
        COMPARE_TEXT(endingOf(ran), "0: 70\n");
        const Strings grids = gridsIn(ran);
        QVERIFY2(grids.size() == 2 && grids[0].starts_with("STEP=1 2 10 ") &&
                     grids[1].starts_with("STEP=10 1 5 "),
                 ran.notes().c_str());
        QVERIFY(std::ranges::all_of(ran.column(tables::grids, "timed"),
                                    [](const std::string& timed) { return std::stoi(timed) >= 3; }));
    }

    void aWaitBeforeItsSignalHoldsNothingUp() {
        const Ran ran = traceOf("early");
        COMPARE_TEXT(endingOf(ran), "0: 3\n");
        COMPARE_LIST(gridsIn(ran), "STEP=1 1 3 3");
        COMPARE_TEXT(ran.column(tables::gaps, "cause").at(0), "waiting");
        VERIFY_CONTAINS(ran.notes(), "bound by the host");
    }

    void threadsAndDevicesAreSummed() {
        const Ran ran = traceOf("threads", 0, true);
        COMPARE_TEXT(endingOf(ran), "0: 50\n");
        COMPARE_LIST(gridsIn(ran), "STEP=1 1 100 100");
    }

    void aProgramsOwnQueriesAndRenderPassesAreLeftAlone() {
        const Ran ran = traceOf("drawing");
        COMPARE_TEXT(endingOf(ran), "0: 11\n");
        COMPARE_LIST(gridsIn(ran), "STEP=1 1 1 0", "STEP=10 1 1 1");
        VERIFY_CONTAINS(ran.notes(), "suspended render pass were not timed");
    }

    void shortKernelsAreSampledAndLongOnesAlwaysTimed() {
        const Ran ran = traceOf("many", 12'000);
        COMPARE_TEXT(endingOf(ran), "0: 12000\n");
        const Row brief = rowNamed(ran, "brief");
        QCOMPARE(brief.number(columns::calls), 12'000);
        QVERIFY(brief.number(columns::timed) > 30 && brief.number(columns::timed) < 12'000);
        QVERIFY(brief.number(columns::totalLowUs) < brief.number(columns::totalUs) &&
                brief.number(columns::totalUs) < brief.number(columns::totalHighUs));
        QCOMPARE(rowNamed(ran, "slow").number(columns::timed), 12);
    }

    void aKillKeepsWhatWasSeen() {
        const Ran ran = traceOf("killed");
        COMPARE_TEXT(endingOf(ran), "137: ");
        QCOMPARE(gridsIn(ran).size(), 3U);
        VERIFY_CONTAINS(ran.notes(), "ended by a signal");
    }

    void theChildrenOfAScriptAreTracedInItsFolderAndEnvironment() {
        const Scratch scratch;
        const Ran ran = runJob(TraceOptions{
            {.program = {"sh", "-c", R"(pwd; echo "$WORD"; "$0" forms; "$0" forms)", tracedProgram()},
             .directory = scratch.path(),
             .environment = {"WORD=a=b c"},
             .keepsOutput = true}});
        COMPARE_TEXT(endingOf(ran), fmt::format("0: {}\na=b c\n10\n10\n",
                                                std::filesystem::canonical(scratch.path()).string()));
        COMPARE_LIST(gridsIn(ran), "STEP=1 2 2 2", "STEP=1 3 2 2", "STEP=1 indirect 2 2");
        COMPARE_LIST(ran.column(tables::program, "processes"), "2");
    }

    void aChildThatOutlivesItsScriptIsFollowedToItsEnd() {
        const Ran ran =
            runJob(TraceOptions{{.program = {"sh", "-c",
                                             "\"$0\" slowing 400 > /dev/null & until ls "
                                             "$VKDYNO_TRACE_FOLDER/*.spv; do sleep 0.1; done; sleep 0.3",
                                             tracedProgram()},
                                 .keepsOutput = true}});
        QCOMPARE(rowNamed(ran, "step").number(columns::calls), 400);
    }

    void aProgramWithoutDispatchesGetsTheLikelyCauses() {
        VERIFY_CONTAINS(traceOf("nothing").notes(), "though the program opened a device");
        VERIFY_CONTAINS(runJob(TraceOptions{{.program = {"true"}}}).notes(), "no process loaded the layer");
        VERIFY_CONTAINS(runJob(TraceOptions{{.program = {"./absent"}}}).outcome.error,
                        "there is no such file");
    }

    void theMonitorFindsTheStepInAProgramsKernel() {
        // On a busy machine a dispatch may wait some milliseconds for a core, so the step must be far larger.
        const Ran ran =
            runJob(MonitorOptions{.launch = {.program = {tracedProgram(), "slowing-widely", "300"},
                                             .timesAll = true,
                                             .keepsOutput = true}});
        COMPARE_LIST(ran.column(tables::results, "samples"), "300");
        QVERIFY(ran.result().text(columns::workload).starts_with("step "));
        QVERIFY2(std::ranges::any_of(ran.log.table(tables::events).records(),
                                     [](const Record& event) {
                                         return event.row.number(columns::eventRatio) > 2 &&
                                                event.row.number(columns::sampleIndex) > 170;
                                     }),
                 fmt::format("{}", fmt::join(ran.column(tables::events, "text"), "\n")).c_str());
    }
};

VKDYNO_TEST(TraceTest)

} // namespace vkdyno::test

#include "trace_test.moc"

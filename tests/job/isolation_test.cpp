#include "commands/tune/saved_tunings.h"
#include "session/session_reader.h"
#include "support/faults.h"
#include "support/programs.h"

#include <QDir>

#include <csignal>
#include <thread>

namespace vkdyno::test {
namespace {

const std::string faultyWorkload = fixture("faults/faulty.toml");

Ran searchFaults(const std::string& faults, DeviceChoice device = {}, JobChannel channel = {}) {
    return runJob(TuneOptions{std::move(device), {{faultyWorkload}, {"FAULT=" + faults}}},
                  std::move(channel));
}

/// The processes that any thread of `parent` has started.
QStringList childrenOf(qint64 parent) {
    QStringList children;
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        QFile status("/proc/" + process + "/status");
        if (status.open(QIODevice::ReadOnly) &&
            status.readAll().contains("PPid:\t" + QByteArray::number(parent) + "\n")) {
            children.push_back(process);
        }
    }
    return children;
}

bool isAlive(const QString& process) {
    QFile status("/proc/" + process + "/status");
    return status.open(QIODevice::ReadOnly) && !status.readAll().contains("State:\tZ");
}

} // namespace

class IsolationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { enableFaultLayer(); }

    void cleanup() { QCOMPARE(childrenOf(QCoreApplication::applicationPid()), QStringList()); }

    void aSearchNamesEachFatalTrialAndGoesOn() {
        const Ran ran = searchFaults("0,6,10,3,11,4,5,12", {.timeoutSeconds = 2});
        QCOMPARE(ran.outcome.ending, Ending::Fine);
        COMPARE_LIST(ran.column(tables::trials, "status"), "verified", "failed", "verified", "failed",
                     "verified", "failed", "failed", "verified");
        const Strings reasons = ran.column(tables::trials, "reason");
        VERIFY_CONTAINS(reasons[1], "its process");
        VERIFY_CONTAINS(reasons[3], "the device was lost");
        VERIFY_CONTAINS(reasons[5], "did not end within the timeout of 2 s");
        VERIFY_CONTAINS(reasons[6], "ran out of memory");
        VERIFY_CONTAINS(ran.notes(), "FAULT=6 failed: its process");
        COMPARE_TEXT(ran.status(), "verified");
        QVERIFY(ran.result().number("median_us") > 0);
    }

    void onlyTheCompilationThatCrashesAloneIsBlamed() {
        // They are compiled ahead, so a crash comes while an innocent one is on trial.
        const Ran ran = searchFaults("0,10,11,1,12,13");
        COMPARE_LIST(ran.column(tables::trials, "status"), "verified", "verified", "verified", "failed",
                     "verified", "verified");
        VERIFY_CONTAINS(ran.column(tables::trials, "reason")[3], "its process crashed (Segmentation fault)");
        VERIFY_CONTAINS(ran.notes(), "so that is tried alone");
    }

    void aCompilerThatHangsIsGivenUpOn() {
        const Ran ran = searchFaults("0,2,10", {.timeoutSeconds = 1});
        COMPARE_LIST(ran.column(tables::trials, "status"), "verified", "failed", "verified");
        VERIFY_CONTAINS(ran.column(tables::trials, "reason")[1], "probably hangs");
    }

    void accessesFarOutsideAreUnsafeAndKillNothing() {
        const Ran ran = searchFaults("0,8,10");
        COMPARE_LIST(ran.column(tables::trials, "status"), "verified", "unsafe", "verified");
        VERIFY_CONTAINS(ran.column(tables::trials, "reason")[1], "faulty.comp:25: out-of-bounds");
    }

    void aRealEndlessLoopIsATrialLikeAnother() {
        const Ran ran = searchFaults("0,7,10", {.timeoutSeconds = 2});
        COMPARE_LIST(ran.column(tables::trials, "status"), "verified", "failed", "verified");
        VERIFY_CONTAINS(ran.column(tables::trials, "reason")[1], "did not end within");
    }

    void theFirstThatSurvivesIsTheBaseline() {
        const Ran ran = searchFaults("6,10,11");
        COMPARE_LIST(ran.column(tables::trials, "status"), "failed", "verified", "verified");
        VERIFY_CONTAINS(ran.notes(), "FAULT=10");
    }

    void aResumedSearchDoesNotTryAFatalTrialAgain() {
        const Scratch folder;
        const Strings command{"tune", faultyWorkload, "--set", "FAULT=0,6,10", "--session", "s.vkdyno"};
        QCOMPARE(cli(command, folder.path()).exitCode, 0);
        QCOMPARE(cli(command, folder.path()).exitCode, 0);
        const SessionReader session(folder.path("s.vkdyno"));
        QCOMPARE(session.readRun(1).table(tables::started).rowCount(), 3U);
        QCOMPARE(session.readRun(2).table(tables::started).rowCount(), 0U);
        QCOMPARE(session.readRun(2).table(tables::trials).rowCount(), 3U);
    }

    void inProcessTheSessionTellsWhichTrialDied() {
        const Scratch folder;
        Strings command{"tune",      faultyWorkload, "--set",       "FAULT=0,10,6,11",
                        "--session", "s.vkdyno",     "--in-process"};
        QVERIFY(cli(command, folder.path()).exitCode != 0);
        COMPARE_TEXT(savedTuningsIn(folder.path("s.vkdyno")).back().unfinishedTrial(), "FAULT=6");
        command.pop_back();
        const Finished resumed = cli(command, folder.path());
        QCOMPARE(resumed.exitCode, 0);
        VERIFY_CONTAINS(resumed.err, "the last search died during the trial of FAULT=6");
        VERIFY_CONTAINS(resumed.err, "resuming after 2 earlier trials");
    }

    void aRunInAChildGivesWhatOneInProcessGives() {
        const auto ranWith = [](bool isolate) {
            return runJob(RunOptions{{.isolate = isolate},
                                     {{fixture("loops/indirect.toml"), fixture("tuning/effort.toml")}}});
        };
        const Ran here = ranWith(false);
        const Ran apart = ranWith(true);
        QCOMPARE(apart.outcome.ending, here.outcome.ending);
        for (const char* table :
             {tables::results, tables::stages, tables::samples, tables::sources, tables::ceilings}) {
            QVERIFY2(!here.log.table(table).columns().empty(), table);
            QCOMPARE(apart.log.table(table).columns(), here.log.table(table).columns());
        }
        QCOMPARE(apart.column(tables::results, "status"), here.column(tables::results, "status"));
        QCOMPARE(apart.column(tables::sources, "path"), here.column(tables::sources, "path"));
    }

    void aRunOrAMonitorOutlivesOneOfItsWorkloads() {
        const WorkloadChoice both{{fixture("faults/crashing.toml"), faultyWorkload}};
        for (const Ran& ran : {runJob(RunOptions{{}, both}), runJob(MonitorOptions{{}, both, 0.3})}) {
            QCOMPARE(ran.outcome.ending, Ending::DeviceFailed);
            COMPARE_LIST(ran.column(tables::results, "status"), "failed", "unchecked");
            VERIFY_CONTAINS(ran.column(tables::results, "reason")[0], "its process");
            QVERIFY(std::stod(ran.column(tables::results, "median_us")[1]) > 0);
        }
    }

    void aHangIsAFailedRowAndTheRestGoOn() {
        const Scratch folder;
        folder.write("faulty.comp", contentsOf(fixture("faults/faulty.comp")));
        const std::string endless =
            folder.write("endless.toml", "shader = 'faulty.comp'\ngroups = [4]\ncompile.defines.FAULT = "
                                         "'4'\ndata = { values.count = 256, results.count = 256 }");
        const DeviceChoice brief{.timeoutSeconds = 1};
        const WorkloadChoice three{{faultyWorkload, endless, "buffer"}};
        const Ran ran = runJob(RunOptions{brief, three});
        COMPARE_LIST(ran.column(tables::results, "status"), "unchecked", "failed", "verified");
        VERIFY_CONTAINS(ran.column(tables::results, "reason")[1], "did not end within");
        QCOMPARE(ran.log.table(tables::run).rowCount() + ran.log.table(tables::options).rowCount(), 2U);
        COMPARE_LIST(runJob(MonitorOptions{brief, three, 0.1}).column(tables::results, "status"), "failed",
                     "unchecked", "verified");
    }

    void aComparisonNamesTheSideThatCrashedAndGoesOn() {
        const Scratch folder;
        for (const std::string side : {"a/", "b/"}) {
            folder.write(side + "faulty.comp", contentsOf(fixture("faults/faulty.comp")));
            for (const char* name : {"1.toml", "2.toml", "3.toml"}) {
                folder.write(side + name, contentsOf(faultyWorkload));
            }
        }
        folder.write("b/2.toml", contentsOf(fixture("faults/crashing.toml")));
        const Ran ran = runJob(
            CompareOptions{.a = {folder.path("a")}, .b = {folder.path("b")}, .thresholdPercent = 1000});
        QCOMPARE(ran.outcome.ending, Ending::DeviceFailed);
        COMPARE_LIST(ran.column(tables::comparisons, "status"), "verified", "failed", "verified");
        VERIFY_CONTAINS(ran.column(tables::comparisons, "reason")[1], "B: its process");
    }

    void aTuningOfSeveralProblemsKeepsThoseBeforeACrash() {
        const Scratch folder;
        folder.write("faulty.comp", contentsOf(fixture("faults/faulty.comp")));
        const std::string workload =
            folder.write("w.toml", "sizes.N = [256, 512]\n" + contentsOf(faultyWorkload));
        const Ran ran = runJob(TuneOptions{
            .choice = {{workload}, {"FAULT=0,6,10"}}, .strategy = "bayes", .emit = {folder.path("w.h")}});
        QCOMPARE(ran.outcome.ending, Ending::Fine);
        COMPARE_LIST(ran.column(tables::trials, "trial"), "1", "2", "3", "1", "2", "3");
        QCOMPARE(std::ranges::count(ran.column(tables::trials, "status"), "failed"), 2);
        for (const auto& [table, rows] : {std::pair(tables::results, 2U),
                                          {tables::space, 2},
                                          {tables::kept, 2},
                                          {tables::parameters, 1},
                                          {tables::emitted, 4}}) {
            QCOMPARE(ran.log.table(table).rowCount(), rows);
        }
        QCOMPARE(QString::fromStdString(contentsOf(folder.path("w.h"))).count("FAULT"), 2);
    }

    void aNewChildNoticesAChangedDataFile() {
        const Scratch folder;
        folder.write("faulty.comp", contentsOf(fixture("faults/faulty.comp")));
        const auto writeData = [&](std::uint32_t value) {
            folder.write("in.npy", npyFile("'<u4'", "(256,)", std::vector(256, value)));
        };
        writeData(1);
        const std::string workload =
            folder.write("w.toml", "shader = 'faulty.comp'\ngroups = [4]\ntune.FAULT = [0, 6, 10]\ndata = { "
                                   "values.file = 'in.npy', results.count = 256 }\ncheck.allow = 'all'");
        const Ran ran = runJob(TuneOptions{.choice = {{workload}}}, {.onRecord = [&](const Record& record) {
                                   if (record.table == tables::trials) {
                                       writeData(2);
                                   }
                               }});
        VERIFY_CONTAINS(ran.outcome.error, "in.npy' has changed since the job began");
    }

    void badInputIsTheSameErrorInAChild() {
        const WorkloadChoice broken{{fixture("tuning/shortcut.toml")}, {"MODE=3"}};
        const Outcome here = runJob(RunOptions{{.isolate = false}, broken}).outcome;
        const Outcome apart = runJob(RunOptions{{}, broken}).outcome;
        QCOMPARE(apart.ending, Ending::BadInput);
        COMPARE_TEXT(apart.error, here.error);
        QCOMPARE(apart.where.line, 7);
    }

    void aStopEndsAChildThatHangs() {
        std::stop_source stop;
        JobChannel channel{.stop = stop.get_token()};
        std::jthread stopper;
        channel.onRecord = [&](const Record& record) {
            if (record.table == tables::started && record.row.number("trial") == 2) {
                stopper = std::jthread([&stop] {
                    QThread::msleep(500);
                    stop.request_stop();
                });
            }
        };
        const Ran ran = searchFaults("0,7", {.timeoutSeconds = 1000}, channel);
        QCOMPARE(ran.outcome.ending, Ending::Interrupted);
        COMPARE_LIST(ran.column(tables::trials, "FAULT"), "0");
    }

    void aChildDoesNotOutliveItsParent() {
        const Scratch folder;
        const auto parent = startProgram(VKDYNO_CLI, {"monitor", faultyWorkload}, folder.path());
        EVENTUALLY(!childrenOf(parent->processId()).empty());
        const QString child = childrenOf(parent->processId()).front();
        QVERIFY(isAlive(child));
        parent->kill();
        parent->waitForFinished();
        EVENTUALLY(!isAlive(child));
    }

    void aTuningWhoseTrialsAllCrashEndsAsACrash() {
        QCOMPARE(searchFaults("6").outcome.ending, Ending::DeviceFailed);
    }

    void theSamplesBeforeACrashAreAnAttemptOfTheirOwn() {
        bool wasKilled = false;
        JobChannel channel;
        channel.onRecord = [&](const Record& record) {
            if (record.table == tables::samples && record.row.text("case") == "N=512" &&
                !std::exchange(wasKilled, true)) {
                kill(childrenOf(QCoreApplication::applicationPid()).at(0).toInt(), SIGKILL);
            }
        };
        const Ran ran = runJob(RunOptions{.choice = {{example("copy.toml")}, {"N=256,512"}}}, channel);
        COMPARE_LIST(ran.column(tables::results, "status"), "verified", "verified");
        std::set<std::tuple<std::string, double, std::int64_t>> rounds;
        for (const Record& round : ran.log.table(tables::samples).records()) {
            QVERIFY(rounds.emplace(round.row.text("case"), *round.row.number("attempt"), round.round).second);
        }
    }

    void aRenamedProgramStillHasItsStandardInputInTheChild() {
        const Scratch scratch;
        std::filesystem::copy_file(VKDYNO_CLI, scratch.path("other"));
        const Finished finished = finish(
            *startProgram("sh", {"-c", "./other init /dev/stdin <" + example("copy.comp")}, scratch.path()));
        QVERIFY2(finished.out.find("[data]") != std::string::npos, finished.err.c_str());
    }
};

VKDYNO_TEST(IsolationTest)

} // namespace vkdyno::test

#include "isolation_test.moc"

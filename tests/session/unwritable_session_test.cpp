#include "session/database.h"
#include "session/session_reader.h"
#include "session/session_writer.h"
#include "support/hindered_cli.h"

#include <QScopeGuard>

namespace vkdyno::test {
namespace {

std::string exportedRun(const Scratch& scratch, int run, const std::string& table) {
    return cli({"export", "s.vkdyno", "--run", std::to_string(run), "--table", table, "--format", "csv"},
               scratch.path())
        .out;
}

/// Makes s.vkdyno with one run, and returns what that printed.
std::string recordFirstRun(const Scratch& scratch) {
    return cli(onSmallCopy("run", {"--session", "s.vkdyno", "--format", "csv"}), scratch.path()).out;
}

Strings endlessMonitor() {
    return onSmallCopy("monitor", {"--interval", "5ms", "--session", "s.vkdyno", "--format", "csv"});
}

/// Reads its messages until one has those words. False if it ends first, or a minute passes.
bool awaitMessage(QProcess& process, const char* words) {
    process.setReadChannel(QProcess::StandardError);
    QByteArray told;
    for (const QDeadlineTimer deadline(60'000);
         !told.contains(words) && !deadline.hasExpired() && process.state() != QProcess::NotRunning;) {
        process.waitForReadyRead(100);
        told += process.readAllStandardError();
    }
    return told.contains(words);
}

/// Its first line of samples has the run's warnings, which are more by the time it is exported.
std::string afterFirstSample(const std::string& csv) {
    return QString::fromStdString(csv).section('\n', 2).toStdString();
}

} // namespace

class UnwritableSessionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSearchOutlastsAFullDiskAndPrintsAllItsTrials() {
        const Scratch scratch;
        const std::string first = recordFirstRun(scratch);
        const std::size_t room = std::filesystem::file_size(scratch.path("s.vkdyno")) + 8192;
        const Finished finished = finish(*startWithRoomFor(
            room, onSmallCopy("tune", {"--session", "s.vkdyno", "--format", "csv", "--emit", "best.h"}),
            scratch.path()));
        VERIFY_CONTAINS(finished.err,
                        "error: s.vkdyno: cannot write the session: the disk refuses more data");
        VERIFY_CONTAINS(finished.err, "It lacks the end of run 2");
        QCOMPARE(finished.exitCode, 2);
        QCOMPARE(QString::fromStdString(finished.out).count(",verified,"), 4);
        VERIFY_CONTAINS(contentsOf(scratch.path("best.h")), "#define");
        COMPARE_TEXT(exportedRun(scratch, 1, "results"), first);
    }

    void nothingIsLostIfRoomIsMadeInTime() {
        const Scratch scratch;
        recordFirstRun(scratch);
        const std::size_t room = std::filesystem::file_size(scratch.path("s.vkdyno")) + 8192;
        const auto monitor = startWithRoomFor(room, endlessMonitor(), scratch.path());
        QVERIFY(awaitMessage(*monitor, "warning: s.vkdyno: cannot write the session: the disk refuses"));
        const std::string id = std::to_string(monitor->processId());
        QCOMPARE(finish(*startProgram("prlimit", {"--pid", id, "--fsize=1000000000:"}, ".")).exitCode, 0);
        EVENTUALLY(exportedRun(scratch, 2, "notes").find("wait in memory") != std::string::npos);
        monitor->terminate();
        const Finished finished = finish(*monitor);
        QCOMPARE(finished.exitCode, 130);
        COMPARE_TEXT(afterFirstSample(exportedRun(scratch, 2, "monitor")), afterFirstSample(finished.out));
    }

    void nothingIsLostToAnotherProgramsLock() {
        for (const char* statement : {"BEGIN EXCLUSIVE", "SELECT * FROM sqlite_schema"}) {
            const Scratch scratch;
            const auto monitor = startProgram(VKDYNO_CLI, endlessMonitor(), scratch.path());
            QVERIFY(monitor->waitForReadyRead(120'000));
            {
                Database other(scratch.path("s.vkdyno"), Database::Access::Edit);
                const QSqlQuery unfinished = other.execute(statement);
                QVERIFY(awaitMessage(*monitor,
                                     "s.vkdyno: cannot write the session: another program keeps it locked"));
                monitor->terminate();
            }
            const Finished finished = finish(*monitor);
            QCOMPARE(finished.exitCode, 130);
            QVERIFY(!afterFirstSample(finished.out).empty());
            COMPARE_TEXT(afterFirstSample(exportedRun(scratch, 1, "monitor")),
                         afterFirstSample(finished.out));
        }
    }

    void aSessionThatIsRemovedMeanwhileIsSavedElsewhere() {
        const Scratch scratch;
        const Scratch temporary;
        const std::string first = recordFirstRun(scratch);
        const auto monitor = startProgram(VKDYNO_CLI, endlessMonitor(), scratch.path(),
                                          {"TMPDIR=" + temporary.path().string()});
        QVERIFY(monitor->waitForReadyRead(120'000));
        std::filesystem::remove(scratch.path("s.vkdyno"));
        QVERIFY(awaitMessage(*monitor, "it has been moved, removed or replaced"));
        monitor->terminate();
        const Finished finished = finish(*monitor);
        QCOMPARE(finished.exitCode, 2);
        const auto rescued = filesBelow(temporary.path());
        QCOMPARE(rescued.size(), 1U);
        VERIFY_CONTAINS(finished.err,
                        fmt::format("was saved as '{}' instead", rescued.begin()->first.string()));
        scratch.write("s.vkdyno", rescued.begin()->second);
        COMPARE_TEXT(exportedRun(scratch, 1, "results"), first);
        COMPARE_TEXT(afterFirstSample(exportedRun(scratch, 2, "monitor")), afterFirstSample(finished.out));
    }

    void onlySoMuchWaitsInMemory() {
        const Scratch scratch;
        const Record block{tables::samples, {}, {{"time_us", Numbers(1000), "us"}}};
        SessionWriter writer(scratch.path("s.vkdyno"), 12'000);
        const auto appendsBelowLimit = [&] {
            writer.append(block);
            writer.flush();
            return !writer.isOverfull();
        };
        QVERIFY(appendsBelowLimit() && appendsBelowLimit());
        std::filesystem::rename(scratch.path("s.vkdyno"), scratch.path("away"));
        QVERIFY(appendsBelowLimit() && appendsBelowLimit() && !appendsBelowLimit());
        std::filesystem::rename(scratch.path("away"), scratch.path("s.vkdyno"));
        writer.finish();
        QCOMPARE(SessionReader(scratch.path("s.vkdyno")).readNew().size(), 5U);
    }

    void aPlaceThatCannotBeWrittenIsRefusedBeforeAnyWork() {
        using std::filesystem::perms;
        const Scratch scratch;
        const std::string first = recordFirstRun(scratch);
        const std::string session = contentsOf(scratch.path("s.vkdyno"));
        std::filesystem::permissions(scratch.write("open/shut.vkdyno", session), perms::owner_read);
        const auto before = filesBelow(scratch.path());
        std::filesystem::permissions(scratch.path(), perms::owner_read | perms::owner_exec);
        const auto reopen =
            qScopeGuard([&] { std::filesystem::permissions(scratch.path(), perms::owner_all); });
        for (const auto& [name, cause] : {std::pair("s.vkdyno", "read-only"),
                                          {"new.vkdyno", "read-only"},
                                          {"open/shut.vkdyno", "read-only"},
                                          {"absent/s.vkdyno", "no such folder"},
                                          {"open", "nor an ordinary file"}}) {
            const Finished finished =
                unprivilegedCli(onSmallCopy("run", {"--session", name}), scratch.path());
            VERIFY_CONTAINS(finished.err, fmt::format("error: {}: ", name));
            VERIFY_CONTAINS(finished.err, cause);
            QCOMPARE(finished.exitCode, 2);
        }
        COMPARE_TEXT(unprivilegedCli({"export", "s.vkdyno", "--format", "csv"}, scratch.path()).out, first);
        QVERIFY(filesBelow(scratch.path()) == before);
    }

    void programsThatStartTogetherEachGetARunOfTheirOwn() {
        const Scratch scratch;
        std::vector<std::unique_ptr<QProcess>> monitors(3);
        for (auto& monitor : monitors) {
            monitor =
                startProgram(VKDYNO_CLI, joined(endlessMonitor(), {"--seconds", "1.5"}), scratch.path());
        }
        std::set<std::string> printed;
        for (const auto& monitor : monitors) {
            const Finished finished = finish(*monitor);
            QVERIFY2(finished.exitCode == 0, finished.err.c_str());
            printed.insert(afterFirstSample(finished.out));
        }
        for (int run = 1; run <= 3; ++run) {
            QCOMPARE(printed.erase(afterFirstSample(exportedRun(scratch, run, "monitor"))), 1U);
        }
    }

    void writersThatMakeTheFileAtOnceLoseNothing() {
        for (int attempt = 0; attempt < 10; ++attempt) {
            const Scratch scratch;
            const auto writeRun = [&] {
                requireAppendable(scratch.path("s.vkdyno"));
                SessionWriter writer(scratch.path("s.vkdyno"));
                writer.append({tables::run});
                writer.finish();
            };
            Strings errors(4);
            std::vector<std::jthread> writers;
            for (std::string& error : errors) {
                writers.emplace_back([&] { error = errorOf(writeRun); });
            }
            writers.clear();
            COMPARE_LIST(errors, "no error", "no error", "no error", "no error");
            QCOMPARE(SessionReader(scratch.path("s.vkdyno")).readRuns({tables::run}).size(), 4U);
        }
    }
};

VKDYNO_TEST(UnwritableSessionTest)

} // namespace vkdyno::test

#include "unwritable_session_test.moc"

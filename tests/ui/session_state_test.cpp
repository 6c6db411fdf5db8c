#include "records/run_header.h"
#include "report/report.h"
#include "session/session_reader.h"
#include "session/session_writer.h"
#include "support/sample.h"
#include "support/test_main.h"
#include "ui/state/session.h"

#include <QSignalSpy>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

/// The window's session, with the test in the place of a job.
class SessionStateTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    Path inFolder(const QString& name) const { return folder_.filePath(name).toStdString(); }

    static void record(Session& session, SessionWriter& writer, const Record& record) {
        writer.append(record);
        session.append(numbered(writer.run(), {record}));
    }

    static void addRun(Session& session) {
        SessionWriter writer(session.beginWriting());
        record(session, writer, headerRecord("run"));
        writer.finish();
        session.endWriting();
    }

private Q_SLOTS:
    void savingDuringAJobLosesNothing() {
        const Path file = inFolder("during.vkdyno");
        Session session;
        SessionWriter writer(session.beginWriting());
        record(session, writer, headerRecord("run"));
        QVERIFY(session.hasUnsavedRuns());

        session.saveAs(file);
        EVENTUALLY(!session.busy());
        QVERIFY(isFile(file) && session.saving());
        record(session, writer, resultRecord(10));
        writer.finish();
        session.endWriting();
        EVENTUALLY(!session.saving() && !session.busy());
        QCOMPARE(SessionReader(file).readRun(1).table(tables::results).rowCount(), 1U);

        addRun(session);
        QCOMPARE(SessionReader(file).readRun(std::nullopt).number(), 2);
        QVERIFY(!session.hasUnsavedRuns());
    }

    void failuresLeaveTheSessionAsItWas() {
        Session session;
        addRun(session);
        const QSignalSpy failures(&session, &Session::failed);
        writeFile(inFolder("text.vkdyno"), "not a session");
        session.open(inFolder("text.vkdyno"));
        session.saveAs(inFolder("missing/saved.vkdyno"));
        EVENTUALLY_EQUALS(failures.size(), 2);
        QCOMPARE(session.runs().size(), 1U);
        QVERIFY(session.hasUnsavedRuns());
    }

    void editsMadeWhileSavingReachTheSavedFile() {
        Session session;

        addRun(session);
        addRun(session);
        session.saveAs(inFolder("edited.vkdyno"));
        session.rename(session.runs().at(1), "kept");
        session.annotate(session.runs().at(1), "why");
        session.remove(session.runs().at(0));
        EVENTUALLY(!session.busy());

        const std::vector<RunLog> saved =
            SessionReader(inFolder("edited.vkdyno")).readRuns({tables::labels, tables::run});
        QCOMPARE(saved.size(), 1U);
        QVERIFY(RunLabel::of(saved[0]) == (RunLabel{"kept", "why"}));
        QCOMPARE(session.runs().size(), 1U);
        QCOMPARE(RunLabel::of(*session.runs().front()).name, "kept");
        session.exportRun(2, tables::labels, Format::Csv, inFolder("labels.csv"));
        EVENTUALLY(!session.busy());
        QVERIFY(readText(inFolder("labels.csv"), {}).find("kept,why,0") != std::string::npos);
    }

    void aRecordThatTheFileBringsBeforeItsJobIsKeptOnce() {
        Session session;
        addRun(session);
        session.saveAs(inFolder("raced.vkdyno"));
        EVENTUALLY(!session.busy());
        SessionWriter writer(session.beginWriting());
        writer.append(headerRecord("run"));
        writer.append(resultRecord(10));
        EVENTUALLY_EQUALS(session.runs().size(), 2U);

        session.append(numbered(2, {headerRecord("run"), resultRecord(10)}));
        record(session, writer, resultRecord(20));
        const RunPointer run = session.runs().back();
        QCOMPARE(run->table(tables::results).rowCount(), 2U);
        QVERIFY(session.isWrittenHere(run) && !session.isWrittenElsewhere(run));
    }

    void aNewSessionForgetsTheScratchFile() {
        Session session;

        addRun(session);
        addRun(session);
        QCOMPARE(session.runs().size(), 2U);
        session.clear();
        addRun(session);
        session.saveAs(inFolder("fresh.vkdyno"));
        EVENTUALLY(!session.saving());
        QCOMPARE(SessionReader(inFolder("fresh.vkdyno")).readNew().size(), 1U);
        QCOMPARE(session.runs().size(), 1U);
    }
};

VKDYNO_TEST(SessionStateTest)
#include "session_state_test.moc"

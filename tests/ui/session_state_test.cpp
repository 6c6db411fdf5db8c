#include "made_up_runs.h"
#include "session/session_reader.h"
#include "session/session_writer.h"
#include "support/test_main.h"
#include "ui/models/run_list_model.h"

#include <QAbstractItemModelTester>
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
        QTRY_VERIFY(!session.busy());
        QVERIFY(isFile(file) && session.saving());
        record(session, writer, resultRecord(10));
        writer.finish();
        session.endWriting();
        QTRY_VERIFY(!session.saving() && !session.busy());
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
        QTRY_COMPARE(failures.size(), 2);
        QCOMPARE(session.runs().size(), 1U);
        QVERIFY(session.hasUnsavedRuns());
    }

    void aNewSessionForgetsTheScratchFile() {
        Session session;
        RunListModel list(session, nullptr);
        const QAbstractItemModelTester tester(&list);
        addRun(session);
        addRun(session);
        QCOMPARE(list.rowCount(), 2);
        QVERIFY(list.index(1).data().toString().startsWith("2  blur\nrun"));

        session.clear();
        addRun(session);
        session.saveAs(inFolder("fresh.vkdyno"));
        QTRY_VERIFY(!session.saving());
        QCOMPARE(SessionReader(inFolder("fresh.vkdyno")).readNew().size(), 1U);
        QCOMPARE(list.rowCount(), 1);
    }
};

VKDYNO_TEST(SessionStateTest)
#include "session_state_test.moc"

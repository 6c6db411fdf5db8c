#include "session/session_writer.h"
#include "support/sample.h"
#include "support/test_main.h"
#include "ui/state/scratch_session.h"
#include "window_driver.h"

#include <QLabel>
#include <QProcess>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class RecoveryTest : public QObject {
    Q_OBJECT

    static QStringList scratchFiles(const QString& pattern = "*") {
        return QDir(ScratchSession::folder()).entryList({pattern}, QDir::Files);
    }

    static void recordRunIn(const Path& file) {
        SessionWriter writer(file);
        writer.append(headerRecord("run"));
        writer.append(resultRecord(90));
        writer.finish();
    }

    /// Starts the real program, puts a run in its scratch file if asked to, and kills it.
    static void crashAWindow(bool withRun) {
        const QStringList before = scratchFiles("*.lock");
        const auto newLocks = [&] {
            QStringList locks = scratchFiles("*.lock");
            locks.removeIf([&](const QString& lock) {
                return before.contains(lock) || QFileInfo(ScratchSession::folder() + '/' + lock).size() == 0;
            });
            return locks;
        };
        QProcess window;
        window.start(builtProgram("vkdyno"), {});
        EVENTUALLY(!newLocks().empty());
        if (withRun) {
            recordRunIn((ScratchSession::folder() + '/' + newLocks().front().replace(".lock", ".vkdyno"))
                            .toStdString());
        }
        window.kill();
        QVERIFY(window.waitForFinished(patienceMs));
    }

    static QString offer(const WindowDriver& user) {
        const QLabel& label = user.findInWindow<QLabel>("recovery");
        return label.isVisible() ? label.text() : QString();
    }

private Q_SLOTS:
    void runsAreOfferedUntilTheyAreRecovered() {
        crashAWindow(true);
        {
            WindowDriver undecided;
            EVENTUALLY(offer(undecided).contains("1 unsaved run (copy, matmul, prefix_sum, nbody)"));
            QVERIFY(ScratchSession::claimAbandoned().empty());
            undecided.clickInWindow("postpone");
            QCOMPARE(offer(undecided), "");
        }
        WindowDriver user;
        EVENTUALLY(!offer(user).isEmpty());
        user.clickInWindow("recover");
        user.waitUntilIdle();
        QCOMPARE(offer(user), "");
        QVERIFY(user.text("answer").startsWith("90"));
        QVERIFY(user.window().isWindowModified());

        user.willChooseFile("rescued.vkdyno");
        user.trigger("save");
        user.waitUntilIdle();
        QVERIFY(QFile::exists(user.path("rescued.vkdyno")));
        EVENTUALLY(scratchFiles().empty());
    }

    void discardingAsksFirst() {
        crashAWindow(true);
        WindowDriver user;
        EVENTUALLY(!offer(user).isEmpty());
        user.willAnswer(QMessageBox::Cancel);
        user.clickInWindow("discard");
        QCOMPARE(scratchFiles("*.vkdyno").size(), 1);
        user.willAnswer(QMessageBox::Discard);
        user.clickInWindow("discard");
        QCOMPARE(offer(user), "");
        EVENTUALLY(scratchFiles("*.vkdyno").empty());
    }

    void onlyTheWorkOfDeadWindowsIsTaken() {
        Session living;
        recordRunIn(living.workingFile());
        crashAWindow(false);
        QCOMPARE(scratchFiles("*.lock").size(), 2);
        const WindowDriver user;
        EVENTUALLY_EQUALS(scratchFiles("*.lock").size(), 2);
        QCoreApplication::processEvents();
        QCOMPARE(offer(user), "");
        QVERIFY(isFile(living.workingFile()));
    }

    /// Every window of each test has ended cleanly by now.
    void cleanup() { QCOMPARE(scratchFiles(), QStringList()); }
};

VKDYNO_TEST(RecoveryTest)
#include "recovery_test.moc"

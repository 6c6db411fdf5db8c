#include "session/session_reader.h"
#include "session/session_writer.h"
#include "support/sample.h"
#include "support/test_main.h"
#include "window_driver.h"

#include <QProcess>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

/// The window on a session that another program is writing. Each test begins with a file that is still empty.
class FollowingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    Path file() const { return user_->path("shared.vkdyno").toStdString(); }
    Session& session() const { return user_->workbench().session; }

    std::size_t samplesOf(std::size_t run) const {
        return run < session().runs().size() ? session().runs()[run]->table(tables::monitor).rowCount() : 0;
    }

    bool showsWhatTheFileHolds() const {
        for (const RunPointer& run : session().runs()) {
            const RunLog saved = SessionReader(file()).readRun(run->number());
            for (const std::string& table : saved.tableNames()) {
                if (table != tables::contents &&
                    run->table(table).rowCount() != saved.table(table).rowCount()) {
                    return false;
                }
            }
        }
        return true;
    }

    void writeSearch() const {
        SessionWriter writer(file());
        writer.append(headerRecord("tune"));
        writer.append(trialRecord(1, 90));
        writer.finish();
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->write("shared.vkdyno", "");
        user_->drop("shared.vkdyno");
        user_->waitUntilIdle();
        QVERIFY(session().name() == file());
    }

    void theCommandLineAndTheWindowWriteAtOnce() {
        QProcess commandLine;
        commandLine.setStandardOutputFile(QProcess::nullDevice());
        commandLine.start(builtProgram("vkdyno-cli"),
                          {"monitor", user_->path("scale.toml"), "--seconds", "200", "--interval", "20ms",
                           "--session", user_->path("shared.vkdyno")});
        EVENTUALLY(samplesOf(0) > 0);
        QCOMPARE(user_->page().description().title, "Monitor");
        QCOMPARE(user_->text("runComment"), "Being written by another program");
        QVERIFY(!user_->findInWindow<QAction>("deleteRun").isEnabled());

        user_->load("scale.toml");
        user_->goTo("Summary");
        const std::size_t before = samplesOf(0);
        user_->start();
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        QVERIFY(user_->text("answer").endsWith(" µs"));
        EVENTUALLY(samplesOf(0) > before);

        commandLine.terminate();
        EVENTUALLY_EQUALS(commandLine.state(), QProcess::NotRunning);
        user_->selectRun(0);
        EVENTUALLY(user_->findInWindow<QAction>("deleteRun").isEnabled());
        QCOMPARE(user_->text("runComment"), "");
        QCOMPARE(session().runs().size(), 2U);
        EVENTUALLY(showsWhatTheFileHolds());
    }

    void aFileThatIsMadeAnewIsOpenedAgain() {
        writeSearch();
        writeSearch();
        EVENTUALLY_EQUALS(session().runs().size(), 2U);
        std::filesystem::remove(file());
        writeSearch();
        EVENTUALLY_EQUALS(session().runs().size(), 1U);
        writeSearch();
        EVENTUALLY_EQUALS(session().runs().size(), 2U);
        QCOMPARE(user_->rows("trials"), 1);
    }

    void cleanup() { user_.reset(); }
};

VKDYNO_TEST(FollowingTest)
#include "following_test.moc"

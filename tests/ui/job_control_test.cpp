#include "session/session_reader.h"
#include "support/test_main.h"
#include "ui/views/banner.h"
#include "window_driver.h"

#include <QSignalSpy>
#include <QSpinBox>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

/// What the user may do while a job runs. Each test begins with a monitor that has taken samples.
class JobControlTest : public QObject {
    Q_OBJECT

    std::unique_ptr<WindowDriver> user_;

    std::size_t samplesShown() const {
        return user_->page().run() ? user_->page().run()->table(tables::monitor).rowCount() : 0;
    }

    RunLog savedRun(const QString& name) const {
        return SessionReader(user_->path(name).toStdString()).readRun(1);
    }

    bool noSampleComesFor(int milliseconds) const {
        const std::size_t before = samplesShown();
        QTest::qWait(milliseconds);
        return samplesShown() == before;
    }

    void waitForAnotherSample() const {
        const std::size_t before = samplesShown();
        EVENTUALLY(samplesShown() > before);
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->load("scale.toml");
        user_->goTo("Monitor");
        user_->start();
        EVENTUALLY(samplesShown() > 0 || user_->page().canStart());
        QCOMPARE(user_->failure(), "");
    }

    void theEventLoopStaysAlive() {
        QTimer timer;
        const QSignalSpy ticks(&timer, &QTimer::timeout);
        timer.start(10);
        const std::size_t before = samplesShown();
        EVENTUALLY(ticks.size() >= 30 && samplesShown() > before);
        QVERIFY(user_->workbench().jobs.active());
    }

    void pausesResumesAndStopsWhilePaused() {
        user_->click("pauseButton");
        QCOMPARE(user_->text("progress"), "Paused");
        EVENTUALLY(noSampleComesFor(500));
        user_->click("pauseButton");
        waitForAnotherSample();

        user_->click("pauseButton");
        user_->click("stopButton");
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        QVERIFY(samplesShown() > 0);
        QVERIFY(user_->page().canStart());
    }

    void theKeyStopsIt() {
        user_->press(QKeySequence("Shift+F5"));
        QVERIFY(user_->workbench().jobs.stopping() || !user_->workbench().jobs.active());
        user_->waitUntilIdle();
        QCOMPARE(user_->failure(), "");
        QVERIFY(user_->page().canStart());
    }

    void itsRunCanBeLabelledAndExportedButNotDeleted() {
        Session& session = user_->workbench().session;
        const RunPointer run = user_->page().run();
        QVERIFY(!user_->findInWindow<QAction>("deleteRun").isEnabled());
        session.remove(run);
        QVERIFY(user_->problems().contains("still being written"));

        user_->trigger("pinRun");
        EVENTUALLY(session.baseline() == run);
        const auto committed = [&] { return SessionReader(session.workingFile()).readRun(1); };
        EVENTUALLY(committed().table(tables::monitor).rowCount() > 0);
        user_->willChooseFile("meanwhile.csv");
        user_->trigger("export");
        EVENTUALLY(QFile::exists(user_->path("meanwhile.csv")));
        QVERIFY(user_->workbench().jobs.active());

        user_->click("stopButton");
        user_->waitUntilIdle();
        user_->willAnswer(QMessageBox::Yes);
        user_->trigger("deleteRun");
        user_->waitUntilIdle();
        QVERIFY(!user_->page().run() && !session.hasUnsavedRuns());
    }

    void anotherPageCanStopItAndStartItsOwn() {
        user_->goTo("Tune");
        QVERIFY(!user_->page().canStart());
        user_->click("stopButton");
        user_->waitUntilIdle();
        user_->find<QSpinBox>("budget").setValue(2);
        user_->start();
        user_->waitUntilIdle();
        QCOMPARE(user_->rows("trials"), 2);
    }

    void savingDuringItKeepsEverySample() {
        user_->willChooseFile("during.vkdyno");
        user_->trigger("save");
        EVENTUALLY(!user_->workbench().session.busy());
        waitForAnotherSample();
        user_->click("stopButton");
        user_->waitUntilIdle();
        QCOMPARE(savedRun("during.vkdyno").table(tables::monitor).rowCount(), samplesShown());
    }

    void closingAsksThenStopsAndSaves() {
        user_->willAnswer(QMessageBox::Cancel);
        QVERIFY(!user_->window().close());
        QVERIFY(user_->workbench().jobs.active() && !user_->workbench().jobs.stopping());

        user_->willAnswer(QMessageBox::Save);
        user_->willChooseFile("closed.vkdyno");
        user_->window().close();
        EVENTUALLY(!user_->window().isVisible());
        QVERIFY(!user_->workbench().jobs.active());
        QCOMPARE(savedRun("closed.vkdyno").table(tables::monitor).rowCount(), samplesShown());
        QCOMPARE(savedRun("closed.vkdyno").table(tables::results).rowCount(), 1U);
    }

    void aNewSessionGetsNoneOfItsRecords() {
        user_->willAnswer(QMessageBox::Discard);
        user_->trigger("newSession");
        user_->waitUntilIdle();
        QVERIFY(user_->workbench().session.runs().empty());
        QVERIFY(!user_->page().run());
    }

    void cleanup() { user_.reset(); }
};

VKDYNO_TEST(JobControlTest)
#include "job_control_test.moc"

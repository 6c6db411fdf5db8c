#include "support/test_main.h"
#include "support/tracing.h"
#include "ui/views/table/table_view.h"
#include "ui/views/timeline/timeline_view.h"
#include "window_driver.h"

#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace vkdyno;
using namespace vkdyno::test;
using namespace vkdyno::ui;

class ProgramPageTest : public QObject {
    Q_OBJECT

    static void launch(WindowDriver& user, const QString& line) {
        user.clickInWindow("chooseProgram");
        user.find<QLineEdit>("programCommand")
            .setText(line.arg(QString::fromStdString(shellWord(tracedProgram()))));
        user.start();
    }

    static void captureSloppyKernel(WindowDriver& user) {
        launch(user, "%1 sloppy");
        user.waitUntilIdle();
        user.findInWindow<QLineEdit>("captureFolder").setText(user.path("captures"));
        user.find<TableView>("kernels").selectTableRow(0);
        user.click("capture");
        user.waitUntilIdle();
    }

private Q_SLOTS:
    void aLaunchedProgramShowsItsOutputAndItsKernels() {
        WindowDriver user;
        launch(user, "sh -c 'echo \"$1\" >&2; \"$0\" plain' %1 two\\ \"<i>words\\\"\"");
        user.waitUntilIdle();
        QCOMPARE(user.failure(), "");
        QCOMPARE(user.find<QPlainTextEdit>("programOutput").toPlainText(), "two <i>words\"\n807\n");
        QCOMPARE(user.rows("kernels"), 2);
        QVERIFY(user.text("programSummary").startsWith("Dispatches: 4"));
        QVERIFY(user.page().commandLine().contains(" -- sh -c 'echo \"$1\" >&2; \"$0\" plain' "));
    }

    void aTracedKernelIsCapturedTunedAndTried() {
        WindowDriver user;
        captureSloppyKernel(user);
        QCOMPARE(user.failure(), "");
        QCOMPARE(user.cell("captures", 0, "status"), "verified");
        QVERIFY(user.text("captureSummary").contains("own data"));
        user.click("tuneCapture");
        user.waitUntilIdle();
        QCOMPARE(user.failure(), "");
        QVERIFY(user.read("captures/sloppy/workload.toml").contains("local_size_x = [32, "));
        user.click("tryInProgram");
        user.waitUntilIdle();
        QCOMPARE(user.failure(), "");
        QCOMPARE(user.rows("verdicts"), 3);
        QCOMPARE(user.cell("verdicts", 0, "swapped"), "1");
    }

    void aCaptureIsOfferedTuningBeforeItHasKnobs() {
        WindowDriver user;
        captureSloppyKernel(user);
        user.click("openCapture");
        EVENTUALLY(user.workbench().workload.isInspected());
        user.waitUntilIdle();
        user.start();
        user.waitUntilIdle();
        QCOMPARE(user.text("verdict"), "Output verified");
        QVERIFY(std::ranges::any_of(user.page().findChildren<QPushButton*>(), [](const QPushButton* step) {
            return step->isVisible() && step->text() == "Tune it";
        }));
    }

    void theTimelineGrowsWhileItRunsAndStopEndsIt() {
        WindowDriver user;
        launch(user, "%1 slowing");
        EVENTUALLY(user.page().run() && user.rows("kernels") == 1 && user.rows("events") > 0);
        QVERIFY(user.workbench().jobs.active());
        user.click("stopButton");
        user.waitUntilIdle();
        QCOMPARE(user.failure(), "");
        QCOMPARE(user.cell("kernels", 0, "local_size"), "8x2");
    }

    void aRangeHasItsOwnTopKernelsAndTheWheelZooms() {
        WindowDriver user;
        const auto item = [](std::int64_t number, const char* name) {
            return Record{tables::timelineItems,
                          {{{columns::sliceItem, number},
                            {columns::kernelId, name},
                            {columns::kernelName, name},
                            {columns::grid, "4"}}}};
        };
        user.openSession({{RunHeader{"trace", "game"}.toRecord(),
                           item(0, "first"),
                           item(1, "second"),
                           {tables::timeline,
                            {{{columns::lane, "game 1, queue 0"}}},
                            {{columns::sliceStartUs, {0, 600, 800, 100}},
                             {columns::sliceUs, {100, 50, 200, 300}},
                             {columns::sliceItem, {0, 1, 1, 0}},
                             {columns::sliceWeight, {1, 4, 1, 1}}}}}});
        QCOMPARE(user.cell("kernels", 0, "total_us"), user.cell("kernels", 1, "total_us"));
        auto& view = user.find<TimelineView>();
        const auto at = [&](double time) { return QPoint(view.xOf(time), view.sizeHint().height() - 14); };
        QVERIFY2(view.toolTipAt(at(900)).startsWith("second\n200"), qPrintable(view.toolTipAt(at(900))));

        QTest::mousePress(&view, Qt::LeftButton, {}, at(500));
        QTest::mouseRelease(&view, Qt::LeftButton, {}, at(700));
        QCOMPARE(user.rows("kernels"), 1);
        QVERIFY2(user.line("kernels", 0).startsWith("second|~4"), qPrintable(user.line("kernels", 0)));

        turnWheel(view, at(900), 4);
        QVERIFY(view.view().contains(900) && view.view().span() < 250);
        QTest::keyClick(&view, Qt::Key_Home);
        QCOMPARE(view.view().span(), 1000);
        QTest::mouseClick(&view, Qt::LeftButton, {}, at(500));
        QCOMPARE(user.rows("kernels"), 2);
    }
};

VKDYNO_TEST(ProgramPageTest)
#include "program_page_test.moc"

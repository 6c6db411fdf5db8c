#include "support/sample.h"
#include "support/test_main.h"
#include "ui/views/chart/plot.h"
#include "window_driver.h"

#include <QLabel>
#include <QTabWidget>

using namespace vkdyno;
using namespace vkdyno::test;

class NoDeviceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { qputenv("VK_DRIVER_FILES", "/nonexistent/driver.json"); }

    void showsSessionsAndSaysWhyNothingRuns() {
        WindowDriver user;
        EVENTUALLY(user.problems().contains("jobs cannot run"));
        user.load("scale.toml");
        QVERIFY(!user.page().canStart());

        user.openSession({{headerRecord("tune"), trialRecord(1, 90), trialRecord(2, 40)}});
        QCOMPARE(user.page().description().title, "Tune");
        QCOMPARE(user.text("answer"), "local_size=16x16  ROWS=1  COLUMNS=4  DEPTH=32");
        QVERIFY(user.text("caption").endsWith("best so far"));
    }

    void drawsARooflineWithoutAProbe() {
        WindowDriver user;
        user.goTo("Device");
        user.find<QTabWidget>().setCurrentIndex(1);
        QVERIFY(user.text("rooflineHint").startsWith("Probe the device"));

        user.openSession({sampleRecords("run")});
        user.goTo("Device");
        QCOMPARE(user.text("rooflineHint"), "");
        QCOMPARE(user.text("rooflineSummary"),
                 "NVIDIA H100 80GB HBM3 · Results shown: 2 · Not shown for lack of a flop count: 2");
        const auto& plot = user.find<ui::Plot>("roofline");
        EVENTUALLY(!plot.drawn().empty());
        EVENTUALLY(plot.toolTipAt(plot.pixelOf(plot.drawn().back().back())).startsWith("nbody · run 1"));
    }

    void aFileThatIsNoSessionIsReportedInPlace() {
        WindowDriver user;
        user.write("notes.vkdyno", "not a session");
        user.drop("notes.vkdyno");
        EVENTUALLY(user.problems().contains("notes.vkdyno"));
    }
};

VKDYNO_TEST(NoDeviceTest)
#include "no_device_test.moc"
